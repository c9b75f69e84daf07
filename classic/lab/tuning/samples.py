"""The screens of one app, ready to be tuned on."""

from __future__ import annotations

import logging
import random
from collections.abc import Sequence
from pathlib import Path

from classic.core.documents import unknown
from classic.core.errors import InputError
from classic.engine import Engine
from classic.engine.profiles import app_key
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import Sample, Unreadable
from classic.lab.tuning.rehearsal import Rehearsal

MAX_SCREENS = 60  # all stay decoded in memory, and 15 parameters learn nothing from more

log = logging.getLogger("classic")


def rehearsals(engine: Engine, data: Path, app: str, objective: Sequence[str]) -> tuple[list[Rehearsal], list[str]]:
    """The screens, and why each of the others cannot be used."""
    samples, faults = _samples_of(data, app)
    if len(samples) > MAX_SCREENS:
        log.warning("tuning on %d of the %d screens, picked at random", MAX_SCREENS, len(samples))
        samples = random.Random(0).sample(samples, MAX_SCREENS)
    screens = []
    for sample in samples:
        try:
            screen = Rehearsal(engine, sample)
        except InputError as error:
            faults.append(str(error))
            continue
        if screen.is_corrected or screen.has_truth_for(objective):
            screens.append(screen)
        else:
            faults.append(f"{sample.name}: it has no truth for {', '.join(objective)}")
    return screens, faults


def _samples_of(data: Path, app: str) -> tuple[list[Sample], list[str]]:
    folders = [data, *sorted(data.rglob("[!.]*/"))] if data.is_dir() else []
    own = [folder for folder in folders if app_key(folder.resolve().name) == app_key(app)]
    reads = list(read_dataset(min(own, key=lambda folder: len(folder.parts), default=data)))
    samples = [read for read in reads if isinstance(read, Sample)]
    faults = [read.reason for read in reads if isinstance(read, Unreadable)]
    apps = sorted({sample.tags.get("app", "") for sample in samples})
    named = [sample for sample in samples if app_key(sample.tags.get("app", "")) == app_key(app)]
    in_another_apps_folder = all(Path(s.name).parent.name == s.tags.get("app") for s in samples)
    if own or not samples or (len(apps) == 1 and not in_another_apps_folder):
        return samples, faults
    if not named:
        raise InputError(f"{data}: {unknown('app', app, apps)} (or name the screens' own folder with --data)")
    return named, faults
