"""One look, as locators need it: each node's role, and which windows belong together."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from classic.apps.desktop.stack import Kind, Listed, covers_of
from classic.apps.find.survey import Survey
from classic.apps.find.titles import is_icon
from classic.apps.watch.absence import View
from classic.capture import Capture
from classic.core.geometry import Box
from classic.core.modality import is_modal
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role
from classic.formats.aria import aria_role

TITLE_BAR = 48  # points
SAME_FRAME = 0.8  # IoU
FRAME_BUTTONS = frozenset({"close", "minimize", "maximize", "restore"})


class Page:
    def __init__(self, view: View, live: Capture | None = None) -> None:
        self.view, self.live, self.root = view, live, view.sight.root
        self.survey = Survey(self.root)
        self._listed: dict[int, Listed | None] = {}
        self.windows = [node for node in self.root.children if node.role == Role.WINDOW]

    def top(self, node: Node) -> Node:
        """The window or menu that the system would know it by; else the root."""
        top = (node, *self.survey.ancestors(node))[-2:][0]
        return top if top.role in (Role.WINDOW, Role.MENU) else self.root

    def listed(self, node: Node) -> Listed | None:
        top = self.top(node)
        if id(top) not in self._listed:
            self._listed[id(top)] = self._in_the_stack(top)
        return self._listed[id(top)]

    def _in_the_stack(self, top: Node) -> Listed | None:
        shown = (window for window in self.view.stack or () if window.is_shown and top is not self.root)
        alike = (w for w in shown if w.box.clipped(self.root.box).iou(top.box) > SAME_FRAME)
        return max(alike, key=lambda window: window.title == (top.name or ""), default=None)

    def role(self, node: Node) -> str:
        if self.is_dialog(node):
            return "dialog"
        holder = self.survey.ancestors(node)[:1]
        return aria_role(node, aria_role(holder[0]) if holder else "")

    def is_dialog(self, node: Node) -> bool:
        if node.role != Role.WINDOW or node is self.root or is_modal(node):
            return node.role == Role.SHEET or is_modal(node)
        if listed := self.listed(node):
            return listed.kind is Kind.DIALOG
        return any(self._lies_on(node, window) for window in self.windows)

    def inside(self, node: Node) -> Iterator[Node]:
        """What it holds. A window also holds its menus and dialogs; but, as in a browser, not its own frame."""
        for top in self.family(node) if node.role == Role.WINDOW and node is not self.root else [node]:
            yield from (inner for inner in top.walk() if inner is not node and id(inner) not in self.furniture)

    def family(self, window: Node) -> list[Node]:
        """With its dialogs, theirs, and their menus."""
        own = [window]
        for member in own:
            own += [o for o in self.windows if all(o is not known for known in own) and self._is_of(o, member)]
        has_focus = any(map(self.has_focus, own))
        for menu in (node for node in self.root.children if node.role == Role.MENU):
            listed = self.listed(menu)
            is_known = listed and (listed.owner or listed.process) and any(self._is_of(menu, one) for one in own)
            own += [menu] * bool(is_known or has_focus)
        return own

    def has_focus(self, node: Node) -> bool:
        top = self.top(node)
        if top.role == Role.MENU:
            return True  # an open menu takes the keys
        if self.view.stack is not None and top is not self.root:
            return bool((listed := self.listed(top)) and listed.is_active)
        return bool(top.extra.get("focused")) or not (self.windows or self.view.stack)

    def obstacle(self, node: Node, spot: Box) -> str | None:
        """What a click on that spot of it would meet instead."""
        own, top = self.listed(node), self.top(node)
        if own and self.view.stack:
            if cover := next((w for w in covers_of(own, self.view.stack) if w.box.contains(spot)), None):
                return f"it is covered by {quoted(cover.title) if cover.title else 'another window'}"
        elif top is not self.root:
            before = self.root.children[: next(n for n, child in enumerate(self.root.children) if child is top)]
            if any(other.box.contains(spot) for other in before):
                return "it is covered by another window"
        layers = (n for n in top.walk() if n.role in (Role.SHEET, Role.MENU) and n.box.contains(spot))
        if not node.children and any(all(inner is not node for inner in layer.walk()) for layer in layers):
            return "it is covered by a menu or a dialog"
        return "a modal dialog blocks it" if self.is_blocked(node) else None

    def is_blocked(self, node: Node) -> bool:
        own = self.listed(node)
        if own and self.view.stack and own.kind is not Kind.POPUP:
            before = self.view.stack[: self.view.stack.index(own)]
            if any(window.is_modal and window.is_shown and belongs(window, own) for window in before):
                return True
        return self.survey.is_blocked(node)

    @cached_property
    def furniture(self) -> dict[int, Node]:
        """What is on each window's title bar, but for an app's own controls; by `id()`."""
        return {id(leaf): leaf for window in self.windows for leaf in self._on_the_bar(window)}

    def _on_the_bar(self, window: Node) -> list[Node]:
        if (listed := self.listed(window)) and listed.title_bar:
            return [leaf for leaf in window.leaves() if leaf.box.centre_y < listed.box.top + listed.title_bar]
        bar = window.box._replace(bottom=window.box.top + round(TITLE_BAR * (self.root.scale or 1)))
        on_bar = [leaf for leaf in window.leaves() if bar.contains(leaf.box)]
        titles = [leaf for leaf in on_bar if leaf.role == Role.STATIC_TEXT and leaf.text == window.name]
        return [*titles[:1], *(leaf for leaf in on_bar if is_icon(leaf) and leaf.name in FRAME_BUTTONS)]

    def _is_of(self, node: Node, window: Node) -> bool:
        own, other = self.listed(node), self.listed(window)
        return belongs(own, other) if own and other else self._lies_on(node, window)

    def _lies_on(self, node: Node, window: Node) -> bool:
        """Where only pixels tell, a dialog is a window in front of a larger one, and on it."""
        order = [id(child) for child in self.root.children]
        is_over = window.box.holds_centre(node.box) and node.box.area < window.box.area
        return is_over and order.index(id(node)) < order.index(id(window))


def belongs(window: Listed, owner: Listed) -> bool:
    """Whether it is a dialog or a menu of the other. Toolkits often name a hidden window as the owner."""
    is_same_app = window.process is not None and window.process == owner.process and window.id != owner.id
    is_lesser = window.kind is Kind.POPUP or (window.kind is Kind.DIALOG and owner.kind is Kind.WINDOW)
    return window.owner == owner.id or (is_same_app and is_lesser)
