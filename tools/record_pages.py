"""Record local HTML files as labelled screens, with Chromium's own accessibility tree as the truth.

python -m tools.record_pages recorded/web/Manual doc/index.html doc/install.html
"""

from __future__ import annotations

import argparse
import json
import unicodedata
from pathlib import Path
from random import Random
from typing import Any

from classic.core.geometry import Box
from tools.browser import chromium

VIEWPORTS = (1280, 800, 1), (1440, 900, 1), (1100, 720, 1), (1200, 750, 2), (1280, 800, 2)
SCROLLS = 0, 0, 0, 500  # CSS pixels
SETTLE = 600  # ms for scripts and transitions
ROLES = {
    "AXStaticText": "StaticText",
    "AXLink": "link",
    "AXButton": "button",
    "AXRadioButton": "tab radio",
    "AXCheckBox": "checkbox switch",
    "AXImage": "image img Canvas SvgRoot",
    "AXTextField": "textbox searchbox spinbutton",
    "AXMenuItem": "menuitem option",
    "AXPopUpButton": "combobox",
    "AXSlider": "slider",
    "AXProgressIndicator": "progressbar",
    "AXDisclosureTriangle": "DisclosureTriangle",
}
CONTAINERS = {
    "AXCell": "cell gridcell columnheader rowheader",
    "AXRow": "row treeitem",
    "AXList": "list DescriptionList listbox",
    "AXTable": "table grid",
    "AXToolbar": "toolbar",
    "AXTabGroup": "tablist",
    "AXMenu": "menu",
    "AXGroup": "listitem group navigation banner main tabpanel form search complementary region article contentinfo",
}
LEAF_OF, CONTAINER_OF = (
    {name: role for role, names in t.items() for name in names.split()} for t in (ROLES, CONTAINERS)
)
STYLES = "background-color", "border-left-width", "box-shadow"
UNPAINTED = "rgba(0, 0, 0, 0)", "0px", "none"
Json = dict[str, Any]


class Recording:
    def __init__(self, session: Any, window: Box, scale: float) -> None:
        self.session, self.window, self.scale = session, window, scale
        snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": STYLES})
        document, strings = snapshot["documents"][0], snapshot["strings"]
        ids, layout = document["nodes"]["backendNodeId"], document["layout"]
        self.parents = {
            ids[index]: ids[parent] for index, parent in enumerate(document["nodes"]["parentIndex"]) if parent >= 0
        }
        self.boxes: dict[int, Box] = {}
        self.painted = set()
        self.scroll = document["scrollOffsetX"], document["scrollOffsetY"]
        for index, (x, y, width, height), styles in zip(
            layout["nodeIndex"], layout["bounds"], layout["styles"], strict=True
        ):
            self.boxes[ids[index]] = Box.from_xywh(x - self.scroll[0], y - self.scroll[1], width, height)
            if styles and tuple(strings[style] for style in styles) != UNPAINTED:
                self.painted.add(ids[index])
        self.nodes = {node["nodeId"]: node for node in session.send("Accessibility.getFullAXTree")["nodes"]}
        self.labels = {label for node in self.nodes.values() for label in _own_labels(node)}

    def tree(self, node: Json) -> list[Json]:
        element, native = node.get("backendDOMNodeId"), "" if node["ignored"] else node["role"]["value"]
        box, name = self.boxes.get(element or 0), node.get("name", {}).get("value", "").strip()
        if native in LEAF_OF:
            parts = [box, *(self.boxes.get(label) for label in _own_labels(node))]
            return self._leaf(node, native, name, [part for part in parts if part and part.area])
        children = [
            part for child in node.get("childIds", ()) if child in self.nodes for part in self.tree(self.nodes[child])
        ]
        if element in self.labels:
            return [child for child in children if child["role"] != "AXStaticText"]
        if children and box and (native in CONTAINER_OF or element in self.painted):
            return [{"role": CONTAINER_OF.get(native, "AXGroup"), "bbox": self._shown(box), "children": children}]
        return children

    def _leaf(self, node: Json, native: str, name: str, parts: list[Box]) -> list[Json]:
        role = LEAF_OF[native]
        if not parts or (native == "StaticText" and not name):
            return []
        box = Box.around(parts).clipped(self.window)
        if box.shorter < 3 * self.scale or not self._is_on_top(box, [node["backendDOMNodeId"], *_own_labels(node)]):
            return []
        if native == "StaticText" and all(unicodedata.category(letter) == "Co" for letter in name):  # an icon font
            role = "AXImage"
        if any(p["name"] == "multiline" and p["value"]["value"] for p in node.get("properties", ())):
            role = "AXTextArea"
        return [{"role": role, "native_role": native, "name": name or None, "bbox": box.xywh}]

    def _shown(self, box: Box) -> list[int]:
        return (box.clipped(self.window) if box.overlap(self.window) else self.window).xywh

    def _is_on_top(self, box: Box, elements: list[int]) -> bool:
        x, y = (int((at + scrolled) / self.scale) for at, scrolled in zip(box.centre, self.scroll, strict=True))
        hit = self.session.send("DOM.getNodeForLocation", {"x": x, "y": y})["backendNodeId"]
        return any(element in self._line(hit) or hit in self._line(element)[:3] for element in elements)

    def _line(self, element: int) -> list[int]:
        return [element, *self._line(self.parents[element])] if element in self.parents else [element]


def _own_labels(node: Json) -> list[int]:
    """A toggle's label is part of it."""
    if node["ignored"] or node["role"]["value"] not in ("checkbox", "radio", "switch"):
        return []
    relations = (p["value"]["relatedNodes"] for p in node.get("properties", ()) if p["name"] == "labelledby")
    return [related["backendDOMNodeId"] for nodes in relations for related in nodes]


def record(file: Path, folder: Path, rng: Random, app: str) -> None:
    width, height, scale = rng.choice(VIEWPORTS)
    with chromium(f"--force-device-scale-factor={scale}") as browser:
        page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.route(lambda url: not url.startswith(("file:", "data:")), lambda route: route.abort())
        page.goto(file.resolve().as_uri())
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", rng.choice(SCROLLS))
        page.wait_for_timeout(SETTLE)
        window = Box(0, 0, width * scale, height * scale)
        recording = Recording(page.context.new_cdp_session(page), window, scale)
        children = recording.tree(next(iter(recording.nodes.values())))
        stem = f"{file.parent.name}-{file.stem}-{scale}x"
        page.screenshot(path=folder / f"{stem}.png")
    root = {"role": "AXWindow", "bbox": window.xywh, "app": app, "platform": "web", "scale": scale}
    (folder / f"{stem}.json").write_text(json.dumps(root | {"children": children}), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the samples go; its name is their app's")
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for file in args.files:
        record(file, args.folder, Random(file.name + args.folder.name), args.folder.name)


if __name__ == "__main__":
    main()
