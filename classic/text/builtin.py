"""The built-in reader: a small convolutional CTC network, run by OpenCV on lines laid end to end."""

from __future__ import annotations

import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import blake2b
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.decode import Pixels
from classic.geometry import Box
from classic.scene import Ink, Line, Word
from classic.screen import Screen
from classic.stages import StageOptions
from classic.text import strip
from classic.threads import thread_limit

MODEL = Path(__file__).with_name("reader.onnx")
CHUNK = 1024  # px of strip in one pass: small enough for the CPU's cache
CACHED_LINES = 4096  # a dozen dense screens, in a few megabytes
MIN_HEIGHT = 4  # px
LETTER_GAP = 0.27  # line heights; what stands closer than this is a letter of the word, not its icon
STEM_ASPECT = 0.35  # an l, an i or a bracket
SURE_ICON = 0.75  # of the votes, to overrule the letters that were read there
_ELLIPSIS = re.compile(r"\.*…[.…]*")  # three dots can be read both as stops and as the one sign
BLANK_HANDICAP = 2  # log odds; a wide or kerned letter spreads over frames, and would lose each narrowly to the blank
OTHER_SCRIPT_SHARE = 0.4  # of a line's text; Cyrillic and Greek have many words that look Latin


class Frames(NamedTuple):
    """The network's verdict on each frame of one line."""

    letters: NDArray[np.uint8]
    confidence: NDArray[np.float32]
    kinds: NDArray[np.float32]


class BuiltinReader:
    def __init__(self, options: StageOptions | None = None) -> None:
        self._lock = threading.Lock()
        self._networks = _Network(), _Network()
        self._cache: OrderedDict[bytes, Frames] = OrderedDict()

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        bounds = Box(0, 0, screen.grey.shape[1], screen.grey.shape[0])
        areas = {i: line.box.grown(1).clipped(bounds) for i, line in enumerate(lines) if line.box.height >= MIN_HEIGHT}
        frames = dict(zip(areas, self._frames([screen.grey[area.slices] for area in areas.values()]), strict=True))
        return [
            _words(line, areas[i], frames[i]) if i in frames else [Word(piece, Ink.ICON) for piece in line.pieces]
            for i, line in enumerate(lines)
        ]

    def _frames(self, crops: Sequence[Pixels]) -> list[Frames]:
        keys = [blake2b(crop.tobytes(), digest_size=16, salt=len(crop).to_bytes(8)).digest() for crop in crops]
        with self._lock:
            fresh = {key: crop for key, crop in zip(keys, crops, strict=True) if key not in self._cache}
            self._cache.update(zip(fresh, self._run([strip.line_ink(crop) for crop in fresh.values()]), strict=True))
            found = [self._cache[key] for key in keys]
            for key in keys:
                self._cache.move_to_end(key)
            while len(self._cache) > CACHED_LINES:
                self._cache.popitem(last=False)
        return found

    def _run(self, inks: Sequence[Pixels]) -> list[Frames]:
        if not inks:
            return []
        starts = np.cumsum([0, *(ink.shape[1] + strip.GAP for ink in inks)]).tolist()
        band = np.zeros((strip.HEIGHT, starts[-1] + strip.GAP), np.uint8)
        for start, ink in zip(starts, inks, strict=False):
            band[:, strip.GAP + start : strip.GAP + start + ink.shape[1]] = ink
        # Chunks overlap by the network's reach on each side, so a line reads the same wherever it falls.
        offsets = range(0, starts[-1] - strip.GAP, CHUNK)
        chunks = self._forward([band[:, x : x + CHUNK + 2 * strip.GAP] for x in offsets])
        whole = [np.concatenate(parts) for parts in zip(*chunks, strict=True)]
        spans = (slice(start // strip.FRAME, (end - strip.GAP) // strip.FRAME) for start, end in pairwise(starts))
        return [Frames(*(part[span].copy() for part in whole)) for span in spans]

    def _forward(self, chunks: list[Pixels]) -> list[Frames]:
        """Two networks side by side are faster than OpenCV sharing each small layer between two cores."""
        own, other = self._networks
        if len(chunks) < 2 or thread_limit() < 2:
            return list(map(own, chunks))
        half = (len(chunks) + 1) // 2
        later: list[Frames] = []
        # A bare thread: a pool's would not survive a fork, and its lock is held while a fork waits for this screen.
        helper = threading.Thread(target=lambda: later.extend(map(other, chunks[half:])))
        helper.start()
        try:
            first = list(map(own, chunks[:half]))
        finally:
            helper.join()
        return [*first, *later, *map(own, chunks[half + len(later) :])]  # whatever the helper failed at fails here


class _Network:
    """It holds its input and output, so it serves one thread at a time."""

    def __init__(self) -> None:
        self._network: cv2.dnn.Net | None = None

    def __call__(self, chunk: Pixels) -> Frames:
        if self._network is None:
            self._network = cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))
        self._network.setInput((chunk * np.float32(1 / 255))[None, None])
        margin = strip.GAP // strip.FRAME - strip.TRIMMED
        scores = np.asarray(self._network.forward(), np.float32)[margin:-margin]
        letters, kinds = scores[:, : len(strip.ALPHABET)], scores[:, len(strip.ALPHABET) :]
        letters[:, 0] -= BLANK_HANDICAP
        best = letters.argmax(1)
        spoken, confidence = letters[best > 0], np.ones(len(best), np.float32)
        confidence[best > 0] = 1 / np.exp(spoken - spoken.max(1, keepdims=True)).sum(1)
        odds = np.exp(kinds - kinds.max(1, keepdims=True))
        return Frames(best.astype(np.uint8), confidence, odds / odds.sum(1, keepdims=True))


