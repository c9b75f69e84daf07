"""Pages of text: `x.txt` holds all that `x.png` shows, in reading order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from classic.core.errors import InputError
from classic.core.files import read_bytes
from classic.lab.datasets.sample import Sample
from classic.stages.screen.decode import image_suffixes

MAX_PAGE_BYTES = 1_000_000  # far more than any screen shows
_YOLO_LABELS = re.compile(r"(\s*\d+( +[01]?\.\d+){4,})+\s*")


def page_texts(labels: Sequence[Path], pictures: Sequence[Path]) -> list[Path]:
    """The text files that share a screenshot's name, where that has no tree. Others are notes and licences."""
    shots = {path.stem for path in pictures if path.suffix.lower() in image_suffixes()}
    trees = {path.with_suffix("") for path in labels if path.suffix.lower() == ".json"}
    return [p for p in labels if p.suffix.lower() == ".txt" and p.stem in shots and p.with_suffix("") not in trees]


def page_sample(name: str, path: Path, image: Path | None) -> Sample:
    try:
        text = read_bytes(path, MAX_PAGE_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"not UTF-8 text (byte {error.start}): save it as UTF-8") from error
    if "\0" in text:
        raise InputError("not UTF-8 text, but perhaps UTF-16: save it as UTF-8")
    if not text.split():
        raise InputError("holds no text")
    if _YOLO_LABELS.fullmatch(text):
        raise InputError("holds YOLO boxes and not a page's text: those need a data.yaml")
    return Sample(name, image, page=text, tags={"kind": path.resolve().parent.name})
