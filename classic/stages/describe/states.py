"""States that the pixels show: which rows are selected, and which control has the focus."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, INTERACTIVE, TOGGLES, Role
from classic.core.scene import Colour, Scene
from classic.core.spatial import Grid
from classic.stages.describe.rewrite import rewritten
from classic.stages.layout import probes
from classic.stages.layout.list_boxes import SELECTION, SELECTION_TINT, list_boxes_of, plain_ground
from classic.stages.layout.pieces import SEAM

CARET_HEIGHT = 1.04  # of the text's, from ascender to descender: no letter is as high
CARET_WIDTH = 2  # points
END_BUTTON = 2.2  # text heights
MIN_INDENT = 0.5  # text heights
INK = 60  # grey levels
RING_SPOTS = 0.3, 0.7  # along a side; the corners may be round


def rows(scene: Scene, root: Node) -> Node:
    """Each row of a list, outline or table is named by its text, and is selected if its ground stands out."""
    changes: dict[int, dict[str, Any]] = {}
    listed = Grid([row for found in list_boxes_of(scene) for row in found.rows])
    for parent in root.walk():
        own = [node for node in parent.children if node.role == Role.ROW]
        grounds = [_ground(scene, row) for row in own]
        counts = Counter(grounds)
        usual = plain_ground(grounds) if own else (0, 0, 0)
        for row, ground in zip(own, grounds, strict=True):
            is_tinted = probes.chroma(ground) - probes.chroma(usual) >= SELECTION_TINT
            is_alone = counts[ground] == 1 and probes.difference(ground, usual) >= SELECTION
            banded = [line.is_selected for line in listed.centred_in(row.box)]
            is_selected = any(banded) if banded else is_tinted or is_alone
            changes[id(row)] = {"selected": is_selected, "extra": {**row.extra, "selectable": True}}
        for row, level in zip(own, _levels(own, scene.text_height), strict=True):
            changes[id(row)]["name"] = row.name or ", ".join(leaf.text for leaf in row.leaves() if leaf.text) or None
            changes[id(row)]["extra"] |= {"level": level} if parent.role == Role.OUTLINE else {}
    for node in root.walk():
        if node.role == Role.DISCLOSURE_TRIANGLE and node.value is not None:
            changes[id(node)] = {"extra": {**node.extra, "expanded": node.value == 1}}
    return rewritten(root, changes)


def _levels(rows: Sequence[Node], em: float) -> Iterator[int]:
    """From 1. A row is under the nearest one before it that starts further left."""
    starts: list[int] = []
    for row in rows:
        # A row with nothing under it has no triangle.
        left = min((leaf.box for leaf in row.leaves() if leaf.role != Role.DISCLOSURE_TRIANGLE), default=row.box).left
        starts = [*(start for start in starts if start < left - MIN_INDENT * em), left]
        yield len(starts)


def _ground(scene: Scene, row: Node) -> Colour:
    title = next((leaf for leaf in row.leaves() if leaf.text), row)
    texts = scene.text_grid.centred_in(title.box)
    return probes.ground(scene.screen, texts[0].box if texts else title.box, 1)


def focus(scene: Scene, root: Node) -> Node:
    """The one control that has a ring of dots, a caret, a frame around its title, or a coloured ring."""
    controls = [
        leaf for leaf in root.leaves() if leaf.role in INTERACTIVE - {Role.SCROLL_BAR, Role.MENU_ITEM, Role.LINK}
    ]
    framed = [node for node in controls if node.role in INPUTS or node.role in (Role.POP_UP_BUTTON, Role.BUTTON)]
    for candidates, holds in (
        (controls, _has_dots),
        ([node for node in controls if node.role in INPUTS or node.role == Role.POP_UP_BUTTON], _has_caret),
        ([node for node in controls if node.role in (*TOGGLES, Role.BUTTON) and node.text], _has_outlined_title),
        ([node for node in framed if node.role in INPUTS or node.text], _has_ring),
    ):
        found = [node for node in candidates if holds(scene, node.box)]
        if len(found) == 1:
            return rewritten(root, {id(found[0]): {"extra": {**found[0].extra, "focused": True}}})
    return root


def _has_caret(scene: Scene, box: Box) -> bool:
    """An upright stroke that is higher than any letter, and stands clear of the frame."""
    point, inner = scene.screen.scale, box.grown(-scene.screen.scale)
    texts = scene.text_grid.centred_in(box)
    height = round(CARET_HEIGHT * max([scene.text_height, *(text.box.height for text in texts[:1])]))
    if texts:  # the rest of a large area is not worth the time
        inner = Box.around([text.box for text in texts]).grown(scene.text_height, 2 * scene.text_height).clipped(inner)
    else:
        inner = Box.from_xywh(inner.left, inner.top, 4 * height, 4 * height).clipped(inner)
    if inner.height < height or inner.width <= 0:
        return False
    grey = scene.screen.grey[inner.slices]
    ink = np.abs(grey.astype(np.int16) - int(np.median(grey[::2, ::2]))) > INK
    strokes = cv2.erode(ink.view(np.uint8), np.ones((height, 1), np.uint8), borderValue=0).max(0) > 0
    # A border, or the side of a button at the end, runs from the top to the foot.
    x = np.arange(inner.left, inner.right)
    is_side = ink[1] & ink[-2] & ((x < box.left + SEAM * point) | (x > box.right - END_BUTTON * scene.text_height))
    return 0 < int((strokes & ~is_side).sum()) <= CARET_WIDTH * point


def _has_outlined_title(scene: Scene, box: Box) -> bool:
    """A thin frame that hugs the title, well inside the control."""
    reach, inner = SEAM * scene.screen.scale, box.grown(-SEAM * scene.screen.scale, 1)
    titles = [text.box for text in scene.text_grid.centred_in(box)]
    return len(titles) == 1 and any(
        inner.left < line.left
        and line.aspect > 1
        and line.bottom <= titles[0].top + 1
        and max(abs(line.left - titles[0].left), abs(line.right - titles[0].right)) <= reach + 1
        for (line,) in scene.regions.separator_grid.touching(titles[0].grown(0, 2 * reach))
    )


def _has_dots(scene: Scene, box: Box) -> bool:
    return any(box.holds_centre(ring) for ring in scene.screen.rings)


def _has_ring(scene: Scene, box: Box) -> bool:
    screen, reach = scene.screen, round(SEAM * scene.screen.scale)
    inside = probes.colour_at(screen, box.right - 2 * reach, box.top + 2 * reach)
    if probes.chroma(inside) > probes.TINTED:
        return False
    crossings = (
        Box.from_xywh(box.left + share * box.width, y - reach, 1, 2 * reach).clipped(screen.window)
        for share in RING_SPOTS
        for y in (box.top, box.bottom)
    )
    return all(
        crossing.area and int(np.ptp(screen.rgb[crossing.slices], axis=2).max()) > probes.VIVID
        for crossing in crossings
    )
