"""Which title of a row is drawn as the selected tab, if any.

One   Two   Three         ___| One |___Two___Three___       [#One#|  Two  | Three ]
===
underlined                open to its page                  on a face of its own
"""

from __future__ import annotations

import numpy as np

from classic.core.geometry import Box
from classic.core.scene import Surface
from classic.stages.rules import probes
from classic.stages.rules.page import Page

FOOT = 1.7  # text heights from a title down to the line that the tabs stand on
DESCENT = 0.62  # text heights from a title's middle to below its descenders and its menu letter's underline
MAX_PADDING = 6  # text heights from a title to the side of its tab
PAGE_EDGE = 5  # text heights for which a page's top edge goes on past two tabs
CLEAR = 2  # points from ink or from a line, past its anti-aliasing
UNDERLINE_CONTRAST = 45  # grey levels
UNDERLINE_THICKNESS = 6  # points, at most
SAME_COLOUR = 30  # grey levels
SAMPLES = 8  # along a title


def selected_tab(page: Page, titles: list[Box]) -> int | None:
    if (underlined := _only([_is_underlined(page, title, titles) for title in titles])) is not None:
        is_field = (
            len(titles) == 2 and faces_of(page, titles[underlined]) and not faces_of(page, titles[1 - underlined])
        )
        return None if is_field else underlined  # a field's lower border is often its darkest
    feet = [_foot(page, title) for title in titles]
    known = sorted(foot for foot in feet if foot is not None)
    if len(known) < max(len(titles) - 1, 1):
        return None
    line = known[len(known) // 2]
    lifted = [foot is None or abs(foot - line) > CLEAR * page.point for foot in feet]
    chosen = _only(lifted if any(lifted) else _on_odd_ground(page, titles))
    if chosen is None or not (tab := sides_of(page, titles[chosen])):
        return None
    if len(titles) == 2 and not _may_be_two_tabs(page, titles[chosen], titles[1 - chosen], lifted[chosen]):
        return None
    span = Box.around(titles)
    if lifted[chosen]:
        tab = tab.grown(page.em, 0)  # what was found may be its focus ring
        span = span._replace(right=span.right + round(PAGE_EDGE * page.em)) if len(titles) == 2 else span
    return chosen if _runs_under(page, span, line, tab) else None


def sides_of(page: Page, title: Box) -> Box | None:
    """The title, widened to the edges on each side if both are near."""
    left, right = probes.flanks(page.screen, title, title.top - CLEAR * page.point)
    near = max(title.left - left, right - title.right) <= MAX_PADDING * page.em
    return title._replace(left=left, right=right) if near else None


def _may_be_two_tabs(page: Page, chosen: Box, other: Box, opens: bool) -> bool:
    """A control beside a plain text looks much the same; but an open tab has no closed face, and segments have two."""
    is_in_field = any(face.roundness and face.box.left > chosen.right for face in page.bezels(other))
    if is_in_field and not faces_of(page, other):  # too long for a tab
        return False
    return not faces_of(page, chosen) if opens else bool(faces_of(page, chosen) and faces_of(page, other))


def faces_of(page: Page, title: Box) -> list[Surface]:
    return [face for face in page.bezels(title) if face.box.width < title.width + 2 * MAX_PADDING * page.em]


def _only(flags: list[bool]) -> int | None:
    return flags.index(True) if sum(flags) == 1 else None


def _on_odd_ground(page: Page, titles: list[Box]) -> list[bool]:
    grounds = [probes.ground(page.screen, title, CLEAR) for title in titles]
    usual = sorted(grounds, key=sum)[len(grounds) // 2]
    return [probes.difference(colour, usual) >= probes.FAINT_EDGE - 1 for colour in grounds]


def _foot(page: Page, title: Box) -> int | None:
    """The first edge under a title."""
    start = max(title.bottom + round(page.point), round(title.centre_y + DESCENT * page.em))
    strip = title.below(FOOT * page.em)._replace(top=start).clipped(page.window)
    columns = page.screen.grey[strip.slices][:, :: max(strip.width // SAMPLES, 1)].astype(np.int16)
    edges = np.flatnonzero((np.abs(columns[1:] - columns[:-1]) >= probes.FAINT_EDGE).all(1))
    return start + int(edges[0]) + 1 if len(edges) else None


def _runs_under(page: Page, row: Box, y: int, opening: Box) -> bool:
    """Whether an edge at `y` goes on unbroken under the row; that of separate buttons breaks between them."""
    strip = Box(row.left, y, row.right, y + round(page.point)).grown(0, CLEAR * page.point).clipped(page.window)
    edged = np.ptp(page.screen.grey[strip.slices], axis=0) >= probes.FAINT_EDGE
    edged[opening.grown(CLEAR).moved(-strip.left, 0).slices[1]] = True
    return int((~edged).sum()) <= page.point


def _is_underlined(page: Page, title: Box, row: list[Box]) -> bool:
    """By a thin bar in a strong colour, under this title only, that is no part of a frame."""
    x, clear = int(title.centre_x), round(CLEAR * page.point)
    strip = Box(x, title.bottom + clear, x + 1, title.bottom + round(FOOT * page.em)).clipped(page.window)
    column = page.screen.rgb[strip.slices].reshape(-1, 3).astype(np.int16)
    apart = np.abs(column - column[:1]).max(1)
    if apart.max(initial=0) < UNDERLINE_CONTRAST:
        return False
    y = strip.top + int((apart > apart.max() - SAME_COLOUR / 2).argmax())
    colour = probes.colour_at(page.screen, x, y)

    def matches(x: float, y: float) -> bool:
        return probes.difference(probes.colour_at(page.screen, x, y), colour) < SAME_COLOUR

    return (
        not matches(x, y + UNDERLINE_THICKNESS * page.point)
        and all(matches(title.left + title.width * step / SAMPLES, y) for step in range(1, SAMPLES))
        and not any(matches(other.centre_x, y) for other in row if other != title)
        and not any(matches(x, title.top - rise) for rise in range(clear, y - title.bottom + 2 * clear))
    )
