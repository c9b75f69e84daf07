"""Sets of labelled boxes: COCO and YOLO."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from classic.core.classes import CLASS_OF, TEXT_ROLES, UNSCORED, is_leaf_role, role_named
from classic.core.errors import InputError, require
from classic.core.files import read_text, visible_files
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.lab.datasets.sample import TEXT_UNKNOWN, Covers, Sample, Unreadable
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
from classic.stages.screen.decode import image_suffixes

log = logging.getLogger("classic")

YOLO_SPLITS = ("train", "val", "test")
MAX_YAML_BYTES = 1_000_000


class Vocabulary:
    """A set's class names, which settle what it has truth for."""

    def __init__(self, names: Iterable[str], source: Path) -> None:
        roles = {name: role_named(name) for name in names}
        unknown = sorted(name for name, role in roles.items() if role is None)
        if unknown:
            log.warning(
                "%s: the classes %r are no roles: they count as elements, and no role is scored", source, unknown
            )
        self._roles = {name: role or str(Role.BUTTON) for name, role in roles.items()}
        self.covers = Covers.NOTHING
        for role in set(self._roles.values()) - UNSCORED:
            if role in CLASS_OF:
                self.covers |= Covers.ELEMENTS if unknown else Covers.ELEMENTS | Covers.ROLES
            else:
                self.covers |= Covers.TEXTS if role in TEXT_ROLES else Covers.GROUP_BOXES

    def sample(
        self,
        name: str,
        image: Path | bytes | None,
        size: tuple[int, int],
        labels: Iterable[tuple[str, Box]],
        tags: Mapping[str, str],
        ignore: Sequence[Box] = (),
    ) -> Sample:
        nodes = [Node(self._roles[label], box, extra={TEXT_UNKNOWN: True}) for label, box in labels]
        leaves = tuple(node for node in nodes if is_leaf_role(node))
        groups = tuple(node.box for node in nodes if not is_leaf_role(node) and node.role not in UNSCORED)
        root = Node(Role.WINDOW, Box(0, 0, *size), children=leaves)
        return Sample(name, image, root, self.covers, tuple(ignore), groups, tags=tags)


def read_coco(path: Path, data: Mapping[str, Any], images: Images) -> Iterator[Read]:
    names = {str(category["id"]): str(category["name"]) for category in data["categories"]}
    vocabulary = Vocabulary(names.values(), path)
    annotations = defaultdict(list)
    for annotation in data["annotations"]:
        annotations[str(annotation["image_id"])].append(annotation)  # tools write one id as 1 and as "1"

    @or_unreadable
    def read(name: str, entry: Mapping[str, Any]) -> Sample:
        own = annotations[str(entry["id"])]
        if strays := {str(label["category_id"]) for label in own} - names.keys():
            raise InputError(f"category {strays.pop()} is not among the categories of {path}")
        labels = [(names[str(a["category_id"])], box_from_xywh(a["bbox"])) for a in own if not a.get("iscrowd")]
        crowds = [box_from_xywh(a["bbox"]) for a in own if a.get("iscrowd")]
        image = images.find(entry["file_name"], near=path.parent) or images.find(entry["file_name"])
        tags = {"split": path.stem} | ({"app": str(entry["app"])} if "app" in entry else {})
        return vocabulary.sample(name, image, (int(entry["width"]), int(entry["height"])), labels, tags, crowds)

    for entry in data["images"]:
        yield read(without_suffix(entry["file_name"]), entry)
    for stray in sorted(annotations.keys() - {str(entry["id"]) for entry in data["images"]}):
        yield Unreadable(
            f"image {stray}", f"{path}: {len(annotations[stray])} labels are of image {stray}, which it lacks"
        )


