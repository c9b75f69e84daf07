"""What a face holds that is neither text nor an icon: a password's dots, or a colour well's patch."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import SEAM

WELL_MARGINS = Range(0.25, 0.8)  # text heights
MIN_DOTS, MASK_LENGTH = 4, 6  # three are an ellipsis; the first few text heights tell
DOT_SIZES, DOT_PITCHES = Range(0.25, 0.72), Range(0.9, 2.6)  # text heights, lower than a digit; and in their own
SOLID_DOT = 0.7  # of its box
MASK_READINGS = 3  # different signs that the reader makes of a row of stars
SAME_DOTS = 0.45  # of the ink's variation: what is left of it when each dot is laid on the next


def well_in(page: Page, face: Face) -> Face | None:
    """The patch of colour on a colour well: evenly inset, and all that it holds."""
    for patch in () if face.parts else page.face_grid.centred_in(face.inner):
        margins = [abs(outer - inner) / page.em for outer, inner in zip(face.inner, patch.inner, strict=True)]
        around = probes.colour_at(page.screen, (face.inner.left + patch.inner.left) / 2, patch.inner.centre_y)
        is_apart = probes.difference(patch.surface.colour, around) > probes.TINTED
        if is_apart and patch.inner.area < face.inner.area and all(margin in WELL_MARGINS for margin in margins):
            return patch
    return None


def is_masked(page: Page, face: Face) -> bool:
    """Whether all that it holds is a row of like dots or stars, as a password is shown."""
    strip = face.inner._replace(right=face.inner.left + round(MASK_LENGTH * page.em))
    if not face.texts and not page.scene.glyph_grid.touching(strip):
        return False
    if any(text.confidence > 1 / 2 and len(set(text.content or "") - set(" ")) > MASK_READINGS for text in face.texts):
        return False
    if any(text.confidence > 1 / 2 and any(map(str.isdecimal, text.content or "")) for text in face.texts):
        return False
    strip = strip.clipped(face.inner.grown(-page.point, -SEAM * page.point))
    if strip.shorter <= 0:
        return False
    ink = probes.distance_from(page.screen, strip, face.surface.colour)
    mask = (ink > max(ink.max() // 2, probes.TINTED)).view(np.uint8)
    mask[:, mask.all(0)] = 0  # a caret or a border
    row = Box.from_xywh(*cv2.boundingRect(mask))
    if row.height / page.em not in DOT_SIZES:
        return False
    if row.width < MIN_DOTS * DOT_PITCHES.high * row.height and _is_bullets(mask[row.slices]):
        return row.bottom < (strip.height + page.em) / 2 - page.point  # full stops lie on the baseline
    levels = cv2.blur(ink[row.slices].astype(np.float32), (2, 1))
    pitches = range(round(DOT_PITCHES.low * row.height), round(DOT_PITCHES.high * row.height) + 1)
    spread = np.abs(levels - levels.mean(1, keepdims=True)).mean()
    return any(
        np.abs(levels[:, pitch:] - levels[:, :-pitch]).mean() < SAME_DOTS * spread
        for pitch in pitches
        if row.width > (MIN_DOTS - 1) * pitch + 1
    )


def _is_bullets(mask: np.ndarray) -> bool:
    """Whether every shape is a solid dot of the full height, of which one is enough."""
    shapes = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return all(abs(wide - len(mask)) <= 1 and area >= SOLID_DOT * wide * len(mask) for _, _, wide, _, area in shapes)
