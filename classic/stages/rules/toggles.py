"""Check boxes and radio buttons, with their titles and values."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.direction import runs_leftwards
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Text
from classic.core.spatial import Grid
from classic.stages.rules.marks import find_marks, glued_marks
from classic.stages.rules.page import Page

# Lengths are in text heights.
TITLE_GAP, LABEL_GAP = 1.45, 3  # to a title on the right, and to a label on the left
MIN_ICON = 0.6  # anything narrower between a mark and its title is a scrap of the rim
COMPANY = (30, 4)  # across and down to the other marks of a set
ROW_HEIGHT = 1.6  # the hit area that GTK and Qt give a titled mark
PADDING = 2  # points
STRETCH = 0.06  # of a toggle's width, for each point of control_padding


def title_of(page: Page, mark: Box) -> Text | None:
    """On its right; but text that runs from right to left has its mark on the other side."""
    title = page.text_beside(mark, -TITLE_GAP)
    if title and runs_leftwards(title.content):
        between = page.glyphs(mark._replace(left=title.box.right, right=mark.left))
    else:
        title = page.text_beside(mark, TITLE_GAP)
        between = page.glyphs(mark._replace(left=mark.right, right=title.box.left)) if title else []
    return None if any(glyph.box.width > MIN_ICON * page.em for glyph in between) else title


def toggles(page: Page) -> Iterator[Node]:
    """A small square or circle, empty or with a tick or dot, and the title to its right."""
    marks = find_marks(page)
    grid, placed = Grid(marks.values()), []
    for glyph, mark in sorted(marks.items(), key=lambda pair: pair[1].box):
        title = title_of(page, mark.box)
        near = grid.touching(mark.box.grown(*(reach * page.em for reach in COMPANY)))
        alike = [other for other in near if other is not mark and other.round == mark.round]
        is_radio = mark.round and not any(other.ticked for other in (mark, *alike))
        # A lone circle is an icon or a letter, and a lone empty square needs words beside it.
        credible = alike or (not is_radio and (title or mark.value or page.text_beside(mark.box, -LABEL_GAP)))
        if credible and page.is_free(glyph):
            role = Role.RADIO_BUTTON if is_radio else Role.CHECK_BOX
            yield Node(role, _hit_area(page, mark.box, title), value=mark.value, confidence=0.85 if title else 0.7)
            placed.append(mark._replace(round=is_radio))
    for text, mark in glued_marks(page, placed).items():
        role = Role.RADIO_BUTTON if mark.round else Role.CHECK_BOX
        yield Node(role, _hit_area(page, mark.box, text), value=mark.value, confidence=0.6)


def _hit_area(page: Page, mark: Box, title: Text | None) -> Box:
    """Outside macOS a toggle is padded, and most toolkits stretch it into the free space on its right."""
    box, padding = Box.around((mark, title.box)) if title else mark, round(PADDING * page.point)
    if page.is_mac or not title:
        return box.grown(padding / 2 if page.is_mac else padding)
    box = box.grown(padding, 0).at_least(0, ROW_HEIGHT * page.em)
    if title.box.left < mark.left:
        return box
    ahead = box._replace(left=box.right, right=box.right + round(box.width * STRETCH * page.params.control_padding))
    others = (piece.box for pieces in (page.texts(ahead), page.glyphs(ahead), page.bezels(ahead)) for piece in pieces)
    limit = min([ahead.right, page.walls.left_and_right(box)[1], *(o.left for o in others if o.left >= box.right)])
    return box._replace(right=max(box.right, limit - padding))
