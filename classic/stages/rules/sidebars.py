"""Sidebars and tables of contents: titles down the side of a page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high, median_low

from classic.core.claims import HOPELESS, Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.runs import Run, evenness
from classic.stages.layout.selection import odd_ink
from classic.stages.layout.signs import ARROWS
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import in_a_table, prose, rivals
from classic.stages.rules.flat import RAIL_WIDTH
from classic.stages.rules.hit_areas import MAX_BULLET, link_area
from classic.stages.rules.navigation import LOGO_CORNER

# Lengths are in text heights.
MIN_LINKS = 3  # fewer line up by chance
SIDEBAR_WIDTHS = Range(7, 30)
SIDE_PANE = 0.6  # of the window's height
NUMBERED = re.compile(r"\d+\.[\d.]* \w")
ROOMY, ROOMY_WITH_ICONS = 2.15, 1.85  # from row to row; closer links are only as large as their text


def sidebar_links(page: Page) -> Iterator[Claim]:
    """Titles down a narrow pane at the side of a page. Where they have room, each link is as wide as the pane."""
    for column in page.columns if page.style.page > HOPELESS else ():
        is_narrow = column[0].text and column.box.width <= SIDEBAR_WIDTHS.high * page.em
        if is_narrow and (len(column) >= MIN_LINKS or (page.style.is_page and _side_pane(page, column.box))):
            yield from _sidebar(page, column)


def _side_pane(page: Page, titles: Box) -> Box | None:
    """The narrow pane around them, if it runs down a side of the window."""
    window = page.window
    left, right = page.edges.left_and_right(titles, SIDE_PANE * window.height)
    at_side = min(left - window.left, window.right - right) < RAIL_WIDTH * page.em
    return window._replace(left=left, right=right) if at_side and (right - left) / page.em in SIDEBAR_WIDTHS else None


def _sidebar(page: Page, column: Run) -> Iterator[Claim]:
    em, window, hull = page.em, page.window, column.box
    pane = _side_pane(page, hull)
    left, right = (pane.left, pane.right) if pane else page.edges.left_and_right(hull, hull.height)
    entries = _entries(column, em)
    steps = [b[0].core.centre_y - a[-1].core.centre_y for a, b in pairwise(entries)] or [ROOMY * em]
    is_walled = (right - left) / em in SIDEBAR_WIDTHS
    pitch, faces = median_high(steps), [unit.face for unit in column if unit.face]
    highlight = faces[0].box if 0 < len(faces) <= len(column) / 3 and faces[0].box.width >= hull.width else None
    icons = column.share(lambda unit: unit.icon and unit.icon.box.longer > MAX_BULLET * em)
    at_left = ramp((hull.left - window.left) / em, 14, 6)
    at_right = ramp((window.right - hull.left) / em, 30, 20) * (window.width > 60 * em)
    at_side = max(at_left, at_right)
    because = {
        "in a narrow pane": is_walled,
        "numbered like contents": column.share(lambda unit: NUMBERED.match(unit.title)),
        "even pitch": evenness(steps, em / 4),
        "a long list": ramp(len(column), MIN_LINKS, 9),
        "one is highlighted": bool(highlight),
        "one has its own ink": len(column) > 1 and odd_ink(column) is not None,
        "icons": icons,
        "coloured titles": column.share(lambda unit: unit.tint > probes.VIVID),
        "nothing beside them": column.share(
            lambda u: not u.after or u.after.box.left - u.box.left > SIDEBAR_WIDTHS.low * 2 * em
        ),
        "a phone's drawer": page.style.is_phone * icons * evenness(steps, em / 4),
        "on a page": page.style.page,
    }
    because["a list at the side of a page"] = page.style.page * at_side * max(is_walled, because["nothing beside them"])
    because["a regular one"] = because["a list at the side of a page"] * because["even pitch"] * because["a long list"]
    doubts = {
        "a table's column": column.share(lambda unit: in_a_table(page, unit) > 1 / 2),
        "labels of controls": column.share(lambda u: u.has_mark or (u.after and u.after.on_control)),
        "on faces": len(faces) / len(column),
        "sentences": column.share(lambda unit: prose(page, unit.text)["many words"] > 1 / 2),
        "code": column.share(lambda unit: unit.text and unit.text.pitch),
        "far apart": ramp(pitch / em, 3.6, 4.6),
        "on a phone": page.style.is_phone,
    }
    if not is_walled:
        left, right = hull.left - round(em), max(hull.right + round(em), hull.left + round(2 * SIDEBAR_WIDTHS.low * em))
    left, right = (highlight.left, highlight.right) if highlight else (left, right)
    are_rows = bool(highlight) or pitch >= (ROOMY_WITH_ICONS if icons > 1 / 2 else ROOMY) * em
    usual = median_low(unit.core.left for unit in column)
    for unit, *wrapped in entries:
        ink = hull_of((unit, *wrapped))
        extra = (wrapped[-1].core.centre_y - unit.core.centre_y) if wrapped else 0
        row = Box.from_xywh(left, unit.core.centre_y - pitch / 2, right - left, pitch + extra)
        unfolds = any(glyph.sign in ARROWS for glyph in page.glyphs_in(row._replace(left=unit.core.right)))
        despite = {
            "outdented": ramp((usual - unit.core.left) / em, 0.2, 0.6),
            "set apart from the next": ramp(
                min(column.steps[max(column.index(unit) - 1, 0) :][:2], default=0) / pitch, 1.15, 1.5
            ),
            "the title of its pane": ramp((unit.box.top - window.top) / em, LOGO_CORNER[1], 2),
            **doubts,
            **rivals(unit),
            **prose(page, unit.text),
        }
        node = Node(
            Role.BUTTON if unfolds else Role.LINK,
            row if are_rows else Box.around((link_area(page, unit), *(u.box for u in wrapped))),
        )
        yield Claim(node, because, despite, row.grown(0, -pitch / 4) if are_rows and is_walled else ink)


def _entries(column: Run, em: float) -> list[list[Unit]]:
    """A line that follows a full one more closely than the entries do is the rest of its title."""
    entries, wide = [[column[0]]], sorted(column.steps or [0])[len(column.steps) * 2 // 3]
    for step, unit in zip(column.steps, column[1:], strict=True):
        if step > min(wide - em / 5, 1.8 * em) or unit.icon or entries[-1][-1].box.right < column.box.centre_x:
            entries.append([])
        entries[-1].append(unit)
    return entries


RULES = (sidebar_links,)
