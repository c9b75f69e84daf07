"""The ink in a line's picture."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.screen import Pixels


def ink_in(crop: Pixels, share: float) -> NDArray[np.bool_]:
    """The pixels that differ from the usual one by more than `share` of the line's contrast."""
    contrast = cv2.absdiff(crop, np.full_like(crop, np.median(crop)))
    return np.asarray(contrast > share * int(contrast.max()))
