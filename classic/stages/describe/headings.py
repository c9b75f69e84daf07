"""Mark headings, and name a container after the heading that opens it, or that stands just over it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from statistics import median

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import HEADING, Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.describe.labels import COLONS
from classic.stages.describe.rewrite import rewritten
from classic.stages.layout.probes import stroke_width

HEADED = frozenset({Role.GROUP, Role.LIST, Role.TABLE, Role.OUTLINE, Role.SHEET, Role.SCROLL_AREA})
MAX_HEADING_LENGTH = 60  # characters
HEAVIER = 1.17  # stroke width over that of the screen's body text: bold, or larger
LARGE, BOLD = 1.35, 1.3  # of the body text's height and stroke, for a heading that nothing else gives away
HEADS_WITHIN = 4  # text heights to what follows it
MAX_GAP = 2.2  # text heights between a heading and what it heads
INDENT = (0.6, 3.5)  # text heights by which a plain heading's members are set in
BODY_SAMPLES = 9  # texts; enough to tell the usual weight


def headings(scene: Scene, root: Node) -> Node:
    of_controls = {node.labelled_by for node in root.walk() if node.role != Role.IMAGE}
    labels = {node.labelled_by for node in root.walk()}

    @cache
    def body_stroke() -> float:
        texts = scene.texts[:: max(len(scene.texts) // BODY_SAMPLES, 1)]
        return median([stroke_width(scene.screen, text.box) for text in texts] or [0])

    def heads(text: Node, members: list[Node]) -> bool:
        if text.role != Role.STATIC_TEXT or text.box in labels or not _reads_as_heading(text.text or ""):
            return False
        body, em = Box.around(member.box for member in members), scene.text_height
        if not (text.box.centre_y < body.top <= text.box.bottom + MAX_GAP * em and text.box.overlap_x(body) > 0):
            return False
        set_in = INDENT[0] <= (body.left - text.box.left) / em <= INDENT[1]
        return (
            set_in
            or (text.text or "").endswith(COLONS)
            or stroke_width(scene.screen, text.box) > HEAVIER * body_stroke()
        )

    changes: dict[int, dict[str, object]] = {}
    for parent in root.walk():
        for before, node in zip((None, *parent.children), parent.children, strict=False):
            if node.role not in HEADED or node.name or len(node.children) < 2:
                continue
            first, *rest = node.children
            heading = first if heads(first, rest) else before if before and heads(before, [node]) else None
            if heading:
                labels.add(heading.box)
                changes[id(node)] = {"name": (heading.text or "").rstrip("".join(COLONS) + " ")}
    leaves = Grid(root.leaves())
    in_rows = {
        id(leaf)
        for node in root.walk()
        if node.role in (Role.ROW, Role.TOOLBAR) and len(node.leaves()) > 1
        for leaf in node.leaves()
    }
    for text in leaves.touching(root.box):
        is_free = text.role == Role.STATIC_TEXT and id(text) not in in_rows and text.box not in of_controls
        if is_free and _reads_as_heading(text.text or "") and _stands_out(scene, text, leaves, body_stroke):
            changes[id(text)] = {"subrole": HEADING}
    return rewritten(root, changes)


def _stands_out(scene: Scene, text: Node, leaves: Grid[Node], body_stroke: Callable[[], float]) -> bool:
    """Large or bold, with nothing close beside it and something under it."""
    em, lines = scene.text_height, scene.text_grid.centred_in(text.box)
    beside = (node for node in leaves.touching(text.box.grown(em, -text.box.height / 3)) if node.role != Role.IMAGE)
    under = leaves.touching(text.box.below(HEADS_WITHIN * max(em, text.box.height)).grown(HEADS_WITHIN * em, 0))
    if not lines or not under or any(node is not text for node in beside) or (text.text or "").endswith(COLONS):
        return False
    return lines[0].box.height >= LARGE * em or stroke_width(scene.screen, lines[0].box) > BOLD * body_stroke()


def _reads_as_heading(text: str) -> bool:
    return len(text) <= MAX_HEADING_LENGTH and any(map(str.isalpha, text)) and not text.endswith((".", ","))
