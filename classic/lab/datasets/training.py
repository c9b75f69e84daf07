"""Samples as training sets for a detector of elements, a detector of groups and a classifier of crops."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from classic.core.classes import CLASS_OF, CLASSES, is_leaf_role
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.overlay import png_bytes
from classic.core.roles import Role
from classic.lab.datasets.sample import Covers, Sample
from classic.stages.screen import load_screen

SPLITS = ("train", "val")
SETS: dict[str, Sequence[str]] = {"elements": CLASSES, "groups": (str(Role.GROUP),)}
MIN_SIDE = 2  # px
BLANK = 114  # the grey that YOLO pads with, and so learns to pass over
LONGEST_STEM = 150  # bytes, of the 255 that disks allow

Label = tuple[str, Box]


def labels_of(sample: Sample) -> dict[str, list[Label]]:
    """For each set that the sample has truth for."""
    labels: dict[str, list[Label]] = {}
    if sample.truth is None:
        return labels
    nodes = _below(sample.truth)
    if Covers.ROLES in sample.covers:
        labels["elements"] = [(CLASS_OF[node.role], node.box) for node in nodes if node.role in CLASS_OF]
    if sample.covers & (Covers.NESTING | Covers.GROUP_BOXES):
        nested = (node.box for node in nodes if len(node.children) > 1 and not is_leaf_role(node))
        labels["groups"] = [(str(Role.GROUP), box) for box in dict.fromkeys((*sample.group_boxes, *nested))]
    return labels


def _below(node: Node) -> list[Node]:
    return [] if is_leaf_role(node) else [found for child in node.children for found in (child, *_below(child))]


class Exporter:
    def __init__(self, folder: Path, form: str) -> None:
        self._folder, self._form = folder, form
        self._stems: set[str] = set()
        self._coco: dict[tuple[str, str], dict[str, list[dict[str, Any]]]] = {}
        self.screens: Counter[tuple[str, str]] = Counter()
        self.boxes: Counter[tuple[str, str]] = Counter()

    def add(self, sample: Sample, split: str) -> None:
        # The pixels that inference would see: upright, and with no alpha.
        pixels = load_screen(sample.screenshot, scale=1, name=sample.image_name).rgb.copy()
        for area in sample.ignore:
            pixels[area.slices] = BLANK
        picture, stem = Image.fromarray(pixels), self._stem(sample.name)
        bounds, encoded = Box(0, 0, *picture.size), png_bytes(picture)
        for name, labels in labels_of(sample).items():
            known = ((c, box.clipped(bounds)) for c, box in labels if not _is_blanked(box, sample.ignore))
            kept = [(c, box) for c, box in known if min(box.width, box.height) >= MIN_SIDE]
            self._write(f"{name}/images/{split}/{stem}.png", encoded)
            if self._form == "yolo":
                self._write(f"{name}/labels/{split}/{stem}.txt", _yolo_lines(kept, SETS[name], bounds))
            else:
                self._add_coco(name, split, f"images/{split}/{stem}.png", bounds, kept, sample)
            for number, (c, box) in enumerate(kept if name == "elements" else ()):
                self._write(f"crops/{split}/{c}/{stem}-{number}.png", png_bytes(picture.crop(box)))
            self.screens[name, split] += 1
            self.boxes[name, split] += len(kept)

    def finish(self) -> None:
        for (name, split), lists in self._coco.items():
            categories = [{"id": number, "name": c} for number, c in enumerate(SETS[name], 1)]
            self._write(f"{name}/{split}.json", json.dumps({"info": {}, **lists, "categories": categories}))
        for name in {name for name, _ in self.screens} if self._form == "yolo" else ():
            # With no `path`, Ultralytics starts from this file's folder, so the set can be moved.
            lines = [f"{split}: images/{split}" for split in SPLITS] + ["names:"]
            lines += [f"  {index}: {c}" for index, c in enumerate(SETS[name])]
            self._write(f"{name}/data.yaml", "\n".join(lines) + "\n")
        # Classes are numbered by their folders, so both splits need the same ones.
        for folder in list(self._folder.glob("crops/*/*")):
            for split in SPLITS:
                (self._folder / "crops" / split / folder.name).mkdir(parents=True, exist_ok=True)

    def _stem(self, name: str) -> str:
        plain = re.sub(r"[^\w-]+", "_", name).encode()[-LONGEST_STEM:].decode(errors="ignore")
        stem = plain if plain.casefold() not in self._stems else f"{plain}.{len(self._stems)}"
        self._stems.add(stem.casefold())
        return stem

    def _write(self, relative: str, content: str | bytes) -> None:
        path = self._folder / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def _add_coco(self, name: str, split: str, file: str, bounds: Box, labels: Sequence[Label], sample: Sample) -> None:
        lists = self._coco.setdefault((name, split), {"images": [], "annotations": []})
        image_id, app = len(lists["images"]) + 1, {"app": sample.tags["app"]} if "app" in sample.tags else {}
        lists["images"].append(
            {"id": image_id, "file_name": file, "width": bounds.width, "height": bounds.height} | app
        )
        for number, (c, box) in enumerate(labels, len(lists["annotations"]) + 1):
            ids = {"id": number, "image_id": image_id, "category_id": SETS[name].index(c) + 1}
            lists["annotations"].append({**ids, "bbox": box.xywh, "area": box.area, "iscrowd": 0})


def _is_blanked(box: Box, ignore: Sequence[Box]) -> bool:
    return any(area.overlap(box) > box.area / 2 for area in ignore)


def _yolo_lines(labels: Sequence[Label], names: Sequence[str], bounds: Box) -> str:
    width, height = bounds.width, bounds.height
    shares = (
        (names.index(c), box.centre_x / width, box.centre_y / height, box.width / width, box.height / height)
        for c, box in labels
    )
    return "".join("{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(*line) for line in shares)
