"""What the built-in reader sees. The tool that trains it shares every line of this."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

# After the letters, each frame has a score for what kind of ink it looks at.
LETTERS, ICON, OTHER_SCRIPT = range(3)
KIND_COUNT = 3

HEIGHT = 24  # px; enough to tell accents apart
SQUEEZE = 0.7  # letters stay legible this much narrower, and time goes with width
FRAME = 2  # px of strip for each output frame
TRIMMED = 12  # frames at each end of a strip that get no scores
GAP = 28  # px between lines; past the network's reach, so that no line affects another
MIN_CONTRAST = 12  # grey levels; fainter crops are not stretched into noise


def line_ink(crop: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A grey crop as distance from its background, so that polarity and colour drop out."""
    rim = np.concatenate((crop[0], crop[-1], crop[:, 0], crop[:, -1]))
    background = int(np.partition(rim, len(rim) // 2)[len(rim) // 2])
    ink = cv2.absdiff(crop, np.full_like(crop, background))
    ink = cv2.convertScaleAbs(ink, alpha=255 / max(int(ink.max()), MIN_CONTRAST))
    height, width = crop.shape
    frames = max(2, round(width * SQUEEZE * HEIGHT / height / FRAME))
    method = cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(ink, (frames * FRAME, HEIGHT), interpolation=method), np.uint8)
