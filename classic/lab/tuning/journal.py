"""Every score so far. A search is seeded, so a resumed one retraces its steps from here at no cost."""

from __future__ import annotations

import json
import logging
from dataclasses import astuple
from pathlib import Path
from time import monotonic

from classic.core.errors import InputError, OutputError
from classic.core.files import write_atomically
from classic.core.params import Params
from classic.lab.datasets.sources import faults_of, read_json
from classic.lab.tuning.rehearsal import Figures, Rehearsal

JOURNAL_VERSION = 1
SAVE_EVERY = 2.0  # seconds: the most that a killed run loses

log = logging.getLogger("classic")


class Journal:
    """Scores by screen and parameter values. With a `path`, they outlive the process."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._saved_at = path, monotonic()
        self._scores: dict[str, Figures] = {}
        if path and path.exists():
            try:
                self._scores = _read(path)
            except InputError as error:
                log.warning("%s; starting anew", error)

    def __len__(self) -> int:
        return len(self._scores)

    def figures(self, screen: Rehearsal, params: Params) -> Figures:
        key = " ".join([screen.fingerprint, *map(repr, astuple(params))])
        if key not in self._scores:
            self._scores[key] = screen.figures(params)
            if monotonic() - self._saved_at > SAVE_EVERY:
                self.save()
        return self._scores[key]

    def save(self) -> None:
        try:
            if self._path and self._scores:
                write_atomically(self._path, json.dumps({"version": JOURNAL_VERSION, "scores": self._scores}))
        except OutputError as error:
            log.warning("%s; going on, but this run cannot be resumed", error)
            self._path = None
        self._saved_at = monotonic()

    def discard(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)


def _read(path: Path) -> dict[str, Figures]:
    with faults_of(path):
        stored = read_json(path)
        if stored["version"] != JOURNAL_VERSION:
            raise InputError(f"format version is {stored['version']!r}, and this release reads {JOURNAL_VERSION}")
        return {key: {name: float(v) for name, v in figures.items()} for key, figures in stored["scores"].items()}
