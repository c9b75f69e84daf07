"""Selected text, which is painted as if it were not: a highlight would cut its line and hide its field.

    Order num[ber 48213 was ship]ped     a sharp block of one colour, tight around its letters,
    | [holiday-plan]           |         with more of the line beside it or a field's border around it

A selected row or label stands alone, and is left as it is.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

# Lengths are in points.
STRIDE, MIN_SAMPLES = 3, 3  # along a top edge; a shorter one is a letter's
HEIGHTS = Range(11, 30)
SNUG = 0.2  # of its height, from its side to its first or last letter; a badge or a button has more room
SPACE = 0.4  # of its height, to the next word of the line; a label's icon is no word, being as high as the block
FIELD_REACH = 0.8  # of its height, to the border of a field
TINT, FLAT, INK = 16, 2, 60  # grey levels: from the ground; within one colour; of a letter
MIN_FLAT = 0.4  # the share of a highlight that shows its own colour
MIN_STEMS = 3  # fewer are an icon
MAX_TRIES = 400  # top edges; a screen has a few dozen


def find_selections(grey: Pixels, scale: float) -> list[Box]:
    if min(grey.shape) <= HEIGHTS.low * scale:
        return []
    blocks = filter(None, (_block(grey, x, y, scale) for x, y in _top_edges(grey, round(STRIDE * scale))))
    return [
        box for box in dict.fromkeys(blocks) if _in_a_line(grey, box) or (_is_cut(grey, box) and _in_a_field(grey, box))
    ]


def _top_edges(grey: Pixels, stride: int) -> Iterator[tuple[int, int]]:
    """A spot on each level edge that has one colour above it and another below."""
    columns = np.ascontiguousarray(grey[:, ::stride])
    edges = cv2.compare(cv2.absdiff(columns[1:], columns[:-1]), TINT, cv2.CMP_GE)  # type: ignore[call-overload]
    edges = cv2.erode(edges, np.ones((1, MIN_SAMPLES), np.uint8), anchor=(0, 0), borderValue=0)
    ys, xs = np.divmod(np.flatnonzero(edges[1:-1, 1:] > edges[1:-1, :-1]), edges.shape[1] - 1)
    ys, xs = ys + 2, xs + 1
    along = xs[:, None] + np.arange(MIN_SAMPLES)
    higher, above, own, below = (columns[ys[:, None] + step, along] for step in (-2, -1, 0, 1))
    is_flat = (own == own[:, :1]).all(1) & (above == above[:, :1]).all(1)
    kept = is_flat & (own == below).any(1) & (above == higher).any(1)
    return zip((xs[kept][:MAX_TRIES] * stride).tolist(), ys[kept].tolist(), strict=False)


def _block(grey: Pixels, x: int, y: int, scale: float) -> Box | None:
    """The sharp rectangle that has this spot on its top, if letters fill it from side to side."""
    colour, ground = int(grey[y, x]), int(grey[y - 1, x])
    ends = np.flatnonzero(cv2.absdiff(grey[y : y + 1], np.array([float(ground)]))[0] <= FLAT)
    after = int(ends.searchsorted(x))
    if after in (0, len(ends)):
        return None
    left, right = int(ends[after - 1]) + 1, int(ends[after])
    if max(abs(int(grey[y, end]) - colour) for end in (left, right - 1)) > FLAT:  # a round corner
        return None
    rows = grey[y : y + round(HEIGHTS.high * scale) + 1, left:right].astype(np.int16)
    is_own = np.abs(rows - colour) <= FLAT
    height = int(np.argmin(is_own.mean(1) > MIN_FLAT / 8))
    if height / scale not in HEIGHTS or is_own[:height].mean() < MIN_FLAT:
        return None
    ink = np.abs(rows[:height] - colour) > INK
    inked = np.flatnonzero(ink.any(0))
    stems = np.count_nonzero(ink[height // 2, 1:] > ink[height // 2, :-1])
    if stems < MIN_STEMS or np.mean(np.abs(rows[height] - ground) <= FLAT) < 1 - MIN_FLAT:
        return None
    margins = sorted((inked[0], right - left - 1 - inked[-1]))
    return Box(left, y, right, y + height) if margins[0] <= SNUG * height and margins[1] <= SPACE * height else None


def _beside(grey: Pixels, box: Box, area: Box) -> np.ndarray:
    """How far each pixel of `area` is from the ground of `box`."""
    return np.abs(grey[area.slices].astype(np.int16) - int(grey[box.top - 1, (box.left + box.right) // 2]))


def _in_a_line(grey: Pixels, box: Box) -> bool:
    near, far = round(SPACE * box.height), 2 * box.height
    before = _beside(grey, box, box._replace(left=box.left - far, right=box.left))[:, ::-1] > INK
    after = _beside(grey, box, box._replace(left=box.right, right=box.right + far)) > INK
    goes_on = after[:, :near].any() and not after[0].any()
    # What stands before a selected label may be its icon, so there it takes a word that is cut in two, or several.
    stems = np.count_nonzero(before[len(before) // 2, 1:] > before[len(before) // 2, :-1])
    is_led = before[:, :near].any() and not before[0].any() and stems > MIN_STEMS and before[:, -near:].any()
    return bool(goes_on or is_led)


def _is_cut(grey: Pixels, box: Box) -> bool:
    """Whether a letter reaches its foot. Where none does, it is read as it is, and its highlight shows the focus."""
    own = grey[box.slices].astype(np.int16)
    return bool(np.abs(own[-1] - own[0, 0]).max() > INK)


def _in_a_field(grey: Pixels, box: Box) -> bool:
    """A border runs above and below it, and on past its end."""
    reach = FIELD_REACH * box.height
    past = box._replace(left=box.right + 2, right=box.right + box.height)
    if past.right >= grey.shape[1] or (_beside(grey, box, past) > FLAT).any():
        return False
    strips = (part for own in (box, past) for part in (own.above(reach), own.below(reach)))
    return all((_beside(grey, box, strip) >= TINT).all(1).any() for strip in strips)


def without_selections(rgb: Pixels, grey: Pixels, selections: list[Box]) -> Pixels:
    """Each one's letters on the ground around it, as strong as that ground allows."""
    healed = rgb.copy()
    for box in selections:
        x = (box.left + box.right) // 2
        ground, own = rgb[box.top - 1, x].astype(np.float32), grey[box.slices].astype(np.float32)
        apart = np.abs(own - own[0, 0])
        ink = 0 if grey[box.top - 1, x] > np.iinfo(np.uint8).max / 2 else np.iinfo(np.uint8).max
        healed[box.slices] = ground + (apart / apart.max())[..., None] * (ink - ground)
    return healed
