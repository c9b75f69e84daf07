"""Labelled screens, with what the pixel stages found on each kept on disk until their code changes."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

from classic.core.files import PACKAGE, write_atomically
from classic.core.scene import Scene
from classic.engine import default_engine, pipeline_of, screen_for
from classic.lab.evaluation.matching import Truth
from classic.stages.regions import find_regions
from classic.stages.text.scene import read_scene

T = TypeVar("T")
PIXEL_STAGES = "screen", "regions", "text"


@cache
def _digest_of(stages: tuple[str, ...]) -> str:
    files = (path for stage in stages for path in sorted((PACKAGE / "stages" / stage).glob("*.*")))
    return _digest([repr(default_engine().params).encode(), *(path.read_bytes() for path in files)])


def _digest(parts: Iterable[bytes]) -> str:
    return blake2b(b"".join(parts), digest_size=8).hexdigest()


def kept(folder: Path, stages: tuple[str, ...], truth: Truth, compute: Callable[[], T]) -> T:
    path = folder / _digest_of(stages) / f"{_digest([Path(truth.sample.image_name).read_bytes()])}.pickle"
    if not path.exists():
        write_atomically(path, pickle.dumps(compute()))
    found: T = pickle.loads(path.read_bytes())
    return found


def scene_of(folder: Path, truth: Truth) -> Scene:
    """The screen as one window, as its truth has it."""

    def read() -> Scene:
        engine = default_engine()
        screen = screen_for(engine, truth.sample.screenshot)
        scene = read_scene(screen, find_regions(screen, engine.params), pipeline_of(engine).reader, engine.params)
        return replace(scene, regions=replace(scene.regions))  # without what was worked out from them since

    return kept(folder, PIXEL_STAGES, truth, read)
