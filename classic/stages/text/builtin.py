"""The built-in reader: a small convolutional CTC network, run on crops of lines."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from hashlib import blake2b

from classic.core.cache import new_cache
from classic.core.geometry import Box
from classic.core.scene import MIN_BODY_WORDS, Ink, Line, Word
from classic.core.screen import Pixels, Screen
from classic.stages.options import StageOptions
from classic.stages.text import strip
from classic.stages.text.carets import without_inner_caret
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
        self._cache, self._words = new_cache(CACHED_LINES), new_cache(CACHED_LINES)

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        bounds = Box(0, 0, screen.grey.shape[1], screen.grey.shape[0])
        areas = {i: line.box.grown(1).clipped(bounds) for i, line in enumerate(lines) if line.box.height >= MIN_HEIGHT}
        crops = {i: screen.grey[area.slices] for i, area in areas.items()}
        keys = {i: blake2b(c.tobytes(), digest_size=16, salt=len(c).to_bytes(8)).digest() for i, c in crops.items()}
        frames = self._frames({keys[i]: crop for i, crop in crops.items()})
        heights = sorted(line.box.height for line in lines if line.box.aspect > WORD_ASPECT)
        usual_height = heights[len(heights) * 4 // 5] if len(heights) >= MIN_BODY_WORDS else 0

        def words(i: int, line: Line) -> list[Word]:
            """From frame to frame, most lines stay as they were and where they were."""
            slot = self._words((keys[i], areas[i], line.box, line.pieces, usual_height))
            if not slot:
                slot.append(words_of(line, areas[i], crops[i], frames[keys[i]], usual_height))
            return list(slot[0])

        return [
            words(i, line) if i in areas else [Word(piece, Ink.ICON) for piece in line.pieces]
            for i, line in enumerate(lines)
        ]

    def _frames(self, crops: Mapping[bytes, Pixels]) -> dict[bytes, Frames]:
        with self._lock:
            slots = {key: self._cache(key) for key in crops}
            fresh = [key for key, slot in slots.items() if not slot]
            inks = [strip.line_ink(without_highlights(without_inner_caret(crops[key]))) for key in fresh]
            for key, frames in zip(fresh, self._network(inks), strict=True):
                slots[key].append(frames)
        return {key: slot[0] for key, slot in slots.items()}
