"""Name the buttons and images that show a known glyph."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.describe.glyph import Glyph, glyph_in
from classic.stages.describe.meanings import Setting, interpret
from classic.stages.describe.rewrite import rewritten
from classic.stages.describe.shapes import bundled_index

SHOWS_GLYPH = frozenset({Role.BUTTON, Role.IMAGE, Role.DISCLOSURE_TRIANGLE, Role.POP_UP_BUTTON, Role.LINK})
SIGNS = frozenset({*"xX×+-–—<>«»?…", "...", ">>", "<<"})  # a reader takes these glyphs for text
MAX_GLYPH_SIDE = 72  # points; anything larger is a picture
MAX_ICONS = 400  # different glyphs on one screen; bounds the time
FRAGMENT = 0.2  # of its node's area
OVERHANG = 2  # points by which ink may pass the box of its node
GROUND = 1.5  # points of background to take in around a glyph


def icons(scene: Scene, root: Node) -> Node:
    leaves = root.leaves()
    placed = [(node, box) for node in leaves if (box := _glyph_box(scene, node))]
    found = shapes_at(scene, [box for _, box in placed])
    shapes = {id(node): shape for (node, _), shape in zip(placed, found, strict=True) if shape}
    doubted = [node for node, box in placed if id(node) not in shapes and _is_fragment(box, node, scene)]
    found = shapes_at(scene, [node.box.grown(-2 * GROUND * scene.screen.scale) for node in doubted])
    shapes |= {id(node): shape for node, shape in zip(doubted, found, strict=True) if shape}
    changes: dict[int, dict[str, object]] = {
        id(node): {"name": "search"} for node in leaves if node.subrole == "AXSearchField" and not node.name
    }
    grid = Grid(leaves if shapes else ())
    for node, box in placed:
        if id(node) in shapes and (meaning := interpret(Setting(scene, grid, shapes, node, box))):
            icon, name = meaning
            changes[id(node)] = {"icon": icon} | ({"name": name, "description": name} if _is_wordless(node) else {})
    return rewritten(root, changes)


def _is_wordless(node: Node) -> bool:
    return node.role in SHOWS_GLYPH and (node.text in SIGNS or not (node.text or node.name))


def _glyph_box(scene: Scene, node: Node) -> Box | None:
    """The node's box is a hit area; its ink is what the regions stage found in there."""
    is_wordless = _is_wordless(node)
    if not (is_wordless or (node.text and (node.role == Role.BUTTON or node.subrole == "AXTabButton"))):
        return None
    reach = node.box.grown(OVERHANG * scene.screen.scale)
    pieces = [piece.box for piece in scene.glyph_grid.centred_in(node.box) if reach.contains(piece.box)]
    texts = [text.box for text in scene.text_grid.centred_in(node.box) if reach.contains(text.box)]
    if is_wordless:
        box = Box.around(pieces + texts) if pieces or texts else node.box
    elif leading := [p for p in pieces if all(p.right <= text.left or p.bottom <= text.top for text in texts)]:
        box = Box.around(leading)  # what follows a title is an arrow or a tab's close button
    else:
        return None
    return box if max(box.width, box.height) <= MAX_GLYPH_SIDE * scene.screen.scale else None


def _is_fragment(glyph: Box, node: Node, scene: Scene) -> bool:
    """Of a faint glyph, the regions stage may find one edge alone."""
    fits = max(node.box.width, node.box.height) <= MAX_GLYPH_SIDE * scene.screen.scale
    return fits and _is_wordless(node) and glyph.area < FRAGMENT * node.box.area


def shapes_at(scene: Scene, boxes: Sequence[Box]) -> list[str]:
    """The shape in each box, or "". A list repeats its icons, so equal crops are matched once."""
    crops = [scene.screen.rgb[box.grown(GROUND * scene.screen.scale).slices] for box in boxes]
    keys = [(crop.shape, crop.tobytes()) for crop in crops]
    distinct = list(dict(zip(keys, crops, strict=True)).items())[:MAX_ICONS]
    glyphs: dict[object, Glyph] = {key: glyph for key, crop in distinct if (glyph := glyph_in(crop))}
    verdicts = dict(zip(glyphs, bundled_index().match(list(glyphs.values())), strict=True)) if glyphs else {}
    return [verdicts[key].shape if key in verdicts else "" for key in keys]
