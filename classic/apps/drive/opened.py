"""A menu that an app draws in its own window. One screenshot may not show its edges, but the click's effect does."""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np

from classic.apps.drive.driver import REPAINTED
from classic.apps.drive.page import Page
from classic.core.frames import Frame
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.engine import Engine, trace

HIGHLIGHT = 4  # points around its opener that light up with it
GAP = 9  # points between changed pixels of one menu


@lru_cache(maxsize=1)
def drawn_entries(engine: Engine, before: Page, opener: Box, after: Page) -> list[Node]:
    """The largest patch that changed beside the opener, read as a menu."""
    if not (before.live and after.live) or before.live.pixels.shape != after.live.pixels.shape:
        return []
    scale = after.root.scale or 1
    changed = (cv2.absdiff(before.live.pixels, after.live.pixels).max(2) > REPAINTED).astype(np.uint8)
    changed[opener.grown(HIGHLIGHT * scale, 0).clipped(after.root.box).slices] = 0
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((round(GAP * scale),) * 2, np.uint8))
    patches = (Box.from_xywh(*row[:4]) for row in cv2.connectedComponentsWithStats(joined)[2][1:].tolist())
    beside = (box for box in patches if box.overlap(opener.grown(opener.height)) and box.shorter >= opener.height)
    if not (patch := max(beside, key=lambda box: box.area, default=None)):
        return []
    root = trace(engine, after.live.pixels, None, [Frame(patch, is_popup=True)]).root
    return [leaf for menu in root.children if menu.role == Role.MENU for leaf in menu.leaves()]
