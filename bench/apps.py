"""The blind set: apps that nobody looks at or fits anything to. Only `bench.blind` scores them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from classic.core.files import visible_files
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import Sample
from classic.stages.screen.decode import image_suffixes

BLIND = frozenset(
    {"AgGrid", "ElementPlus", "GovUk", "Javadoc", "MaterialDashboard", "PatternFly", "Redoc", "TinyMce"}
    | {"Gitk", "HTMLDoc", "TtkBootstrap"}
)


def is_blind(screenshot: Path) -> bool:
    return screenshot.resolve().parent.name in BLIND


def screenshots(folder: Path) -> list[Path]:
    return [path for path in visible_files(folder) if path.suffix.lower() in image_suffixes() and not is_blind(path)]


def samples(folder: Path, blind: bool = False) -> Iterator[Sample]:
    """The samples outside the blind set, or those in it."""
    for read in read_dataset(folder):
        if not isinstance(read, Sample):
            raise SystemExit(read.reason)
        if (read.tags.get("app") in BLIND or is_blind(Path(read.image_name))) == blind:
            yield read