def _words(line: Line, area: Box, frames: Frames) -> list[Word]:
    """Share the letters out among the pieces of ink, and join the pieces that no space parts."""
    per_pixel = len(frames.letters) / area.width
    kinds = _piece_kinds(line, area, frames)
    cuts = [((a.right + b.left) / 2 - area.left) * per_pixel for a, b in pairwise(line.pieces)]
    codes, sureness = frames.letters.tolist(), frames.confidence.tolist()
    said: list[list[int]] = [[] for _ in line.pieces]
    piece = 0
    for frame, code in enumerate(codes):
        while piece < len(cuts) and frame + 0.5 > cuts[piece]:
            piece += 1
        if code and (frame == 0 or codes[frame - 1] != code):
            said[piece].append(frame)

    words: list[Word] = []
    for kind, members in groupby(range(len(kinds)), kinds.__getitem__):
        runs: list[tuple[list[Box], list[int]]] = []
        for index in members:
            own = said[index]
            seam = [codes[frame] for frame in runs[-1][1][-1:] + own[:1]] if runs else []
            if not runs or kind is not Ink.TEXT or strip.SPACE in seam:
                runs.append(([], []))
            runs[-1][0].append(line.pieces[index])
            runs[-1][1].extend(own)
        for boxes, spoken in runs:
            text = _ELLIPSIS.sub("…", " ".join("".join(strip.ALPHABET[codes[frame]] for frame in spoken).split()))
            if kind is Ink.TEXT and text:
                words.append(Word(Box.around(boxes), kind, text, sum(sureness[f] for f in spoken) / len(spoken)))
            else:
                words.append(Word(Box.around(boxes), Ink.ICON if kind is Ink.TEXT else kind))
    return words


def _piece_kinds(line: Line, area: Box, frames: Frames) -> list[Ink]:
    per_pixel, pieces = len(frames.letters) / area.width, line.pieces
    spans = []
    for piece in pieces:
        start = min(int((piece.left - area.left) * per_pixel), len(frames.letters) - 1)
        spans.append(slice(start, max(round((piece.right - area.left) * per_pixel), start + 1)))
    votes = [frames.kinds[span].sum(0).tolist() for span in spans]

    def is_icon(index: int) -> bool:
        vote, span = votes[index], spans[index]
        share = vote[strip.ICON] / sum(vote)
        if share < 0.5:
            return False
        neighbours = pieces[max(index - 1, 0) : index] + pieces[index + 1 : index + 2]
        hugs = any(-pieces[index].overlap_x(other) <= LETTER_GAP * line.box.height for other in neighbours)
        spells = any(strip.ALPHABET[code].isalnum() for code in frames.letters[span].tolist())
        is_stem = pieces[index].aspect < STEM_ASPECT
        return not ((hugs and (spells or is_stem)) or (spells and share < SURE_ICON))

    icons = [is_icon(index) for index in range(len(pieces))]
    written = [vote for vote, icon in zip(votes, icons, strict=True) if not icon]
    latin, other = (sum(vote[kind] for vote in written) for kind in (strip.LATIN, strip.OTHER_SCRIPT))
    foreign_line = other > OTHER_SCRIPT_SHARE * (latin + other)

    def script(piece: Box, vote: list[float]) -> Ink:
        foreign_word = vote[strip.OTHER_SCRIPT] > vote[strip.LATIN] and piece.aspect > 1
        return Ink.OTHER_SCRIPT if foreign_line or foreign_word else Ink.TEXT

    return [Ink.ICON if icon else script(piece, vote) for icon, piece, vote in zip(icons, pieces, votes, strict=True)]
