"""A screenshot as the stages see it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box

Pixels = NDArray[np.uint8]
ORDINARY = 3840 * 2160  # square points


@dataclass(frozen=True, eq=False)
class Screen:
    rgb: Pixels
    grey: Pixels
    window: Box
    scale: float
    """Pixels per point."""
    lossy: bool = False
    """Whether it was compressed as a JPEG is, which blurs its colours."""
    rings: tuple[Box, ...] = ()
    """Where dotted focus rings were; they are painted over."""
    painted: Pixels | None = None
    """As they came, with the pointer, selections and rings; None if the whole picture had to be mended."""


def limit_for(screen: Screen, usual: int) -> int:
    """A limit on the work for an ordinary screen, raised in step with the area of a larger one."""
    return max(usual, round(usual * screen.window.area / screen.scale**2 / ORDINARY))
