"""A tree in any of the forms that we read: ours, Screen2AX's output, its data set's, and macapptree's."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from classic.core.classes import CLASS_OF, TEXT_ROLES, role_named
from classic.core.errors import InputError
from classic.core.geometry import Box
from classic.core.node import MAX_DEPTH, Node
from classic.core.roles import Role
from classic.lab.datasets.sample import TEXT_UNKNOWN, Covers, Sample
from classic.lab.datasets.sources import box_from_corners, box_from_xywh, faults_of, read_json
from classic.stages.screen import load_screen

log = logging.getLogger("classic")

SLIP = 0.9  # the likeness of a role that is misspelt
TAGS = ("app", "platform", "scale", "theme", "lang")
SHAPE_TOLERANCE = 0.1  # between a window's and its screenshot's aspect; more, and they are not the same thing

Raw = Mapping[str, Any]


def load_tree(path: Path, image: Path | bytes | None) -> Node:
    with faults_of(path):
        return parse_tree(read_json(path), image)


def parse_tree(data: Any, image: Path | bytes | None) -> Node:
    """In pixels of `image`, which the forms that count in points cannot do without."""
    match data:
        case [{"position": _, "size": _}, *_]:  # macapptree's list of windows
            return parse_tree(_shown_window(data, image), image)
        case {"position": str(), "size": str()}:
            return _from_points(data, image)
        case {"cls": _, "box": _}:
            return replace(_from_screen2ax(data, 0), role=Role.WINDOW)
        case {"role": _}:
            strange: set[str] = set()
            root = _with_roles_spelt(Node.from_dict(_with_unknown_text_marked(data)), strange)
            if strange:
                source = image if isinstance(image, Path) else "a tree"
                log.warning("%s: the roles %r are unknown, so those leaves match no control", source, sorted(strange))
            return root
    raise InputError("not a tree or a set of labels in any form that classic reads")


def tree_sample(name: str, data: Any, image: Path | bytes | None, tags: Mapping[str, str]) -> Sample:
    root = parse_tree(data, image)
    about = {**root.extra, "scale": root.scale}
    own_tags = {key: f"{v:g}" if isinstance(v, float) else str(v) for key in TAGS if (v := about.get(key)) is not None}
    ignore = tuple(map(box_from_xywh, about.get("ignore") or ()))
    covers = Covers.LEAVES if about.get("flat") else Covers.TREE
    return Sample(name, image, root, covers, ignore, tags={**tags, **own_tags})


def _shown_window(roots: list[Raw], image: Path | bytes | None) -> Raw:
    """The one of the screenshot's size at a Mac's scales; failing that, of its shape. The menu bar is none."""
    windows = [root for root in roots if root.get("role") == Role.WINDOW] or roots
    if len(windows) == 1 or image is None:
        return windows[0]
    screen = load_screen(image, scale=1)
    shown = screen.window, Box(0, 0, *screen.grey.shape[::-1])
    sizes = [(window, size) for window in windows if (size := _pair(window.get("size"))) and min(size) > 0]
    alike = [(w, box, size) for w, size in sizes for box in shown if _has_shape(box, size)]
    exact = [w for w, box, size in alike if min(abs(box.width / scale - size[0]) for scale in (1, 2)) <= 1]
    fitting = list({id(window): window for window in exact or [window for window, _, _ in alike]}.values())
    if len(fitting) != 1:
        raise InputError(f"{len(fitting)} of its {len(windows)} windows fit the screenshot: keep only the one it shows")
    return fitting[0]


def _has_shape(box: Box, size: tuple[float, float]) -> bool:
    return abs(box.aspect * size[1] / size[0] - 1) <= SHAPE_TOLERANCE


def _with_roles_spelt(node: Node, strange: set[str]) -> Node:
    """`axbutton` and `button` mean `AXButton`. macOS has many more roles than we do, but a slip would go unscored."""
    role = role_named(node.role)
    if not (role or node.children) and (node.role[:2] != "AX" or get_close_matches(node.role, CLASS_OF, 1, SLIP)):
        strange.add(node.role)
    return replace(node, role=role or node.role, children=tuple(_with_roles_spelt(c, strange) for c in node.children))


def _with_unknown_text_marked(data: Any) -> Any:
    if not isinstance(data, Mapping):
        return data  # for `Node` to refuse in its own words
    marked = {**data} if "text" in data else {**data, TEXT_UNKNOWN: True}
    if isinstance(data.get("children"), list):
        marked["children"] = [_with_unknown_text_marked(child) for child in data["children"]]
    return marked


def _children(data: Raw, depth: int) -> list[Raw]:
    if depth > MAX_DEPTH:
        raise InputError(f"nested deeper than the limit of {MAX_DEPTH}")
    return list(data.get("children") or ())


def _words(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _from_screen2ax(data: Raw, depth: int) -> Node:
    role = role_named(data["cls"])
    if role is None:
        raise InputError(f'unknown class "{data["cls"]}"')
    children = tuple(_from_screen2ax(child, depth + 1) for child in _children(data, depth))
    # The one `value` holds both read text and captions.
    value = _words(data.get("value"))
    text = None if role in (Role.IMAGE, Role.GROUP) else value
    return Node(role, box_from_corners(data["box"]), name=value, description=value, text=text, children=children)


def _pair(text: str | None) -> tuple[float, float] | None:
    """`"x;y"`; real trees also hold `""`, `inf` and `nan`."""
    if not text:
        return None
    x, y = map(float, text.split(";"))
    return (x, y) if math.isfinite(x + y) else None


def _from_points(data: Raw, image: Path | bytes | None) -> Node:
    size = _pair(data["size"])
    if size is None or min(size) <= 0:
        raise InputError(f'the window\'s size is "{data["size"]}"')
    if image is None:
        raise InputError("this tree counts in points, so its screenshot is needed to find the scale")
    screen = load_screen(image, scale=1)
    whole = Box(0, 0, *screen.grey.shape[::-1])
    # The root is the whole screenshot, or the window inside its shadow.
    window = min(whole, screen.window, key=lambda box: abs(box.aspect - size[0] / size[1]))
    if not _has_shape(window, size):
        shapes = f"{size[0]:g}x{size[1]:g} points, and the screenshot {window.width}x{window.height} pixels"
        raise InputError(f"the window is {shapes}: crop the screenshot to the window")
    scale = window.width / size[0]
    # macapptree puts the root where its descendants count from; the data set puts it on the screen.
    from_macapptree = "absolute_position" in data
    origin = (from_macapptree and _pair(data["position"])) or (0, 0)

    def box_of(node: Raw) -> Box | None:
        position, extent = _pair(node.get("position")), _pair(node.get("size"))
        if position is None or extent is None:
            return None
        x, y = ((at - start) * scale for at, start in zip(position, origin, strict=True))
        return Box.from_xywh(window.left + x, window.top + y, extent[0] * scale, extent[1] * scale)

    children = [node for raw in _children(data, 0) for node in _visible(raw, box_of, window, from_macapptree, 1)]
    ordered = reversed(children) if from_macapptree else children
    return Node(
        Role.WINDOW, screen.window, name=_words(data.get("name")), children=tuple(ordered), scale=round(scale, 2)
    )


def _visible(data: Raw, box_of: Callable[[Raw], Box | None], view: Box, macapptree: bool, depth: int) -> list[Node]:
    """The node cut to what shows of it; if nothing does, those of its descendants that show."""
    whole = box_of(data)
    box = whole.clipped(view) if whole else None
    role = str(data.get("role"))
    if role == "AXColumn":  # its cells are those of the rows
        return []
    inner = box if box and role == Role.SCROLL_AREA else view
    below = [node for raw in _children(data, depth) for node in _visible(raw, box_of, inner, macapptree, depth + 1)]
    if box is None or min(box.width, box.height) <= 0 or data.get("visible") is False:
        return below
    name, value = _words(data.get("name")), data.get("value")
    name = name.replace("_", " ") if name and macapptree else name
    text = (_words(value) or name) if role in TEXT_ROLES else None
    spoken_as = _words(data.get("role_description"))
    node = Node(
        role,
        box,
        name=name,
        description=_words(data.get("description")),
        value=value if isinstance(value, str | int | float) else None,
        text=text,
        children=tuple(reversed(below) if macapptree else below),
        extra=({} if text else {TEXT_UNKNOWN: True}) | ({"role_description": spoken_as} if spoken_as else {}),
    )
    return [node]
