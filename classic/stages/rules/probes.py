"""Small questions about the pixels in and around a box."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.scene import Colour
from classic.core.screen import Pixels, Screen

CORE = 0.3  # of a side, left out at each end
BORDER_DEPTH = 3  # points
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
    y, x = np.unravel_index(np.argmax(grey == np.bincount(grey.ravel()).argmax()), grey.shape)
    red, green, blue = screen.rgb[box.grown(1).slices][y, x].tolist()
    return red, green, blue


def distance_from(screen: Screen, box: Box, colour: Colour) -> Pixels:
    """Each pixel's largest channel difference from `colour`."""
    apart = np.asarray(cv2.absdiff(screen.rgb[box.slices], np.array([*colour, 0], np.float64)), np.uint8)
    return np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])


def ink(screen: Screen, box: Box) -> Pixels:
    """Each pixel's distance from what `box` lies on."""
    return distance_from(screen, box, ground(screen, box))


def ink_colour(screen: Screen, box: Box, under: Colour) -> Colour:
    """The colour that the ink in `box` tends to. Averaging first cancels LCD fringes."""
    contrast = distance_from(screen, box, under)
    mean = cv2.mean(screen.rgb[box.slices], (contrast > int(contrast.max()) // 8).view(np.uint8))
    tint = [mean[channel] - under[channel] for channel in range(3)]
    gain = int(contrast.max()) / max(*map(abs, tint), 1)
    red, green, blue = (min(max(round(under[channel] + gain * tint[channel]), 0), 255) for channel in range(3))
    return red, green, blue


def blueness(screen: Screen, box: Box) -> int:
    """The most that blue exceeds red anywhere in it: a quick test before `ink_colour`."""
    crop = screen.rgb[box.slices][::2]
    return int((crop[..., 2].astype(np.int16) - crop[..., 0]).max(initial=0))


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


def has_border(screen: Screen, box: Box, fill: Colour) -> bool:
    """Whether a line runs along the top and a side, unlike both the fill and what lies outside."""
    depth = round(BORDER_DEPTH * screen.scale)

    def ridge(xs: list[float], ys: list[float]) -> bool:
        *between, outside = (brightness(colour_at(screen, x, y)) for x, y in zip(xs, ys, strict=True))
        low, high = sorted((brightness(fill), outside))
        return any(level < low - FAINT_EDGE or level > high + FAINT_EDGE for level in between)

    steps = range(depth + 1)
    across, down = [box.centre_x] * len(steps), [box.centre_y] * len(steps)
    level = ridge(across, [box.top - s for s in steps]) or ridge(across, [box.bottom - 1 + s for s in steps])
    return level and (ridge([box.left - s for s in steps], down) or ridge([box.right - 1 + s for s in steps], down))
