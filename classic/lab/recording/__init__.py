"""Screenshots with their true trees, taken from a running app."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from classic.core.errors import InputError, NotNow, UnavailableError
from classic.core.files import write_atomically
from classic.core.node import SCHEMA_VERSION
from classic.core.overlay import png_bytes
from classic.core.quoting import json_text
from classic.core.screen import Pixels
from classic.lab.datasets.likeness import near_duplicates, thumbnail
from classic.lab.datasets.sample import TEXT_UNKNOWN
from classic.lab.recording.source import Source
from classic.stages.screen.decode import decode

PAUSE = 0.5  # seconds between looks
SETTLE = 0.3  # seconds; a fade or a slide that was under way has shown itself by then
MIN_LEAVES = 4  # the three window buttons are there even in an app with no tree


def why_impossible() -> str | None:
    """What stands in the way of recording any app here."""
    if sys.platform not in ("darwin", "linux"):
        return "recording works on macOS and Linux only"
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return "recording needs an X11 desktop, and DISPLAY is not set"
    packages = ("ApplicationServices", "Quartz") if sys.platform == "darwin" else ("jeepney", "Xlib")
    missing = [name for name in packages if find_spec(name) is None]
    return (
        f'recording needs {missing[0]}: install the "record" extra, with pip install ".[record]" in the checkout'
        if missing
        else None
    )


def open_source(app: str) -> Source:
    if obstacle := why_impossible():
        raise UnavailableError(obstacle)
    from classic.lab.recording.linux import LinuxSource
    from classic.lab.recording.macos import MacSource

    return MacSource(app) if sys.platform == "darwin" else LinuxSource(app)


def record(source: Source, app: str, folder: Path, seconds: float) -> Iterator[Path | str]:
    """Watch the app; yield each screenshot that is saved, and each new reason why one was not."""
    seen = _thumbnails(folder)
    deadline, said = time.monotonic() + seconds, None
    with closing(source):
        while True:
            try:
                yield _save_if_new(source, app, folder, seen)
                said = None
            except NotNow as obstacle:
                if str(obstacle) != said:
                    said = str(obstacle)
                    yield said
            if time.monotonic() + PAUSE > deadline:
                return
            time.sleep(PAUSE)


def _thumbnails(folder: Path) -> list[Pixels]:
    found = []
    for tree in sorted(folder.glob("[!.]*.json")):
        try:
            found.append(_small(decode(tree.with_suffix(".png"))[0]))
        except InputError:
            continue  # no screen of ours, so nothing that a new one could repeat
    return found


def _small(rgb: Pixels) -> Pixels:
    return thumbnail(np.asarray(Image.fromarray(rgb).convert("L")))


def _save_if_new(source: Source, app: str, folder: Path, seen: list[Pixels]) -> Path:
    pixels = source.screenshot()
    small = _small(pixels)
    if not np.ptp(small):
        raise NotNow("the window is blank; it may not be drawn yet")
    if any(near_duplicates(small, earlier) for earlier in seen):
        raise NotNow("this screen is saved; show another")
    root = source.tree()
    if len(root.leaves()) < MIN_LEAVES:
        raise NotNow("this window has next to no accessibility tree; correct a screenshot in `classic view` instead")
    time.sleep(SETTLE)
    if not near_duplicates(small, _small(source.screenshot())):
        raise NotNow("the window changed while its tree was read; hold still for a moment")
    paths = (folder / f"screen-{number:03}.png" for number in count(1))
    image = next(path for path in paths if not path.exists() and not path.with_suffix(".json").exists())
    tree = {"schema_version": SCHEMA_VERSION, "app": app, **_as_truth(root.to_dict())}
    write_atomically(image, png_bytes(Image.fromarray(pixels)), private=True)
    try:
        write_atomically(image.with_suffix(".json"), json_text(tree) + "\n", private=True)
    except BaseException:
        image.unlink()
        raise
    seen.append(small)
    return image


def _as_truth(node: dict[str, Any]) -> dict[str, Any]:
    """Without the keys that only inference fills, and without `text` where the app does not tell."""
    left_out = ("id", "confidence", "rule", TEXT_UNKNOWN, *(["text"] if TEXT_UNKNOWN in node else []))
    kept = {key: value for key, value in node.items() if key not in left_out}
    return kept | {"children": list(map(_as_truth, node["children"]))}
