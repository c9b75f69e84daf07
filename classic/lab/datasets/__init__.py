"""Labelled sets, whatever their form, as a stream of samples."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from classic.core.documents import unknown
from classic.core.errors import InputError, SettingsError
from classic.core.files import visible_files
from classic.lab.datasets.boxes import read_coco, read_yolo
from classic.lab.datasets.meanings import icon_sample, read_rico, read_screenspot, read_task_lines
from classic.lab.datasets.pages import page_sample, page_texts
from classic.lab.datasets.parquet import read_parquet
from classic.lab.datasets.sample import Unreadable
from classic.lab.datasets.sources import Images, Read, faults_of, read_json, without_suffix
from classic.lab.datasets.trees import tree_sample
from classic.stages.screen.decode import image_suffixes

YOLO_CONFIGS = ("data.yaml", "data.yml", "dataset.yaml")


def read_dataset(
    data: Path, images: Path | None = None, boxes: str | None = None, split: str | None = None
) -> Iterator[Read]:
    """Every sample in a file or below a folder. `images` holds the screenshots, where they are kept apart."""
    for path in (data, images):
        if path and not path.exists():
            raise InputError(f"{path}: no such file or folder")
    if data.is_dir():
        everything = visible_files(data)
        folder, files = data, [path for path in everything if _holds_labels(path)]
        if all(path.suffix.lower() == ".json" for path in files):  # beside other labels, x.txt is one of YOLO's
            files = sorted(files + page_texts(everything, visible_files(images) if images else everything))
    else:
        folder, files = data.parent, [_labels_of(data) if data.suffix.lower() in image_suffixes() else data]
    if not files:
        raise InputError(
            f"{data}: no labels here; expected x.json or x.txt beside x.png, COCO, YOLO, Parquet or a task list"
        )
    reads = _Reading(folder, Images(images or folder), boxes).everything(files, whole_folder=data.is_dir())
    return _of_split(reads, split, data)


def _of_split(reads: Iterator[Read], split: str | None, data: Path) -> Iterator[Read]:
    splits, empty = set(), True
    for read in reads:
        if isinstance(read, Unreadable) or split in (None, read.tags.get("split")):
            empty = False
            yield read
        elif "split" in read.tags:
            splits.add(read.tags["split"])
    if empty and splits:
        raise SettingsError(f"{data}: {unknown('split', split, sorted(splits))}")
    if empty:
        raise InputError(f"{data}: the set has no {'splits' if split else 'samples'}")


def _labels_of(image: Path) -> Path:
    tree, page = image.with_suffix(".json"), image.with_suffix(".txt")
    return page if page.exists() and not tree.exists() else tree


def _holds_labels(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".jsonl", ".parquet") or path.name in YOLO_CONFIGS


@dataclass
class _Reading:
    folder: Path
    images: Images
    boxes: str | None
    has_collection: bool = False

    def everything(self, files: list[Path], whole_folder: bool) -> Iterator[Read]:
        for path in files:
            try:
                with faults_of(path):
                    yield from self._file(path)
            except InputError as error:
                yield Unreadable(self._name(path), str(error))
        # A collection picks its own images; but among pairs of files, a lone screenshot has lost its truth.
        if whole_folder and not self.has_collection:
            for image in self.images.unclaimed():
                name = without_suffix(image.relative_to(self.images.folder).as_posix())
                yield Unreadable(name, f"{image}: no {image.stem}.json or .txt holds its truth")

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).with_suffix("").as_posix()

    def _file(self, path: Path) -> Iterator[Read]:
        name, suffix = self._name(path), path.suffix.lower()
        image = self.images.find(name, near=self.images.folder) if suffix in (".json", ".txt") else None
        data: Any = read_json(path) if suffix == ".json" else None
        match suffix, data:
            case ".json", {"images": _, "annotations": _}:
                collection = read_coco(path, data, self.images)
            case ".json", [{"screen_id": _}, *_]:
                collection = read_rico(data, self.images)
            case ".json", [{"img_filename": _}, *_]:
                collection = read_screenspot(path, data, self.images, self.boxes)
            case ".json", _:
                read = icon_sample if isinstance(data, dict) and "icons" in data else tree_sample
                app = Path(name).parent.name or self.images.folder.resolve().name
                return iter([read(name, data, image, {"app": app})])
            case ".txt", _:
                return iter([page_sample(name, path, image)])
            case ".jsonl", _:
                collection = read_task_lines(path, self.images)
            case ".parquet", _:
                collection = read_parquet(path)
            case ".yaml" | ".yml", _:
                collection = read_yolo(path)
            case _:
                raise InputError("labels end in .json, .jsonl, .txt, .parquet or .yaml")
        self.has_collection = True
        return collection
