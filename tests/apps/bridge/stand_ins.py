"""A system with no screen reader, screen or pointer. AccessKit's nodes are real."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import numpy as np

from classic import Box, Node
from classic.apps.bridge.keys import _chord, read_keys
from classic.apps.bridge.session import Session
from classic.apps.bridge.view import Layer, View
from classic.apps.desktop.stack import Listed
from classic.apps.watch.changes import changes_between
from classic.capture import Capture

AREA = Box(100, 50, 500, 350)
WINDOW = Listed(7, AREA, "Shop", is_active=True)


def leaf(role, row, text=None, left=10, **fields):
    return Node(role, Box(left, 30 * row, left + 80, 30 * row + 20), **{"name": text, "text": text, **fields})


def holder(role, *children, **fields):
    return Node(role, Box.around(child.box for child in children), children=children, **fields)


def layer_of(*children, number=WINDOW.id, role="AXWindow"):
    """Refs go by place in the tree."""
    refs = count(100 * number)

    def visit(node):
        return replace(node, extra={**node.extra, "ref": f"e{next(refs)}"}, children=tuple(map(visit, node.children)))

    root = visit(Node(role, Box(0, 0, 400, 300), children=children))
    return Layer(number, Capture(np.zeros((300, 400, 3), np.uint8), AREA), root)


class Bridge:
    has_live_regions, shares_keys = False, True

    def __init__(self, *children, **options):
        self.updates, self.clicked, self.held, self.adapters, self.failure, self.view = [], [], None, 0, None, None
        hands = SimpleNamespace(click=lambda view, node: self.clicked.append(node.name))
        self.session = Session(self, SimpleNamespace(hurry=lambda *_, **__: None), hands, read_keys(), **options)
        self.show(*children)

    def show(self, *children, menu=None, **fields):
        layers = (layer_of(*children), *([layer_of(*menu, number=8, role="AXMenu")] if menu else []))
        changes = changes_between(self.view.layers[0].root, layers[0].root) if self.view else ()
        self.view = View(WINDOW, layers, tuple(changes), **fields)
        return self._after(self.view)

    def key(self, *chords):
        return [self._after(_chord(chord, "the test")) for chord in chords][-1]

    def _after(self, event):
        """What is new to a screen reader, of the focused node's name and description."""
        publisher = self.session._publisher
        self.session.handle(event)
        item = publisher._sent[publisher._focus].properties
        now = publisher._focus, item.get("description", "")
        was, self._told = getattr(self, "_told", (None, "")), now
        name = item.get("label") or item.get("value") if now[0] != was[0] else None
        return " ".join(filter(None, (name, now[1] if now != was else None))).strip()

    @property
    def items(self):
        return self.session._publisher._sent

    def adapter(self, on_activation, on_action):
        self.adapters += 1
        return self

    def update(self, update, is_whole):
        if self.failure:
            failure, self.failure = self.failure, None
            raise failure
        self.updates.append(dict(update.nodes))
        return True

    def set_area(self, area):
        self.area = area

    def set_active(self, is_active):
        self.is_active = is_active

    def hold(self, window, chords, leads=False):
        self.held = None if chords is None else set(map(str, chords))