def read_yolo(path: Path) -> Iterator[Read]:
    yaml = require("yaml", "reading a YOLO set")
    try:
        config = yaml.safe_load(read_text(path, MAX_YAML_BYTES))
    except yaml.YAMLError as error:
        raise InputError(f"not valid YAML: {error}") from error
    listed = config["names"]
    names = {
        int(index): str(name) for index, name in (listed.items() if isinstance(listed, dict) else enumerate(listed))
    }
    vocabulary = Vocabulary(names.values(), path)

    @or_unreadable
    def read(name: str, image: Path, split: str) -> Sample:
        size = image_size(image)
        return vocabulary.sample(name, image, size, _yolo_labels(_label_file(image), names, size), {"split": split})

    seen: set[Path] = set()
    for split in YOLO_SPLITS:
        entries = config.get(split) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            base, found = _yolo_images(path.parent, str(config.get("path") or ""), entry)
            if not found and split != "test":  # sets often name a test split that they do not ship
                raise InputError(f'"{split}" names {entry}, which holds no images')
            labels = {_label_file(image) for image in found}
            if found and split != "test" and not any(label.exists() for label in labels):
                raise InputError(f'no image of "{split}" has a label file, such as {min(labels)}')
            if (base / entry.removeprefix("../")).is_dir():  # a list of images may mean to leave some out
                yield from _strays(labels, seen)
            for image in (image for image in found if image not in seen):
                seen.add(image)
                name = image.relative_to(base) if image.is_relative_to(base) else image
                yield read(without_suffix(name.as_posix()), image, split)


def _yolo_images(folder: Path, root: str, entry: str) -> tuple[Path, list[Path]]:
    # A set that was moved still has its old `path`, and Roboflow writes `../train/images` for `train/images`.
    for base, relative in ((folder / root, entry), (folder, entry), (folder, entry.removeprefix("../"))):
        place = base / relative
        if place.is_dir():
            return base, [path for path in visible_files(place) if path.suffix.lower() in image_suffixes()]
        if place.is_file():
            return base, [place.parent / line for line in read_text(place, MAX_LABEL_BYTES).splitlines() if line]
    return folder, []


def _label_file(image: Path) -> Path:
    """As Ultralytics finds it on a Mac or on Windows: the last `images` in the path becomes `labels`, in any case."""
    image = image.absolute()
    images = next((folder for folder in image.parents if folder.name.lower() == "images"), None)
    if images is None:
        return image.with_suffix(".txt")
    labels = max(images.parent.glob("[Ll][Aa][Bb][Ee][Ll][Ss]"), default=images.with_name("labels"))
    return (labels / image.relative_to(images)).with_suffix(".txt")


def _strays(labels: set[Path], seen: set[Path]) -> Iterator[Unreadable]:
    """Label files that no image claims. Labelling tools keep their list of classes among them."""
    beside = {path for folder in {label.parent for label in labels} for path in folder.glob("[!.]*.txt")}
    for path in sorted(beside - labels - seen):
        seen.add(path)
        if path.name != "classes.txt":
            yield Unreadable(path.stem, f"{path}: no image has its name")


def _yolo_labels(path: Path, names: Mapping[int, str], size: tuple[int, int]) -> Iterator[tuple[str, Box]]:
    lines = read_text(path, MAX_LABEL_BYTES).splitlines() if path.exists() else []  # no file means no objects
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            index, *numbers = map(float, line.split())
            yield names[int(index)], box_from_corners(_yolo_corners(numbers), *size)
        except (ValueError, KeyError) as error:
            expected = "a known class, then centre x, centre y, width and height, or a polygon, from 0 to 1"
            raise InputError(f"{path}, line {number}: expected {expected}, not {line!r}") from error


def _yolo_corners(numbers: Sequence[float]) -> tuple[float, float, float, float]:
    """Of a box, or around a polygon, as Ultralytics takes one for detection."""
    xs, ys = numbers[::2], numbers[1::2]
    if len(xs) == len(ys) > 2:
        corners = min(xs), min(ys), max(xs), max(ys)
    else:
        x, y, width, height = numbers
        corners = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    if not all(0 <= corners[axis] + corners[axis + 2] <= 2 for axis in (0, 1)):
        raise ValueError("its centre is off the image")
    return corners
