"""Tie each control to the text that labels it: the likeliest pairs first, and then those that share one."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.direction import runs_leftwards
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, SECURE, TOGGLES, Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.describe.rewrite import rewritten
from classic.stages.layout.wording import SECRETS, first_word
from classic.stages.text.alphabet import UNREAD

# Lengths are in text heights. A pair's cost is in the same unit: about how far apart the two seem.
LEFT_REACH = 45  # a switch at the end of a wide row
LEFT_RATE = 0.08  # forms align their controls, so distance along a row says little
# A label above costs more than one on the left, and starts near its control's edge.
ABOVE_REACH, ABOVE_COST, EDGE_SLACK = 2.0, 1.6, 1.5
RIGHT_REACH, BELOW_REACH = 1.6, 1.0  # a title or caption hugs its mark or icon
FORM_REACH = 12  # to a label on the right, in a language that runs from right to left
RIGHT_COST, MAX_UNIT = 1.5, 3  # and characters: "px" is no label
LAST_RESORT = 5  # the cost of a lone title on the right, as Dear ImGui has it
SHARED_REACH = 6  # between two controls of one row
FAR_TOGGLE = 1.2  # a mark's own title is on its right, if it has one
COLON_BONUS = 1.5  # a colon says that a text is a label
WALL_HEIGHT = 4  # times the control's own; a shorter upright edge is a border and not a pane's wall
MAX_LABEL_LENGTH = 90  # characters; more is a sentence that explains
MAX_ICON_SIDE = 6  # a photo is not named by the text beside it
TALL_CONTROL = 4  # from here on a label stands by its first line, not its middle
UNSURE = 0.7  # the confidence under which a link or a flat button may be a label
WELL_ASPECT = 1.4  # a squarer button shows an icon
ROW_BAND = 0.45  # each way from a line's middle, which stops short of the next row

COLONS = (":", "：")
UNTITLED = INPUTS | {Role.POP_UP_BUTTON, Role.SLIDER, Role.PROGRESS_INDICATOR}

Pairs = Iterator[tuple[float, Node]]


def labels(scene: Scene, root: Node) -> Node:
    leaves = root.leaves()
    grid = Grid(leaves)
    pairs = [
        (cost + LAST_RESORT * (text.role != Role.STATIC_TEXT), order, control, text)
        for order, control in enumerate(leaves)
        if control.role != Role.STATIC_TEXT and control.labelled_by is None
        for cost, text in _candidates(scene, grid, control)
        if _could_label(text) or (control.role in UNTITLED and _may_be_plain(text))
    ]
    chosen: dict[int, Node] = {}
    used: set[int] = set()
    for _, _, control, text in sorted(pairs, key=lambda pair: pair[:2]):
        if id(control) not in chosen and id(text) not in used:
            used.add(id(text))
            chosen[id(control)] = text
    for control in sorted((leaf for leaf in leaves if _needs_label(leaf)), key=lambda leaf: leaf.box):
        if id(control) not in chosen and (shared := _shared(scene, grid, control, chosen)):
            chosen[id(control)] = shared
    return rewritten(root, {id(leaf): _labelled(leaf, chosen[id(leaf)]) for leaf in leaves if id(leaf) in chosen})


def _needs_label(control: Node) -> bool:
    return control.labelled_by is None and (control.role in UNTITLED or (control.role in TOGGLES and not control.text))


def _shared(scene: Scene, grid: Grid[Node], control: Node, chosen: dict[int, Node]) -> Node | None:
    """Size:  [ 640 ] [ 480 ]       the second control has the label of the first"""
    em, box = scene.text_height, control.box
    line = _line_of(box, em)
    left = grid.touching(line._replace(left=box.left - round(SHARED_REACH * em), right=box.left + 1))
    before = max((n for n in left if n.box.centre_x < box.left), key=lambda node: node.box.right, default=None)
    if before and _needs_label(before) and (text := chosen.get(id(before))) and text.box.overlap_y(line) > 0:
        return text
    right = grid.touching(line._replace(left=box.right - 1, right=box.right + round(SHARED_REACH * em)))
    after = min((n for n in right if n.box.centre_x > box.right), key=lambda node: node.box.left, default=None)
    text = chosen.get(id(after)) if after and _needs_label(after) else None
    return text if text and text.box.left > box.right and text.box.overlap_y(line) > 0 else None


def _labelled(control: Node, text: Node) -> dict[str, object]:
    fields: dict[str, object] = {"labelled_by": text.box}
    if text.text and (control.role in UNTITLED or not control.text):
        fields["name"] = text.text.rstrip("".join(COLONS) + " *")
        if control.role == Role.TEXT_FIELD and not control.text and first_word(text.text).strip(":") in SECRETS:
            fields["subrole"] = SECURE
        if control.role == Role.POP_UP_BUTTON and control.value is None:
            fields["value"] = control.text
    return fields


def _could_label(node: Node) -> bool:
    """A number beside a slider is its value."""
    if node.role != Role.STATIC_TEXT:
        return False
    return not node.text or (len(node.text) <= MAX_LABEL_LENGTH and any(c.isalpha() or c == UNREAD for c in node.text))


def _may_be_plain(node: Node) -> bool:
    """A coloured or bold label passes for a link, but seldom surely."""
    is_weak = node.role in (Role.LINK, Role.BUTTON) and node.confidence < UNSURE and node.rule != "buttons"
    return is_weak and any(map(str.isalpha, node.text or ""))


def _is_blank(scene: Scene, control: Node) -> bool:
    """As a colour well is."""
    inner = control.box.grown(-control.box.shorter / 4)
    return not control.text and not any(inner.contains(box) for (box,) in scene.glyph_grid.touching(inner))


def _candidates(scene: Scene, grid: Grid[Node], control: Node) -> Pairs:
    is_bare_mark = (control.role in TOGGLES and not control.text) or control.subrole == "AXColorWell"
    if control.role in UNTITLED or is_bare_mark:
        for cost, text in _on_left(scene, grid, control):
            yield cost + FAR_TOGGLE * is_bare_mark - COLON_BONUS * _has_colon(text), text
        yield from (pair for pair in _on_right(scene, grid, control, FORM_REACH) if runs_leftwards(pair[1].text))
        yield from _on_right(scene, grid, control) if is_bare_mark else _above(scene, grid, control)
        yield from () if is_bare_mark else _in_a_column_on_right(scene, grid, control)
    elif control.role == Role.BUTTON and not control.icon:
        is_well = control.box.aspect > WELL_ASPECT and _is_blank(scene, control)
        yield from ((cost, text) for cost, text in _on_left(scene, grid, control) if is_well or _has_colon(text))
    is_icon = not control.text and max(control.box.width, control.box.height) <= MAX_ICON_SIDE * scene.text_height
    if is_icon and control.role in (Role.IMAGE, Role.BUTTON) and not control.subrole:
        yield from _below(scene, grid, control)
        if control.role == Role.IMAGE or not control.name:  # the title beside a back arrow is not the arrow's
            yield from _on_right(scene, grid, control)


def _has_colon(text: Node) -> bool:
    return (text.text or "").endswith(COLONS)


def _line_of(box: Box, em: float) -> Box:
    """The band that a label in the same row crosses; beside a tall area, its first line."""
    middle = box.centre_y if box.height < TALL_CONTROL * em else box.top + em
    return Box.from_xyxy(box.left, middle - ROW_BAND * em, box.right, middle + ROW_BAND * em)


def _on_left(scene: Scene, grid: Grid[Node], control: Node) -> Pairs:
    """Label:  ......  [ control ]"""
    em, box = scene.text_height, control.box
    line = _line_of(box, em)._replace(bottom=max(_line_of(box, em).bottom, round(box.centre_y)))
    row = grid.touching(line._replace(left=max(box.left - round(LEFT_REACH * em), 0), right=box.left + 1))
    before = [node for node in row if node.box.centre_x < box.left and node.role != Role.IMAGE]
    if not before:
        return
    # Of a title and its smaller second line, both level with the control, the title.
    nearest = max(before, key=lambda node: node.box.right)
    text = min((n for n in before if n.box.overlap_x(nearest.box) > 0), key=lambda node: node.box.top, default=nearest)
    between = line._replace(left=text.box.right, right=box.left - round(em / 2))
    walls = scene.regions.separator_grid.touching(between) if between.width > 0 else []
    if not any(wall.box.height > WALL_HEIGHT * max(box.height, em) for wall in walls):
        yield (
            (LEFT_RATE * max(box.left - text.box.right, 0) + max(-text.box.overlap_y(line.grown(0, -em / 3)), 0)) / em,
            text,
        )


def _on_right(scene: Scene, grid: Grid[Node], control: Node, reach: float = RIGHT_REACH) -> Pairs:
    """[x] Label"""
    em, box = scene.text_height, control.box
    area = _line_of(box, em)._replace(left=box.right - 1, right=box.right + round(reach * em))
    after = [node for node in grid.touching(area) if node.box.left > box.centre_x]
    if control.role in TOGGLES and len(after) == 1 and after[0].role == Role.IMAGE:  # an icon leads the title
        yield from _on_right(scene, grid, after[0])
        return
    if text := min(after, key=lambda node: (node.box.left // em, node.box.top), default=None):
        yield max(text.box.left - box.right, 0) / em / 2 * RIGHT_REACH / reach, text


def _in_a_column_on_right(scene: Scene, grid: Grid[Node], control: Node) -> Pairs:
    """[ control ] Label       on this row and the next; alone, it is more often a unit or a hint"""
    near = grid.touching(control.box.grown(0, ABOVE_REACH * control.box.height))
    others = (n for n in near if n is not control and n.role in UNTITLED and n.box.overlap_y(control.box) <= 0)
    for _, text in _on_right(scene, grid, control):
        beside = (label for other in others for _, label in _on_right(scene, grid, other))
        if len(text.text or "") > MAX_UNIT and any(abs(b.box.left - text.box.left) < scene.text_height for b in beside):
            yield RIGHT_COST, text
        elif len(text.text or "") > MAX_UNIT and (text.text or "")[0].isupper() and not _has_colon(text):
            yield LAST_RESORT, text


def _above(scene: Scene, grid: Grid[Node], control: Node) -> Pairs:
    """A label over its control starts where the control starts, or shares its centre."""
    em, box = scene.text_height, control.box
    over = grid.touching(box._replace(top=box.top - round(ABOVE_REACH * em), bottom=box.top + 1))
    for text in over:
        offset = min(abs(text.box.left - box.left) / 2, abs(text.box.centre_x - box.centre_x)) / em
        covered = any(
            other.box.top > text.box.centre_y and other.box.overlap_x(text.box) > 0
            for other in over
            if other is not control
        )
        if text.box.centre_y < box.top and offset <= EDGE_SLACK and not covered:
            yield (
                ABOVE_COST + offset + max(box.top - text.box.bottom, 0) / em - COLON_BONUS * _has_colon(text) / 2,
                text,
            )


def _below(scene: Scene, grid: Grid[Node], control: Node) -> Pairs:
    """A caption is centred under its icon."""
    em, box = scene.text_height, control.box
    for text in grid.touching(box._replace(top=box.bottom - 1, bottom=box.bottom + round(BELOW_REACH * em))):
        if text.box.centre_y > box.bottom and abs(text.box.centre_x - box.centre_x) <= em / 2:
            yield max(text.box.top - box.bottom, 0) / em, text
