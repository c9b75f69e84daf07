"""The four Screen2AX sets, as Hugging Face stores them."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, require
from classic.lab.datasets.boxes import Vocabulary
from classic.lab.datasets.sample import Sample, Task, Unreadable
from classic.lab.datasets.sources import Read, box_from_corners, image_size, or_unreadable
from classic.lab.datasets.trees import tree_sample

ROWS_AT_ONCE = 16  # each holds a whole screenshot
LABEL_COLUMNS = {"accessibility", "objects", "command"}
SAME_SHAPE = 0.02  # between the aspect that a row declares and its image's; sizes are rounded

Row = Mapping[str, Any]


def read_parquet(path: Path) -> Iterator[Read]:
    arrow, parquet = (require(name, f"{path}: Parquet", "parquet") for name in ("pyarrow", "pyarrow.parquet"))
    try:
        with parquet.ParquetFile(path) as file:
            columns = set(file.schema_arrow.names)
            if "image" not in columns or not columns & LABEL_COLUMNS:
                raise InputError(f"expected the column image and one of {sorted(LABEL_COLUMNS)}, not {sorted(columns)}")
            objects = file.read(["objects"])["objects"].to_pylist() if "objects" in columns else []
            vocabulary = Vocabulary({str(name) for row in objects if row for name in row["category"] or ()}, path)
            tags = {"split": path.stem.partition("-")[0]}

            def rows() -> Iterator[tuple[str, Row]]:
                plain = (row for batch in file.iter_batches(ROWS_AT_ONCE) for row in batch.to_pylist())
                return ((f"{path.stem}/{number}", row) for number, row in enumerate(plain))

            if columns & LABEL_COLUMNS == {"command"}:
                yield from _task_screens(rows, tags)
            else:
                yield from (_sample(name, row, vocabulary, tags) for name, row in rows())
    except (arrow.ArrowException, OSError) as error:
        raise InputError(f"not Parquet, or damaged: {error}") from error


@or_unreadable
def _sample(name: str, row: Row, vocabulary: Vocabulary, tags: Mapping[str, str]) -> Sample:
    image = _image(row)
    if "accessibility" in row:
        return tree_sample(name, json.loads(row["accessibility"]), image, tags)
    labels = zip(map(str, row["objects"]["category"]), map(box_from_corners, row["objects"]["bbox"]), strict=True)
    return vocabulary.sample(name, image, image_size(image), labels, tags)


def _task_screens(rows: Callable[[], Iterator[tuple[str, Row]]], tags: Mapping[str, str]) -> Iterator[Read]:
    """Many commands share a screenshot. They are gathered first, so that only one image is held at a time."""
    tasks: defaultdict[bytes, list[Task]] = defaultdict(list)
    for name, row in rows():
        if isinstance(read := _task(name, row), Unreadable):
            yield read
        else:
            tasks[blake2b(_image(row)).digest()] += read.tasks
    for name, row in rows():
        image = (row["image"] or {}).get("bytes") or b""
        if own := tasks.pop(blake2b(image).digest(), None):
            yield Sample(name, image, tasks=tuple(own), tags=tags)


@or_unreadable
def _task(name: str, row: Row) -> Sample:
    width, height = image_size(_image(row))
    said = row.get("image_width") or width, row.get("image_height") or height
    across, down = width / said[0], height / said[1]
    if abs(across / down - 1) > SAME_SHAPE:
        raise InputError(f"its box is for an image of {said[0]}x{said[1]}, and it has one of {width}x{height}")
    target = box_from_corners([row[key] for key in ("x1", "y1", "x2", "y2")], across, down)
    return Sample(name, None, tasks=(Task(row["command"].strip(), target, row.get("visual_description")),))


def _image(row: Row) -> bytes:
    if not (image := (row["image"] or {}).get("bytes")):
        raise InputError("the row holds no image")
    return bytes(image)
