"""Which outputs classic wrote, and with which settings. Most formats have no place to say so themselves."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, OutputError, SettingsError
from classic.core.files import read_bytes, write_atomically
from classic.core.node import MAX_TREE_BYTES, Node
from classic.stages.screen.decode import image_suffixes

LEDGER, LEDGER_VERSION = ".classic-ledger", 1  # in each folder of outputs; one line of JSON for each write

Writes = dict[str, dict[str, str]]
"""Of one file, the latest last: for the digest of what was written, the digest of each setting."""


class Ledger:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self._digests = {key: _digest(json.dumps(value, default=str).encode()) for key, value in settings.items()}
        self._folders: dict[Path, dict[str, Writes]] = {}

    def write(self, output: Path, text: str) -> None:
        """The entry comes first, so that no kill leaves an output without one."""
        content = text.encode(errors="replace")
        if self._writes(output).get(digest := _digest(content)) != self._digests:
            entry = {"version": LEDGER_VERSION, "file": output.name, "digest": digest, "settings": self._digests}
            try:
                output.parent.mkdir(parents=True, exist_ok=True)
                with (output.parent / LEDGER).open("a", encoding="utf-8") as ledger:
                    ledger.write(f"\n{json.dumps(entry)}")
            except OSError as error:
                raise OutputError(f"{output}: cannot be written: {error.strerror}") from error
        write_atomically(output, content)

    def is_done(self, image: Path, output: Path) -> bool:
        """Writes are atomic, so an output newer than its image is whole. One of unknown making is not done."""
        if not (output.is_file() and image.is_file() and output.stat().st_mtime >= image.stat().st_mtime):
            return False
        if writes := self._writes(output):
            earlier = writes.get(_digest_of(output)) or [*writes.values()][-1]
            other = [key for key in {**self._digests, **earlier} if earlier.get(key) != self._digests.get(key)]
        elif "engines" in (about := _root_keys(output) or {}):
            other = [key for key, value in self._settings.items() if about.get(key, value) != value]
        else:
            return False
        if other:
            raise SettingsError(
                f'{output} was made with other "{other[0]}": resume with the same settings, or start anew'
            )
        return True

    def refuse_replacing_work(self, output: Path, is_named: bool = False) -> None:
        """A file that the user named is refused only where it is known to be more than an output."""
        if not (output.is_file() and output.stat().st_size and is_beside_a_screenshot(output)):
            return
        writes = self._writes(output)
        if _digest_of(output) in writes:
            return
        if is_named and not writes and ((about := _root_keys(output)) is None or "engines" in about):
            return
        raise SettingsError(
            f"{output} lies beside a screenshot and may hold someone's corrections: write elsewhere, or delete it first"
        )

    def _writes(self, output: Path) -> Writes:
        if output.parent not in self._folders:
            self._folders[output.parent] = _read(output.parent / LEDGER)
        return self._folders[output.parent].get(output.name, {})


def is_beside_a_screenshot(output: Path) -> bool:
    """`x.json` beside `x.png` is how a sample keeps its true tree, which no run could make again."""
    endings = (case(suffix) for suffix in image_suffixes() for case in (str.lower, str.upper))
    images = (output.with_suffix(""), *map(output.with_suffix, endings)) if output.suffix.lower() == ".json" else ()
    return any(image.suffix.lower() in image_suffixes() and image.is_file() for image in images)


def _read(path: Path) -> dict[str, Writes]:
    """What cannot be read vouches for nothing, which is the safe side."""
    files: dict[str, Writes] = {}
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):
                match json.loads(line):
                    case {"version": 1, "file": str(name), "digest": str(digest), "settings": dict(settings)}:
                        files.setdefault(name, {}).pop(digest, None)
                        files[name][digest] = settings
    return files


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=6).hexdigest()


def _digest_of(output: Path) -> str:
    return _digest(read_bytes(output, MAX_TREE_BYTES))


def _root_keys(path: Path) -> Mapping[str, Any] | None:
    try:
        return Node.load(path).extra
    except InputError:
        return None
