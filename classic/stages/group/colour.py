"""The paper's colour rule: whatever lies in one region of a frequent colour belongs together."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.params import Params
from classic.core.screen import Screen

# From the authors' code.
FREQUENT = 0.01  # of the window
OPENING = 5  # points
MAX_AREA = 0.95  # of the window
SAMPLE_STEP = 2  # points; regions this large need no finer look
MAX_COLOURS = 8  # an interface has few large ones, and each costs a pass over the screen


def colour_regions(screen: Screen, params: Params) -> list[Box]:
    window, step = screen.window, max(1, round(SAMPLE_STEP * screen.scale))
    grey = np.ascontiguousarray(screen.grey[window.slices][::step, ::step])
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()
    kernel = np.ones((OPENING // SAMPLE_STEP + 1,) * 2, np.uint8)
    tolerance, found = int(params.color_tolerance), []
    for _ in range(MAX_COLOURS):
        level = int(counts.argmax())
        if counts[level] < FREQUENT * grey.size:
            break
        counts[max(level - tolerance, 0) : level + tolerance + 1] = 0
        mask = cv2.inRange(grey, np.array([level - tolerance]), np.array([level + tolerance]))
        opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel)
        for contour in cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            box = Box.from_xywh(*cv2.boundingRect(contour))
            if params.color_min_area <= box.area / grey.size <= MAX_AREA:
                found.append(box.scaled(step).moved(window.left, window.top).clipped(window))
    return found
