"""One layer from frame to frame: its tree with lasting refs, and without what must not be spoken."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from classic.apps.bridge.view import Layer
from classic.apps.watch.changes import CARET, REPAINTED, Change, changes_between
from classic.apps.watch.matching import twins_of
from classic.capture import Capture
from classic.core.frames import Frame
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import SECURE, TOGGLES, Role
from classic.core.screen import Pixels
from classic.engine import Engine, trace
from classic.engine.pipeline import Trace

WINDOW_BUTTONS = "AXCloseButton", "AXMinimizeButton", "AXZoomButton"
AROUND = 2  # of a toggle's heights: the context in which it is read alone
SAME_PLACE = 0.5  # IoU
CARET_ASPECT = 4  # times as high as it is wide, at least
ROW_MARGIN = 0.8  # of an item's height, by which its highlight may stand out above and below its text
LIT = 6  # levels by which the ground of a menu's highlighted item differs from the others'


class LayerReader:
    def __init__(self, engine: Engine, refs: Iterator[str], is_popup: bool) -> None:
        self._engine, self._refs, self._is_popup = engine, refs, is_popup
        self.last: Layer | None = None
        self._found: Trace | None = None

    def is_current(self, live: Capture) -> bool:
        last = self.last
        return last is not None and last.live.area == live.area and looks_the_same(last.live.pixels, live.pixels)

    def read(self, layer: int, live: Capture, title: str = "", afresh: bool = False) -> list[Change]:
        """It becomes the `last`. Only what has changed is read, unless `afresh`."""
        if self._is_popup and self.last and (relit := _relit(self.last, live)):
            self.last = relit
            return []
        whole = Box(0, 0, *live.pixels.shape[1::-1])
        frames, earlier = [Frame(whole, is_popup=True)] if self._is_popup else None, self._found
        found = trace(self._engine, live.pixels, "the window", frames, None if afresh else earlier)
        root = _as_menu(found.root, live.pixels) if self._is_popup else _without_title_bar(found.root, title)
        before, self._found = self.last, found
        self.last = Layer(layer, live, self._with_refs(root, live.pixels))
        if not (before and earlier):
            return []
        return changes_between(before.root, self.last.root, (earlier.scene.screen, found.scene.screen))

    def toggled(self, node: Node, pixels: Pixels) -> Node | None:
        """The toggle in its new state, from its own surroundings alone, which is much faster than the whole window."""
        if node.role not in TOGGLES or not self.last or self.last.live.pixels.shape != pixels.shape:
            return None
        area = node.box.grown(AROUND * node.box.height).clipped(self.last.root.box)
        box = node.box.moved(-area.left, -area.top)
        leaves = trace(self._engine, np.ascontiguousarray(pixels[area.slices]), "the window", []).root.leaves()
        twin = next((n for n in leaves if n.role == node.role and n.box.iou(box) > SAME_PLACE), None)
        return replace(node, value=twin.value) if twin and twin.value not in (None, node.value) else None

    def _with_refs(self, root: Node, pixels: Pixels) -> Node:
        twins = twins_of(self.last.root, root) if self.last else {}
        before = self.last.live.pixels if self.last else None

        def visit(node: Node) -> Node:
            twin = twins.get(id(node))
            if twin and before is not None and not (node.children or twin.children or node is root):
                around = twin.box.grown(twin.box.height / 4).slices
                is_untouched = before.shape == pixels.shape and np.array_equal(before[around], pixels[around])
                if is_untouched and not (node.labelled_by or self._is_popup):
                    return twin  # a second opinion on the same pixels would be spoken as a change
            if SECURE in (node.subrole, twin and twin.subrole):
                node = replace(node, role=Role.TEXT_FIELD, subrole=SECURE, text=None, value=None)
                node = node if node.labelled_by or not twin else replace(node, name=twin.name)
            extra = {**node.extra, "ref": twin.ref if twin else next(self._refs)}
            return replace(node, extra=extra, children=tuple(map(visit, node.children)))

        return visit(root)


def looks_the_same(first: Pixels, second: Pixels) -> bool:
    """But for a caret's blink."""
    if first.shape != second.shape:
        return False
    if not cv2.norm(first, second, cv2.NORM_INF):
        return True
    _, _, width, height = cv2.boundingRect(
        (cv2.absdiff(first, second).reshape(len(first), -1) > REPAINTED).view(np.uint8)
    )
    columns = -(-width // first.shape[2])
    return not width or (columns <= 2 * CARET and height >= CARET_ASPECT * columns)


def _without_title_bar(root: Node, title: str) -> Node:
    """Where the system does not tell it from the content, its buttons do."""
    buttons = [leaf.box for leaf in root.leaves() if leaf.subrole in WINDOW_BUTTONS]
    bar = Box.around(buttons) if buttons else None
    if not bar or bar.top > 2 * bar.height:
        return root

    def kept(node: Node) -> Sequence[Node]:
        if not node.children:
            is_title = node.role == Role.STATIC_TEXT and node.text == title and node.box.overlap_y(bar) > 0
            return [] if is_title or node.box in buttons else [node]
        children = tuple(inner for child in node.children for inner in kept(child))
        return [replace(node, children=children)] if children or node is root else []

    return kept(root)[0]


def _as_menu(root: Node, pixels: Pixels) -> Node:
    """With its highlighted item `selected`: an open menu takes the keys itself, and the cursor must follow them."""
    items = root.leaves()
    grounds = [np.median(pixels[item.box.slices].reshape(-1, 3), axis=0) for item in items]
    usual = np.median(pixels.reshape(-1, 3), axis=0)
    apart = [float(np.abs(ground - usual).max()) for ground in grounds]
    lit = apart.index(max(apart)) if items and max(apart) >= LIT + median([*apart, 0]) else None
    marked = (replace(item, selected=True if place == lit else None) for place, item in enumerate(items))
    return replace(root, role=Role.MENU, name=None, children=tuple(marked))


def _relit(menu: Layer, live: Capture) -> Layer | None:
    """The same items, if only the highlight has moved."""
    if menu.live.area != live.area:
        return None
    root, moved = _as_menu(menu.root, live.pixels), (menu.live.pixels != live.pixels).any((1, 2))
    lit = [item.box for item in (*menu.root.children, *root.children) if item.selected]
    for box in lit:
        moved[box.grown(box.height * ROW_MARGIN).slices[0]] = False
    return Layer(menu.id, live, root) if lit and not moved.any() else None
