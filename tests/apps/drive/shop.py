"""An app that is only a tree, with hands that work it. Its pixels change wherever its nodes do."""

import zlib

import numpy as np

from classic import Box, Desktop, Node
from classic.apps.desktop.stack import Kind, Listed
from classic.apps.drive.page import Page
from classic.apps.drive.sources import Glance, Source
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight
from classic.capture import Capture
from classic.core.node import headline
from classic.stages.tree import numbered

SCREEN, MAIN, ASK = Box(0, 0, 800, 600), Box(20, 20, 720, 520), Box(200, 300, 500, 420)


def leaf(role, name, x, y, width=80, **more):
    return Node(role, Box.from_xywh(x, y, width, 20), name, **{"text": name} | more)


def holder(role, *children, **more):
    return Node(role, Box.around(child.box for child in children), children=children, **more)


class Shop(Source):
    is_live = True

    def __init__(self):
        super().__init__(None)
        self.email, self.newsletter, self.country, self.selected = "old@example.org", 1, "Austria", False
        self.orders = {"Acme": "1,250.00", "Hooli": "560.00", "Globex": "75.50"}
        self.asking, self.menu, self.others, self.is_active, self.is_deaf = None, None, [], True, False
        self.pointer, self.clicked, self.keys, self.after_reading = (400, 590), [], [], lambda: None

    def desktop(self, **options):
        desktop = Desktop(hands=self, **{"timeout": 300} | options)
        desktop._driver.source = self
        return desktop

    def tree(self):
        def row(y, name):
            cells = leaf("AXStaticText", name, 300, y), leaf("AXStaticText", self.orders[name], 420, y, 50)
            return holder("AXRow", *(holder("AXCell", c) for c in (*cells, leaf("AXButton", "Delete", 560, y))))

        label = leaf("AXStaticText", "Email", 40, 100)
        headers = holder(
            "AXGroup", leaf("AXStaticText", "Customer", 300, 100), leaf("AXStaticText", "Amount", 400, 100)
        )
        main = (
            leaf("AXStaticText", "Shop", 300, 22),
            leaf("AXButton", "close", 690, 22, 20, text=None, icon="ICON_X:CLOSE"),
            holder("AXMenuBar", leaf("AXMenuItem", "File", 30, 70)),
            label,
            leaf("AXTextField", "Email", 130, 100, 150, text=self.email, value=self.email, labelled_by=label.box),
            leaf("AXCheckBox", "Send newsletter", 40, 140, value=self.newsletter, confidence=0.6),
            leaf("AXPopUpButton", "Country", 40, 180, text=self.country, value=self.country),
            leaf("AXButton", "Don't save", 40, 460, confidence=0.6),
            leaf("AXButton", "Export", 140, 460, enabled=False),
            holder("AXTable", headers, *(row(130 + 30 * n, name) for n, name in enumerate(self.orders))),
        )
        tops = [Node("AXWindow", MAIN, "Shop", children=main)]
        if self.asking:
            buttons = leaf("AXButton", "Cancel", 220, 380), leaf("AXButton", "Delete", 400, 380)
            tops.insert(0, Node("AXWindow", ASK, "Sure?", children=buttons))
        if self.menu:
            tops.insert(
                0, holder("AXMenu", *(leaf("AXMenuItem", t, 40, 210 + 20 * n) for n, t in enumerate(self.menu)))
            )
        return numbered(Node("AXWindow", SCREEN, children=tuple(tops)))

    def glance(self):
        pixels, stack = np.zeros((600, 800, 3), np.uint8), []
        for top in reversed(self.tree().children):
            for node in top.walk():
                pixels[node.box.slices] = list(zlib.crc32(headline(node).encode()).to_bytes(4))[:3]
                if node.role == "AXCheckBox":
                    pixels[node.box._replace(right=node.box.left + 20).slices] = 255 * node.value
            if top.role == "AXMenu":
                stack.insert(0, Listed(3, top.box, kind=Kind.POPUP))
            elif top.name == "Shop":
                stack.insert(0, Listed(1, MAIN, "Shop", is_active=self.is_active and not self.asking))
            else:
                stack.insert(0, Listed(2, ASK, "Sure?", Kind.DIALOG, is_active=True, owner=1, is_modal=True))
        return Glance(Capture(pixels, SCREEN), self.others + stack)

    def page(self):
        live, stack, _ = self.glance()
        self.last = Page(View(Sight(self.tree()), stack), live)
        self.after_reading()
        return self.last

    def position(self):
        return self.pointer

    def move(self, x, y):
        self.pointer = x, y

    def click(self, button, count):
        root = self.tree()
        top = next(top for top in root.children if top.at(*self.pointer))
        node = top.at(*self.pointer)
        row = next((n for n in top.walk() if n.role == "AXRow" and n.at(*self.pointer)), None)
        self.clicked.append(f"{row.leaves()[0].name} {node.name}" if row else node.name)
        if self.is_deaf:
            return
        if node.role == "AXCheckBox":
            self.newsletter ^= 1
        elif top.role == "AXMenu":
            self.country, self.menu = node.name if "Norway" in self.menu else self.country, None
        elif node.name in ("Country", "File"):
            self.menu = ["Austria", "Norway"] if node.name == "Country" else ["Save As…", "Save", "Quit"]
        elif top.name == "Sure?":
            self.orders.pop(self.asking if node.name == "Delete" else "", None)
            self.asking = None
        elif node.name == "Delete":
            self.asking = row.leaves()[0].name

    def button(self, button, down):
        self.clicked.append(("down" if down else "up", self.pointer))

    def scroll(self, right, down):
        self.clicked.append(("wheel", down))

    def key(self, key, down):
        self.keys += [key] * down
        self.selected |= key in ("Home", "a")
        self.menu = None if key == "Escape" else self.menu

    def type(self, text):
        self.keys.append(text)
        if not self.is_deaf:
            self.email, self.selected = ("" if self.selected else self.email) + text, False


def cover(box, **more):
    return Listed(9, box, "Chat", **more)
