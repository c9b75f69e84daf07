"""Run the reader's network, in OpenCV, on lines laid end to end."""

from __future__ import annotations

import string
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.screen import Pixels
from classic.core.threads import side_by_side, thread_limit
from classic.stages.text import strip
from classic.stages.text.alphabet import ACCENTS, ALPHABET

MODEL = Path(__file__).with_name("reader.onnx")
CHUNK = 1024  # px of strip in one pass: small enough for the CPU's cache
# Log odds. A wide letter spreads over frames, and would narrowly lose each to the blank. An accent is rare.
_WIDE = set(string.ascii_letters + string.digits) - set("Iiljtfr1")
HEAD_START = np.array([0.7 * ((shape in _WIDE) - (shape in ACCENTS)) for shape in ALPHABET], np.float32)
NEGLIGIBLE = -30  # log odds; smaller probabilities are slow to compute with
SURELY_BLANK = 4  # log odds over any letter; such a frame has no rival worth the time


class Frames(NamedTuple):
    """The network's verdict on each frame of one line."""

    codes: NDArray[np.int16]
    """The likeliest shape and its rival, as places in the alphabet."""
    odds: NDArray[np.float32]
    """The probability of each of the two."""
    kinds: NDArray[np.float32]


class Network:
    """It holds its input and output, so it serves one thread at a time."""

    def __init__(self) -> None:
        self._copies = _Copy(), _Copy()

    def __call__(self, inks: Sequence[Pixels]) -> list[Frames]:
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
        own, other = self._copies
        if len(chunks) < 2 or thread_limit() < 2:
            return list(map(own, chunks))
        half = len(chunks) // 2  # the last chunk is the short one
        first, later = side_by_side(lambda: list(map(own, chunks[:half])), lambda: list(map(other, chunks[half:])))
        return first + later


class _Copy:
    def __init__(self) -> None:
        self._network: cv2.dnn.Net | None = None

    def __call__(self, chunk: Pixels) -> Frames:
        if self._network is None:
            self._network = cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))
        self._network.setInput((chunk * np.float32(1 / 255))[None, None])
        margin = strip.GAP // strip.FRAME - strip.TRIMMED
        scores = np.asarray(self._network.forward(), np.float32)[margin:-margin]
        letters, kinds = scores[:, : len(ALPHABET)], scores[:, len(ALPHABET) :]
        letters += HEAD_START
        codes, odds = np.zeros((len(scores), 2), np.int16), np.zeros((len(scores), 2), np.float32)
        spoken = np.flatnonzero(letters[:, 1:].max(1) > letters[:, 0] - SURELY_BLANK)
        shares, rows = _softmax(letters[spoken]), np.arange(len(spoken))
        for rank in range(2):
            best = shares.argmax(1)
            codes[spoken, rank], odds[spoken, rank] = best, shares[rows, best]
            shares[rows, best] = 0
        return Frames(codes, odds, _softmax(kinds))


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(np.maximum(scores - scores.max(1, keepdims=True), NEGLIGIBLE))
    return np.asarray(odds / odds.sum(1, keepdims=True))
