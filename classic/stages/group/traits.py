"""Reasons that any set of elements gives for being a group. Each rule has its own weight for them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from classic.core.claims import Cues, ramp
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, TOGGLES, Role
from classic.core.spatial import bands, hull_of
from classic.stages.group.arrangement import Arrangement
from classic.stages.layout.panes import SPANS
from classic.stages.layout.pieces import MAX_CONTROL, SEAM

CLEAR = 6  # text heights; no neighbour further off matters


def traits(layout: Arrangement, members: Sequence[Node]) -> tuple[Cues, Cues]:
    hull, em, count, page = hull_of(members), layout.em, len(members), layout.style.page
    roles = [node.role for node in members]
    rows = bands(members)
    is_line = len(rows) == 1
    left, top, right, bottom = _room(layout, hull)
    if is_line:
        spans = [hull_of(band) for band in bands(members, side_by_side=True)]
        inner, outer = max((b.left - a.right for a, b in pairwise(spans)), default=0), min(left, right)
    else:
        inner, outer = max(b.top - a.bottom for a, b in pairwise(map(hull_of, rows))), min(top, bottom)
    walls = _walls(layout, hull, (left, top, right, bottom))
    share = hull.area / max(layout.panes[0].box.area if layout.panes else 0, hull.area, 1)
    is_at_top = ramp((hull.bottom - layout.window.top) / em, 2 * MAX_CONTROL, MAX_CONTROL)
    is_at_foot = ramp((layout.window.bottom - hull.top) / em, 2 * MAX_CONTROL, MAX_CONTROL)
    because = {
        "set apart by white": ramp((outer + em / 2) / (max(inner, 0) + em / 2), 0.9, 2.2),
        "clear on both sides": ramp(min(left, right) / em, 1, 3),
        "edges above and below": walls[1] and walls[3],
        "framed": all(walls),
        "links": roles.count(Role.LINK) / count,
        "many things": ramp(count, 3, 15),
        "large": ramp(share, 0.05, 0.4),
        "one line": is_line,
        "a line of links": is_line and roles.count(Role.LINK) == count,
        "along the window's foot": is_at_foot,
    }
    despite = {
        "a form on macOS": bool(layout.style.lights) and not is_line and not (FORM_ROLES | TOGGLES).isdisjoint(roles),
        "nearly everything": ramp(share, 0.6, 0.95),
        "only pictures": roles.count(Role.IMAGE) == count,
        "a pair": count == 2,
        "a few lines": len(rows) in (2, 3),
        "running text": is_line and inner < em / 2 and set(roles) <= {Role.STATIC_TEXT, Role.LINK},
        "keys among more keys": set(roles) == {Role.BUTTON} and min(top, bottom) < em / 2,
        "part of a bar": is_line * is_at_top * (min(left, right) < CLEAR * em),
        "tabs alone, in a window": all(node.subrole == "AXTabButton" for node in members) * (1 - page),
        "a dialog's answers": is_line
        and is_at_foot == 1
        and all(node.role == Role.BUTTON and node.text for node in members),
        "sprawling": ramp(sum(node.box.area for node in members) / max(hull.area, 1), 0.4, 0.1),
        "holds the window's buttons": any(node.subrole == "AXCloseButton" for node in members),
        "holds menu items": Role.MENU_ITEM in roles,
        "unsure members": 1 - sum(node.confidence for node in members) / count,
    }
    return because, despite


def _room(layout: Arrangement, hull: Box) -> tuple[float, float, float, float]:
    """To the nearest element on the left, above, on the right and below."""
    reach = CLEAR * layout.em
    left = top = right = bottom = reach
    x1, y1, x2, y2 = hull
    for node in layout.grid.touching(hull.grown(reach)):
        a, b, c, d = node.box
        if b < y2 and d > y1 and (a < x1 or c > x2) and y1 < (b + d) / 2 < y2:
            left, right = (min(left, x1 - c), right) if a < x1 else (left, min(right, a - x2))
        elif a < x2 and c > x1 and (b < y1 or d > y2):
            top, bottom = (min(top, y1 - d), bottom) if b < y1 else (top, min(bottom, b - y2))
    return max(left, 0), max(top, 0), max(right, 0), max(bottom, 0)


def _walls(layout: Arrangement, hull: Box, room: tuple[float, float, float, float]) -> list[bool]:
    """On each side, whether an edge comes before the next element does."""
    slack, reach = SEAM * layout.point, CLEAR * layout.em
    inner = hull.grown(-slack)
    left, right = layout.edges.left_and_right(inner, max(SPANS * hull.height, MAX_CONTROL * layout.em / 2))
    top, bottom = layout.edges.above_and_below(inner, SPANS * hull.width)
    window, edges = layout.window, (left, top, right, bottom)
    return [
        abs(edge - side) <= free + slack or (free == reach and (edge != end or not beyond))
        for edge, side, free, end, beyond in zip(edges, hull, room, window, _beyond(layout, hull), strict=True)
    ]


def _beyond(layout: Arrangement, hull: Box) -> list[bool]:
    """On each side, whether other elements lie further out."""
    whole = layout.panes[0].box if layout.panes else hull
    return [abs(outer - own) > CLEAR * layout.em for outer, own in zip(whole, hull, strict=True)]
