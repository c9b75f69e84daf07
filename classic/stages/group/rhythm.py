"""Containers found from repetition: icon grids and keypads."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import clusters, hull_of, lines_of
from classic.stages.group.arrangement import Arrangement, container

MIN_ROWS = 3  # two show no rhythm
MIN_KEYS, KEY_ASPECT, KEY_GAP = 8, 4, 0.6  # the gap in text heights
GRID_ICON = 2.2  # text heights
GRID_CAPTION_GAP = 2.0  # text heights


def icon_grids(layout: Arrangement) -> Iterator[Node]:
    """Large icons with their names centred underneath."""
    em, cells = layout.em, []
    icons = (node for node in layout.elements if node.role in (Role.IMAGE, Role.BUTTON) and not node.text)
    for icon in (node for node in icons if node.box.height >= GRID_ICON * em):
        texts = (n for n in layout.grid.touching(icon.box.below(GRID_CAPTION_GAP * em)) if n.role == Role.STATIC_TEXT)
        if names := [text for text in texts if abs(text.box.centre_x - icon.box.centre_x) < em / 2]:
            cells.append(container(Role.GROUP, (icon, *names)))
    for grid in clusters(cells, lambda cell: cell.box.grown(2 * cell.box.height), lambda a, b: True):
        whole = Node(Role.LIST, hull_of(grid), children=tuple(grid)) if len(grid) >= MIN_ROWS else None
        yield from [whole] if whole else grid


def keypads(layout: Arrangement) -> Iterator[Node]:
    """Buttons close-set in several rows. A wider gap parts one block of keys from the next."""
    keys = [n for n in layout.elements if n.role in (Role.BUTTON, Role.POP_UP_BUTTON) and n.box.aspect < KEY_ASPECT]
    for pad in clusters(keys, lambda key: key.box.grown(KEY_GAP * layout.em), lambda a, b: True):
        if len(pad) >= MIN_KEYS and len(lines_of(pad)) >= MIN_ROWS and (group := layout.area(Role.GROUP, hull_of(pad))):
            yield group


RULES = icon_grids, keypads
