"""Sets about what things mean: icons (RICO Semantics) and commands (ScreenSpot), and our own forms of both."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, SettingsError
from classic.core.files import read_text
from classic.lab.datasets.sample import Icon, Sample, Task, Unreadable
from classic.lab.datasets.sources import (
    MAX_LABEL_BYTES,
    Images,
    Read,
    box_from_corners,
    box_from_xywh,
    image_size,
    or_unreadable,
    without_suffix,
)

log = logging.getLogger("classic")

BOX_FORMS = ("xywh", "xyxy", "unit")
OVERHANG = 2  # px by which a drawn box may pass the edge of its image

Raw = Mapping[str, Any]


def icon_sample(name: str, data: Raw, image: Path | None, tags: Mapping[str, str]) -> Sample:
    icons = tuple(Icon(box_from_xywh(icon["bbox"]), icon["label"].strip()) for icon in data["icons"])
    return Sample(name, image, icons=icons, tags=tags)


def read_rico(screens: Sequence[Raw], images: Images) -> Iterator[Read]:
    @or_unreadable
    def read(name: str, elements: Sequence[Raw]) -> Sample:
        image = images.need(name)
        size = image_size(image)
        icons = (
            Icon(box_from_corners([element[key] for key in ("xmin", "ymin", "xmax", "ymax")], *size), element["label"])
            for element in elements
            if element["label"].startswith("ICON_")
        )
        return Sample(name, image, icons=tuple(icons))

    labels = (element.get("label") for screen in screens for element in screen.get("screen_elements") or ())
    if others := sum(not str(label).startswith("ICON_") for label in labels):
        log.warning("%d labels are not of icons, and are not scored", others)
    for screen in screens:
        yield read(without_suffix(str(screen["screen_id"])), screen.get("screen_elements") or ())


def read_task_lines(path: Path, images: Images) -> Iterator[Read]:
    @or_unreadable
    def read(name: str, line: str) -> Sample:
        entry = json.loads(line)
        image = images.find(entry["image"], near=path.parent) or images.need(entry["image"])
        tags = {key: str(entry[key]) for key in ("app", "platform", "kind") if key in entry}
        task = Task(entry["command"].strip(), box_from_xywh(entry["bbox"]))
        return Sample(without_suffix(entry["image"]), image, tasks=(task,), tags=tags)

    lines = enumerate(read_text(path, MAX_LABEL_BYTES).split("\n"), 1)
    return _by_screen([read(f"{path}, line {number}", line) for number, line in lines if line.strip()])


def read_screenspot(path: Path, entries: Sequence[Raw], images: Images, form: str | None) -> Iterator[Read]:
    form = form or _box_form(path, entries, images)

    @or_unreadable
    def read(name: str, entry: Raw) -> Sample:
        image = images.need(entry["img_filename"])
        units = image_size(image) if form == "unit" else (1, 1)
        target = box_from_xywh(entry["bbox"]) if form == "xywh" else box_from_corners(entry["bbox"], *units)
        tags = {
            tag: str(entry[key]) for tag, key in (("kind", "data_type"), ("platform", "data_source")) if key in entry
        }
        task = Task(entry["instruction"].strip(), target)
        return Sample(without_suffix(entry["img_filename"]), image, tasks=(task,), tags=tags)

    return _by_screen([read(f"{path}, entry {number}", entry) for number, entry in enumerate(entries, 1)])


def _box_form(path: Path, entries: Sequence[Raw], images: Images) -> str:
    """ScreenSpot's copies disagree. Take the one reading under which every box is a box inside its image."""
    possible = set(BOX_FORMS)
    for entry in entries:
        try:
            left, top, third, fourth = map(float, entry["bbox"])
            width, height = entry.get("img_size") or image_size(images.need(entry["img_filename"]))
        except (InputError, KeyError, TypeError, ValueError):
            continue  # named when it is read
        corners, small = left < third and top < fourth, max(left, top, third, fourth) <= 1
        fits = {
            "unit": corners and small,
            "xyxy": corners and not small and third <= width + OVERHANG and fourth <= height + OVERHANG,
            "xywh": not small and left + third <= width + OVERHANG and top + fourth <= height + OVERHANG,
        }
        possible &= {form for form, fit in fits.items() if fit}
    if len(possible) not in (1, len(BOX_FORMS)):  # all are left only when no entry can be read
        raise SettingsError(f'{path}: the numbers do not settle how "bbox" is meant: add --boxes {"|".join(BOX_FORMS)}')
    return min(possible)


def _by_screen(reads: Sequence[Read]) -> Iterator[Read]:
    """The commands for one screenshot share a sample, so that the engine runs on it once."""
    merged: dict[object, Sample] = {}
    for read in reads:
        if isinstance(read, Unreadable):
            yield read
            continue
        key = read.image, tuple(read.tags.items())
        merged[key] = replace(read, tasks=merged[key].tasks + read.tasks) if key in merged else read
    yield from merged.values()
