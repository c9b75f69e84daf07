"""Check boxes and radio buttons, with their titles and values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from classic.core.claims import Claim, ramp
from classic.core.direction import runs_leftwards
from classic.core.geometry import SQUARISH, Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Colour, Text
from classic.stages.layout import probes
from classic.stages.layout.marks import FILLED, SAME_SIZE, Inside, Mark, Shape
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, SEAM
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import LABEL_REACH, in_a_table, is_hover, setting
from classic.stages.rules.fields import PAPER
from classic.stages.rules.hit_areas import toggle_area

# Lengths are in text heights.
TITLE_GAP = 1.3 * HUG
MIN_ICON = 0.6  # anything narrower between a mark and its title is a scrap of the rim
CELL_BORDER = 2.2  # a lower line between them is the side of a focus ring
COMPANY = (30, 5)  # across and down to the other marks of a set
BEVEL = 30  # grey levels
MAX_COMPANY = 30  # marks beside its own column; more tell nothing new
UNSET = Inside.NOTHING, Inside.DASH  # a dash says that some of what it stands for is unset


def title_of(page: Page, mark: Box) -> Text | None:
    """On its right; but text that runs from right to left has its mark on the other side."""
    title = page.text_beside(mark, -TITLE_GAP)
    if title and runs_leftwards(title.content):
        gap = mark._replace(left=title.box.right, right=mark.left)
    elif title := _up_to_next_mark(page, mark, page.text_beside(mark, TITLE_GAP)):
        gap = mark._replace(left=mark.right, right=title.box.left)
    else:
        return None
    between = page.glyph_grid.centred_in(gap) if gap.width > 0 else []
    borders = page.edges.upright_between(gap.left + SEAM * page.point, gap.right - SEAM * page.point)
    is_parted = any(line.overlap_y(mark) > 0 and line.height > CELL_BORDER * page.em for line in borders)
    return None if is_parted or any(glyph.box.width > MIN_ICON * page.em for glyph in between) else title


def _up_to_next_mark(page: Page, mark: Box, text: Text | None) -> Text | None:
    """A row of toggles may have been read as one line."""
    if not text or len(text.words) < 2:
        return text
    within = (other.box for other in page.mark_grid.centred_in(text.box) if other.box.top == mark.top)
    end = min((box.left for box in within if box.left >= mark.right), default=text.box.right)
    words = [word for word in text.words if mark.centre_x < word.box.centre_x < end]
    if len(words) in (0, len(text.words)):
        return text
    own = Text.of(words, text.pitch)
    return replace(own, box=own.box._replace(right=min(own.box.right, end)))


def toggles(page: Page) -> Iterator[Claim]:
    """A small square or circle, empty or with a tick or dot, and the title to its right."""
    for mark in page.marks:
        box, inside, title = mark.box, mark.inside, title_of(page, mark.box)
        alike = _alike(page, mark)
        title = None if title and _is_cell(page, title) else title
        plain = [other for other in alike if other.inside is not Inside.OTHER]
        in_line = [other for other in plain if abs(other.box.left - box.left) <= 2 * page.point]
        is_radio = mark.shape is not Shape.SQUARE and all(m.inside is not Inside.TICK for m in (mark, *alike))
        faces = [
            face for face in page.face_grid.touching(box) if face.inner.contains(box) and face.inner.area > box.area
        ]
        is_bevelled = bool(title) and _is_bevelled(page, box)
        because = {
            "empty": inside is Inside.NOTHING,
            "ticked": inside is Inside.TICK,
            "crossed, beside a title": inside is Inside.CROSS and bool(title),
            "a set, each with a title": ramp(sum(bool(title_of(page, m.box)) for m in alike[:3]), 0, 2)
            * bool(title)
            * (1 - page.style.page),
            "a dot in a ring": inside is Inside.DOT and is_radio,
            "filled, beside a title": inside is Inside.FILL
            and mark.shape is not Shape.ROUND
            and bool(title)
            and not page.style.is_page,
            "selects a row": not title and len(in_line) > 1,
            "square": mark.shape is Shape.SQUARE,
            "a closed outline": ramp(mark.outline, 0.8, 0.97),
            "bevelled": is_bevelled,
            "symmetric": ramp(mark.symmetry, 0.88, 0.98),
            "a title": bool(title),
            "a label on its left": not title and bool(page.text_beside(box, -LABEL_REACH)),
            "in a column of them": bool(in_line),
            "one of the set is empty": any(other.inside is Inside.NOTHING for other in plain),
            "on and off in one set": len({m.inside is Inside.NOTHING for m in (mark, *plain)}) == 2,
            **setting(page),
        }
        despite = {
            "holds a picture": inside is Inside.OTHER,
            "crossed": inside is Inside.CROSS,
            "filled": inside is Inside.FILL,
            "a dash": inside is Inside.DASH,
            "a lone circle": is_radio and not plain,
            "a diamond": mark.shape is Shape.DIAMOND,
            "all of the set are on": bool(plain) and all(m.inside is not Inside.NOTHING for m in (mark, *plain)),
            "tiny": ramp(box.height / page.em, 0.9, 0.6) * (not is_bevelled),  # as a bullet is
            "large": ramp(box.height / page.em, 1.6, 2.3),
            "oblong": ramp((box.longer - 1) / box.shorter, 1, 1.2),
            "coloured, though empty": inside is Inside.NOTHING and probes.chroma(mark.colour) > probes.TINTED,
            "each of the set has its own colour": ramp(_colours(alike), 1, 3),
            "a track runs into it": _is_on_a_track(page, box),
            "within a larger icon": not title
            and any(
                face.inner.aspect < SQUARISH.high and not face.texts and face.inner.area > 4 * box.area
                for face in faces
            ),
            "one icon of a list": title is not None and _among_icons(page, title),
            "within a line of text": bool(page.text_beside(box, -1 / 2)) and not alike,
            "in the middle of a face": max(
                (face.centred * (not face.stacked) for face in faces if not (title and is_hover(face))), default=0
            ),
        }
        role, ink = Role.RADIO_BUTTON if is_radio else Role.CHECK_BOX, [box, *([title.box] if title else [])]
        node = Node(role, toggle_area(page, box, title.box if title else None), value=int(_is_set(mark, alike)))
        yield Claim(node, because, despite, Box.around(ink))


def _colours(marks: list[Mark]) -> int:
    """How many there are, not counting the shades of one."""
    colours: list[Colour] = []
    for colour in (mark.colour for mark in marks if probes.chroma(mark.colour) > probes.TINTED):
        colours += [colour] * all(probes.difference(colour, other) > FILLED for other in colours)
    return len(colours)


def _is_on_a_track(page: Page, mark: Box) -> bool:
    """As a slider's knob is: level with its middle, the ground beside it is unlike that at its top and foot."""
    for x in (mark.left - SEAM * page.point, mark.right + SEAM * page.point):
        for at in (x, x + page.em * (1 if x > mark.left else -1), x + 2 * page.em * (1 if x > mark.left else -1)):
            top, middle, foot = (probes.colour_at(page.screen, at, y) for y in (mark.top, mark.centre_y, mark.bottom))
            if probes.difference(top, foot) > probes.FAINT_EDGE or probes.difference(top, middle) < probes.TINTED:
                break
        else:
            return x < mark.left
    return False


