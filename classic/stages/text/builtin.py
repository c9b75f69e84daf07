"""The built-in reader: a small convolutional CTC network, run on crops of lines."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from hashlib import blake2b

from classic.core.cache import new_cache
from classic.core.geometry import Box
from classic.core.scene import MIN_BODY_WORDS, Ink, Line, Word
from classic.core.screen import Pixels, Screen
from classic.stages.options import StageOptions
from classic.stages.text import strip
from classic.stages.text.frames import Frames, Network
from classic.stages.text.highlights import without_highlights
from classic.stages.text.words import words_of

CACHED_LINES = 4096  # a dozen dense screens, in a few megabytes
MIN_HEIGHT = 4  # px
WORD_ASPECT = 2  # anything squarer may be an icon


class BuiltinReader:
    def __init__(self, options: StageOptions | None = None) -> None:
        self._lock = threading.Lock()
        self._network = Network()
        self._cache = new_cache(CACHED_LINES)

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        bounds = Box(0, 0, screen.grey.shape[1], screen.grey.shape[0])
        areas = {i: line.box.grown(1).clipped(bounds) for i, line in enumerate(lines) if line.box.height >= MIN_HEIGHT}
        frames = dict(zip(areas, self._frames([screen.grey[area.slices] for area in areas.values()]), strict=True))
        heights = sorted(line.box.height for line in lines if line.box.aspect > WORD_ASPECT)
        usual_height = heights[len(heights) * 4 // 5] if len(heights) >= MIN_BODY_WORDS else 0
        return [
            words_of(line, areas[i], screen.grey[areas[i].slices], frames[i], usual_height)
            if i in frames
            else [Word(piece, Ink.ICON) for piece in line.pieces]
            for i, line in enumerate(lines)
        ]

    def _frames(self, crops: Sequence[Pixels]) -> list[Frames]:
        keys = [blake2b(crop.tobytes(), digest_size=16, salt=len(crop).to_bytes(8)).digest() for crop in crops]
        with self._lock:
            slots = {key: self._cache(key) for key in keys}
            fresh = {key: crop for key, crop in zip(keys, crops, strict=True) if not slots[key]}
            inks = [strip.line_ink(without_highlights(crop)) for crop in fresh.values()]
            for key, frames in zip(fresh, self._network(inks), strict=True):
                slots[key].append(frames)
        return [slots[key][0] for key in keys]
