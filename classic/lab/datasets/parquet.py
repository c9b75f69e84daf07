"""The four Screen2AX sets, as Hugging Face stores them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, require
from classic.lab.datasets.boxes import Vocabulary
from classic.lab.datasets.sample import Sample, Task
from classic.lab.datasets.sources import Read, box_from_corners, image_size, or_unreadable
from classic.lab.datasets.trees import tree_sample

ROWS_AT_ONCE = 16  # each holds a whole screenshot
LABEL_COLUMNS = {"accessibility", "objects", "command"}


def read_parquet(path: Path) -> Iterator[Read]:
    arrow, parquet = (require(name, f"{path}: Parquet", "parquet") for name in ("pyarrow", "pyarrow.parquet"))
    try:
        with parquet.ParquetFile(path) as file:
            columns = set(file.schema_arrow.names)
            if "image" not in columns or not columns & LABEL_COLUMNS:
                raise InputError(f"expected the column image and one of {sorted(LABEL_COLUMNS)}, not {sorted(columns)}")
            objects = file.read(["objects"])["objects"].to_pylist() if "objects" in columns else []
            vocabulary = Vocabulary({str(name) for row in objects if row for name in row["category"] or ()}, path)
            rows = (row for batch in file.iter_batches(ROWS_AT_ONCE) for row in batch.to_pylist())
            tags = {"split": path.stem.partition("-")[0]}
            for number, row in enumerate(rows):
                yield _sample(f"{path.stem}/{number}", row, vocabulary, tags)
    except (arrow.ArrowException, OSError) as error:
        raise InputError(f"not Parquet, or damaged: {error}") from error


@or_unreadable
def _sample(name: str, row: Mapping[str, Any], vocabulary: Vocabulary, tags: Mapping[str, str]) -> Sample:
    image = (row["image"] or {}).get("bytes")
    if not image:
        raise InputError("the row holds no image")
    if "accessibility" in row:
        return tree_sample(name, json.loads(row["accessibility"]), image, tags)
    if "objects" in row:
        labels = zip(map(str, row["objects"]["category"]), map(box_from_corners, row["objects"]["bbox"]), strict=True)
        return vocabulary.sample(name, image, image_size(image), labels, tags)
    width, height = image_size(image)
    corners = [row[key] for key in ("x1", "y1", "x2", "y2")]
    target = box_from_corners(
        corners, width / (row.get("image_width") or width), height / (row.get("image_height") or height)
    )
    return Sample(name, image, tasks=(Task(row["command"].strip(), target, row.get("visual_description")),), tags=tags)
