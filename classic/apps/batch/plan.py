"""Which file each screenshot in a folder is written to, and which of those files are already there."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, SettingsError
from classic.core.files import visible_files
from classic.core.node import Node
from classic.stages.screen.decode import image_suffixes


def plan_outputs(folder: Path, destination: Path, suffix: str) -> dict[Path, Path]:
    """`a/x.png` goes to `a/x.json`; beside `a/x.jpg`, to `a/x.png.json`."""
    images = [path for path in visible_files(folder) if path.suffix.lower() in image_suffixes()]
    if not images:
        raise InputError(f"{folder}: no images in this folder")
    stems = Counter(_folded(path.with_suffix("")) for path in images)
    taken: set[str] = set()
    plan = {}
    for image in images:
        stem = image.with_suffix("") if stems[_folded(image.with_suffix(""))] == 1 else image
        name, copy = stem, 1
        while _folded(name) in taken:
            copy += 1
            name = stem.with_name(f"{stem.name}-{copy}")
        taken.add(_folded(name))
        plan[image] = destination / f"{name.relative_to(folder)}{suffix}"
    return plan


def unfinished(plan: Mapping[Path, Path], made_with: Mapping[str, Any]) -> dict[Path, Path]:
    """What a resumed run has left to do. Writes are atomic, so an output newer than its image is whole."""
    left = {image: output for image, output in plan.items() if not _is_done(image, output)}
    done = next((output for image, output in plan.items() if image not in left), None)
    earlier = _stored_keys(done) if done else None
    for key, value in made_with.items():
        if earlier and earlier.get(key, value) != value:
            raise SettingsError(f'{done} was made with other "{key}": resume with the same settings, or start anew')
    return left


def refuse_replacing_truth(plan: Mapping[Path, Path]) -> None:
    """`x.json` beside `x.png` is how a sample keeps its true tree, which no run could make again."""
    for image, output in plan.items():
        beside = image.with_suffix(".json")
        if output.is_file() and beside.is_file() and output.samefile(beside):
            keys = _stored_keys(output)
            if keys is not None and "engines" not in keys:
                raise SettingsError(f"{output} is a tree that classic did not infer: write to another folder")


def _is_done(image: Path, output: Path) -> bool:
    return output.is_file() and image.is_file() and output.stat().st_mtime >= image.stat().st_mtime


def _stored_keys(path: Path) -> Mapping[str, Any] | None:
    try:
        return Node.load(path).extra
    except InputError:
        return None


def _folded(path: Path) -> str:
    """macOS and Windows take names that differ only in case or accent encoding for one file."""
    return unicodedata.normalize("NFC", str(path)).casefold()
