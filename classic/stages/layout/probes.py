"""Small questions about the pixels in and around a box."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.scene import Colour
from classic.core.screen import Pixels, Screen

CORE = 0.3  # of a side, left out at each end
BORDER_DEPTH = 3  # points
TINTED, VIVID = 25, 60  # chroma: of a selection or a badge, and of the accent colour itself
HALO = 0.3  # of a side's contrast
INK_DILUTION = 7  # light text covers about a seventh of its box
FAINT_EDGE = 5  # grey levels: the faintest border that a theme draws on purpose


def colour_at(screen: Screen, x: float, y: float) -> Colour:
    left, top, right, bottom = screen.window
    column = left if x < left else right - 1 if x >= right else int(x)
    row = top if y < top else bottom - 1 if y >= bottom else int(y)
    red, green, blue = screen.rgb[row, column].tolist()
    return red, green, blue


def difference(first: Colour, second: Colour) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]), abs(first[2] - second[2]))


def chroma(colour: Colour) -> int:
    return max(colour) - min(colour)


def brightness(colour: Colour) -> float:
    return sum(colour) / 3


def ground(screen: Screen, box: Box, margin: float = 1.5) -> Colour:
    """The colour that `box` lies on, read `margin` points outside it."""
    left, top, right, bottom = box.grown(margin * screen.scale)
    spots = (left, top), (right - 1, top), (left, bottom - 1), (right - 1, bottom - 1), (left, box.centre_y)
    return sorted((colour_at(screen, x, y) for x, y in spots), key=sum)[2]


def usual_colour(screen: Screen, box: Box) -> Colour:
    """Of the commonest shade in and just around a word: what it lies on."""
    grey = screen.grey[box.grown(1).slices]
    commonest = int(cv2.calcHist([grey], [0], None, [256], [0, 256]).argmax())
    y, x = divmod(int(np.argmax(grey == commonest)), grey.shape[1])
    red, green, blue = screen.rgb[box.grown(1).slices][y, x].tolist()
    return red, green, blue


def distance_from(screen: Screen, box: Box, colour: Colour) -> Pixels:
    """Each pixel's largest channel difference from `colour`."""
    red, green, blue = cv2.split(cv2.absdiff(screen.rgb[box.slices], (*colour, 0)))  # type: ignore[call-overload]
    return np.maximum(np.maximum(red, green), blue)


def ink(screen: Screen, box: Box) -> Pixels:
    """Each pixel's distance from what `box` lies on."""
    return distance_from(screen, box, ground(screen, box))


def is_soft(screen: Screen) -> bool:
    """Compressed or shrunk, so that edges have ripples and what stands close has run together."""
    return screen.lossy or screen.scale < 1


def without_halo(screen: Screen, box: Box) -> Box:
    """Ripples widen a shape's box by a pixel or two, with ink far fainter than its own faintest side."""
    if not is_soft(screen) or box.shorter < 3:
        return box
    apart = ink(screen, box)
    columns, rows = apart.mean(0), apart.mean(1)
    sides = (min(own[: len(own) // 3].max(), own[-(len(own) // 3) :].max()) for own in (columns, rows))
    least = HALO * min(sides)
    across, down = (np.flatnonzero(own >= least).tolist() for own in (columns, rows))
    return Box(across[0], down[0], across[-1] + 1, down[-1] + 1).moved(box.left, box.top)


def ink_colour(screen: Screen, box: Box, under: Colour) -> Colour:
    """The colour that the ink in `box` tends to. Averaging first cancels LCD fringes."""
    contrast = distance_from(screen, box, under)
    mean = cv2.mean(screen.rgb[box.slices], (contrast > int(contrast.max()) // 8).view(np.uint8))
    tint = [mean[channel] - under[channel] for channel in range(3)]
    gain = int(contrast.max()) / max(*map(abs, tint), 1)
    red, green, blue = (min(max(round(under[channel] + gain * tint[channel]), 0), 255) for channel in range(3))
    return red, green, blue


def peak_chroma(screen: Screen, box: Box) -> int:
    """Of the mean colour, times what thin strokes lose in it: a quick test before `ink_colour`."""
    red, green, blue, _ = cv2.mean(screen.rgb[box.slices])
    return round(INK_DILUTION * (max(red, green, blue) - min(red, green, blue)))


def stroke_width(screen: Screen, box: Box) -> float:
    """Ink over the edges that a level line crosses: each upright stroke has two."""
    crop = screen.grey[box.grown(1).slices]
    if min(crop.shape) < 3:
        return 0
    ink = cv2.absdiff(crop, np.array([crop[0, 0]], np.float64))
    return 2 * cv2.norm(ink, cv2.NORM_L1) / max(cv2.norm(ink[:, 1:], ink[:, :-1], cv2.NORM_L1), 1)


def contrast(screen: Screen, box: Box) -> int:
    darkest, lightest, _, _ = cv2.minMaxLoc(screen.grey[box.grown(1).slices])
    return int(lightest - darkest)


def core_contrast(screen: Screen, box: Box) -> int:
    """Of the middle only, well clear of any rim."""
    return contrast(screen, box.grown(-CORE * box.width, -CORE * box.height))


def flanks(screen: Screen, box: Box, y: float) -> tuple[int, int]:
    """Where the first edges are met, going left and right from `box` along row `y`."""
    window = screen.window
    row = screen.grey[min(max(int(y), window.top), window.bottom - 1), window.left : window.right].astype(np.int16)
    edges = np.flatnonzero(np.abs(row[1:] - row[:-1]) >= FAINT_EDGE) + window.left + 1
    before, after = edges.searchsorted(box.left - 1), edges.searchsorted(box.right + 2)
    return int(edges[before - 1]) if before else window.left, int(edges[after]) if after < len(edges) else window.right


class Side(NamedTuple):
    """Grey levels met on the way out through one side of a face."""

    inside: int
    darkest: int
    lightest: int
    outside: int

    @property
    def line(self) -> int:
        """How far a border stands out from both the face and its ground; negative for a dark one."""
        darker = min(self.inside, self.outside) - self.darkest
        lighter = self.lightest - max(self.inside, self.outside)
        return -darker if darker >= lighter else lighter


def sides_of(screen: Screen, box: Box) -> tuple[Side, Side, Side, Side]:
    """Left, top, right and bottom."""
    depth, grey, (left, top, right, bottom) = round(BORDER_DEPTH * screen.scale) + 1, screen.grey, box
    x, y = (left + 3 * right) // 4, (top + bottom) // 2  # clear of a label that breaks the top
    paths = (
        grey[y, max(left - depth, 0) : left + 1].tolist()[::-1],
        grey[max(top - depth, 0) : top + 1, x].tolist()[::-1],
        grey[y, right - 1 : right + depth].tolist(),
        grey[bottom - 1 : bottom + depth, x].tolist(),
    )
    first, second, third, fourth = (Side(path[0], min(path), max(path), path[-1]) for path in paths)
    return first, second, third, fourth