def _is_set(mark: Mark, alike: list[Mark]) -> bool:
    """A fill is only the theme's face where it is white, or where others of the set have a sign on the same one."""
    if mark.inside is not Inside.FILL:
        return mark.inside not in UNSET
    signed = (other for other in alike if other.inside not in (Inside.FILL, *UNSET))
    return min(mark.colour) < PAPER and not any(probes.difference(o.colour, mark.colour) < FILLED for o in signed)


def _among_icons(page: Page, title: Text) -> float:
    """The share of the other rows in its list that have an icon which is no mark."""
    others = [u for unit in page.unit_grid.centred_in(title.box) for u in page.column_of[unit] if u is not unit]
    return sum(bool(unit.icon) and not unit.has_mark for unit in others) / max(len(others), 2)


def _is_bevelled(page: Page, mark: Box) -> bool:
    """Darker than its ground along the top and lighter along the foot, or the reverse."""
    _, top, _, bottom = probes.sides_of(page.screen, mark.grown(-page.point))
    ground = probes.brightness(probes.ground(page.screen, mark, SEAM))
    return any(
        a.darkest < ground - BEVEL and b.lightest > ground + BEVEL / 2 and b.darkest >= min(a.darkest + BEVEL, b.inside)
        for a, b in ((top, bottom), (bottom, top))
    )


def _is_cell(page: Page, text: Text) -> bool:
    """The first of a row that the mark selects, and no title."""
    units = (unit for unit in page.unit_grid.touching(text.box) if unit.text is text)
    cells = (unit for unit in units if in_a_table(page, unit) > 1 / 2)
    return any(
        _is_plain(unit.after) and (page.style.is_page or _is_plain(unit.after and unit.after.after)) for unit in cells
    )


def _is_plain(unit: Unit | None) -> bool:
    return unit is not None and not unit.has_mark and not unit.face


def _alike(page: Page, mark: Mark) -> list[Mark]:
    box, (across, down) = mark.box, (reach * page.em for reach in COMPANY)
    near = dict.fromkeys(
        [*page.mark_grid.touching(box.grown(0, down)), *page.mark_grid.touching(box.grown(across, down))[:MAX_COMPANY]]
    )
    return [
        other
        for other in near
        if other.shape is mark.shape
        and abs(other.box.height - box.height) <= SAME_SIZE * box.height
        and not other.box.overlap(box)
    ]


RULES = (toggles,)
