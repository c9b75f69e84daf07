"""What every reader of a set needs: JSON, the screenshots that labels name, and faults that name their file."""

from __future__ import annotations

import io
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, wraps
from pathlib import Path, PurePosixPath
from typing import Any, Concatenate, ParamSpec

from PIL import Image

from classic.core.errors import ClassicError, InputError
from classic.core.files import read_bytes, visible_files
from classic.core.geometry import Box
from classic.core.node import MAX_COORDINATE, MAX_DEPTH
from classic.lab.datasets.sample import Sample, Unreadable
from classic.stages.screen.decode import decode, image_suffixes

MAX_LABEL_BYTES = 512_000_000  # COCO's own largest file is 470 MB
EXIF_ORIENTATION, EXIF_SIDEWAYS = 0x0112, (5, 6, 7, 8)

P = ParamSpec("P")
Read = Sample | Unreadable


@contextmanager
def faults_of(source: object) -> Iterator[None]:
    """Whatever is wrong with the shape of someone else's labels becomes one line that names them."""
    try:
        yield
    except InputError as error:
        if str(error).startswith(str(source)):
            raise
        raise InputError(f"{source}: {error}") from error
    except ClassicError:
        raise
    except KeyError as error:
        raise InputError(f"{source}: {error} is missing") from error
    except RecursionError as error:
        raise InputError(f"{source}: nested deeper than the limit of {MAX_DEPTH}") from error
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        raise InputError(f"{source}: not in the expected form ({error})") from error


def or_unreadable(read: Callable[Concatenate[str, P], Sample]) -> Callable[Concatenate[str, P], Read]:
    """One bad sample must not cost the rest of its set."""

    @wraps(read)
    def guarded(name: str, /, *arguments: P.args, **named: P.kwargs) -> Read:
        try:
            with faults_of(name):
                return read(name, *arguments, **named)
        except InputError as error:
            return Unreadable(name, str(error))

    return guarded


def read_json(path: Path) -> Any:
    with faults_of(path):
        try:
            return json.loads(read_bytes(path, MAX_LABEL_BYTES))
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise InputError(f"not JSON: {error}") from error


def box_from_corners(numbers: Any, width: float = 1, height: float = 1) -> Box:
    left, top, right, bottom = (float(n) * unit for n, unit in zip(numbers, (width, height) * 2, strict=True))
    sane = all(math.isfinite(n) and abs(n) < MAX_COORDINATE for n in (left, top, right, bottom))
    if not sane or right < left or bottom < top:
        raise InputError(f"the corners {[left, top, right, bottom]} make no box")
    return Box.from_xyxy(left, top, right, bottom)


def box_from_xywh(numbers: Any) -> Box:
    x, y, width, height = map(float, numbers)
    return box_from_corners((x, y, x + width, y + height))


def image_size(image: Path | bytes) -> tuple[int, int]:
    """Width and height, from the header alone where that settles it."""
    try:
        with Image.open(io.BytesIO(image) if isinstance(image, bytes) else image) as opened:
            if opened.format == "PNG" or opened.getexif().get(EXIF_ORIENTATION) not in EXIF_SIDEWAYS:
                return opened.size
    except (OSError, Image.DecompressionBombError):
        pass  # `decode` opens HEIC, and has the right words for the rest
    height, width = decode(image)[0].shape[:2]
    return width, height


def without_suffix(file_name: str) -> str:
    """A label's file name as a sample's name, which never leads out of the folder that it is joined to."""
    parts = [part for part in PurePosixPath(file_name.replace("\\", "/")).parts if part not in ("/", "..")]
    path = PurePosixPath(*parts)
    return str(path.with_suffix("") if path.suffix.lower() in image_suffixes() else path)


class Images:
    """The screenshots below a folder, found by the end of their path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.claimed: set[Path] = set()
        self._listings: dict[Path, dict[str, list[Path]]] = {}

    @cached_property
    def by_stem(self) -> dict[str, list[Path]]:
        return _by_stem(visible_files(self.folder))

    def find(self, file_name: str, near: Path | None = None) -> Path | None:
        """With `near`, only the file at that very place; else any whose path ends so."""
        wanted = PurePosixPath(without_suffix(file_name))
        if near is not None:
            place = near / wanted.parent
            if place not in self._listings:
                self._listings[place] = _by_stem(sorted(place.glob("*")))
            found = self._listings[place].get(wanted.name, [])
        else:
            found, depth = self.by_stem.get(wanted.name, []), len(wanted.parts)
            found = [path for path in found if path.with_suffix("").parts[-depth:] == wanted.parts] or found
        found = [path for path in found if file_name.endswith(path.name)] or found
        self.claimed.update(found)
        if len(found) > 1:
            raise InputError(f"both {found[0]} and {found[1]} could be its screenshot")
        return found[0] if found else None

    def need(self, file_name: str) -> Path:
        found = self.find(file_name)
        if found is None:
            raise InputError(f"no screenshot {file_name} under {self.folder} (--images names another folder)")
        return found

    def unclaimed(self) -> list[Path]:
        return sorted(path for paths in self.by_stem.values() for path in paths if path not in self.claimed)


def _by_stem(paths: list[Path]) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in paths:
        if path.suffix.lower() in image_suffixes():
            found[path.stem].append(path)
    return dict(found)
