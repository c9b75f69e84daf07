"""The shipped network's word on each place of a screen: a chance for each kind, and the box of what is there."""

from __future__ import annotations

import threading
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.classes import Kind
from classic.core.geometry import corner_array
from classic.core.screen import Pixels, Screen

MODEL = Path(__file__).with_name("net.onnx")
CELL = 4  # points that one answer covers
COARSEST = 32  # points that a cell of the deepest layer covers; the input is a whole number of them
BLANK = 128  # the grey around a window
NEAR, USUAL = 4, 2.5  # a distance is given as log(points + NEAR) - USUAL
RIM = 0.15  # of each side of a box; the network is unsure where one thing ends and the next begins


def in_points(rgb: Pixels, scale: float) -> Pixels:
    if scale == 1:
        return rgb
    size = [max(round(side / scale), 1) for side in rgb.shape[1::-1]]
    return np.asarray(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA if scale > 1 else cv2.INTER_CUBIC), np.uint8)


class Maps:
    def __init__(self, output: NDArray[np.float32], screen: Screen) -> None:
        odds = np.exp(output[: len(Kind)] - output[: len(Kind)].max(0))
        chances, distances = odds / odds.sum(0), np.exp(output[len(Kind) :] + USUAL) - NEAR
        ys, xs = (np.indices(output.shape[1:], np.float32) + 0.5) * CELL
        corners = np.stack([xs - distances[0], ys - distances[1], xs + distances[2], ys + distances[3]])
        presence = 1.001 - chances[:1]
        layers = np.concatenate([chances, corners * presence, presence]).transpose(1, 2, 0)
        self._sums = cv2.integral(np.ascontiguousarray(layers), sdepth=cv2.CV_64F)
        self._origin, self._scale = np.tile(screen.window[:2], 2), screen.scale

    def within(self, boxes: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each box, the mean chance of each kind in it, and the box that its places point to."""
        cells = (corner_array(boxes) - self._origin) / (self._scale * CELL)
        rim, last = RIM * (cells[:, 2:] - cells[:, :2]), np.array(self._sums.shape[1::-1]) - 1
        start = np.rint(cells[:, :2] + rim).astype(int).clip(0, last - 1)
        (left, top), (right, bottom) = start.T, np.rint(cells[:, 2:] - rim).astype(int).clip(start + 1, last).T
        sums = self._sums[bottom, right] - self._sums[top, right] - self._sums[bottom, left] + self._sums[top, left]
        chances = sums[:, : len(Kind)].clip(0) / ((right - left) * (bottom - top))[:, None]
        return chances, sums[:, len(Kind) : -1] / sums[:, -1:] * self._scale + self._origin


class Network:
    def __init__(self, model: Path = MODEL) -> None:
        self._lock = threading.Lock()  # OpenCV's network holds its input and output
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def __call__(self, screen: Screen) -> Maps:
        rgb = in_points(screen.rgb[screen.window.slices], screen.scale)
        below, beside = (-side % COARSEST for side in rgb.shape[:2])
        padded = cv2.copyMakeBorder(rgb, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(BLANK,) * 3)
        with self._lock:
            self._network.setInput(cv2.dnn.blobFromImage(padded, 1 / BLANK, mean=(BLANK,) * 3))
            output = np.array(self._network.forward()[0], np.float32)
        return Maps(output, screen)
