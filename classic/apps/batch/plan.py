"""Which file each screenshot in a folder is written to."""

from __future__ import annotations

import unicodedata
from collections import Counter
from pathlib import Path

from classic.core.errors import InputError
from classic.core.files import visible_files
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


def _folded(path: Path) -> str:
    """macOS and Windows take names that differ only in case or accent encoding for one file."""
    return unicodedata.normalize("NFC", str(path)).casefold()
