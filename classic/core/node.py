"""The one node type, and its JSON form (see schema.json)."""

from __future__ import annotations

import html
import json
import math
import os
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from classic.core.direction import runs_leftwards
from classic.core.errors import InputError
from classic.core.files import read_bytes
from classic.core.geometry import Box
from classic.core.modality import blocked_in
from classic.core.quoting import json_text, quoted
from classic.core.roles import INTERACTIVE, TOGGLES, spoken

CORRECTED, STORED = "corrected", "stored"  # the rules that the inspector gives to what was changed, or had none
# From the inspector: a node's role and box before they were changed; on the root, those of each node taken out.
WAS, REMOVED = "was", "removed"
SCHEMA_VERSION = 1
MAX_TREE_BYTES = 64_000_000
MAX_COORDINATE = 2**31  # far past any screen, and safe in NumPy's integers
MAX_DEPTH = 200  # real trees stay under 60, and Python's stack ends at 1,000
SLIP_LIKENESS = 0.8  # a letter or two apart

_NUMBER = (int, float)
_ALWAYS: dict[str, type] = {"name": str, "description": str, "value": object, "text": str}
_OPTIONAL: dict[str, type] = {"subrole": str, "selected": bool, "enabled": bool, "icon": str, "scale": float}
_ORIGIN: dict[str, type] = {"id": int, "confidence": float, "rule": str}
_RANGES = {"scale": (0.01, 100), "confidence": (0, 1)}
_PLAIN = _ALWAYS | _OPTIONAL | _ORIGIN
_KNOWN = {*_PLAIN, "role", "bbox", "labelled_by", "children"}


@dataclass(frozen=True, slots=True)
class Node:
    """An element or a container. Nodes never change; `dataclasses.replace` makes an altered copy."""

    role: str
    box: Box
    name: str | None = None
    description: str | None = None
    value: str | float | None = None
    text: str | None = None
    labelled_by: Box | None = None
    subrole: str | None = None
    selected: bool | None = None
    enabled: bool | None = None
    icon: str | None = None
    children: tuple[Node, ...] = ()
    confidence: float = 1.0
    rule: str = ""
    id: int = 0
    scale: float | None = None
    """Pixels per point; on the root only."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Every other JSON key: the root's account of how it was made, and whatever a stored tree adds."""

    @property
    def role_description(self) -> str:
        return str(self.extra.get("role_description") or spoken(self.role, self.subrole))

    @property
    def ref(self) -> str | None:
        """In a watcher's trees: what this node is called from frame to frame."""
        ref = self.extra.get("ref")
        return ref if isinstance(ref, str) else None

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in reading order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def leaves(self) -> list[Node]:
        return [node for node in self.walk() if node is not self and not node.children]

    def search(self, text: str = "", *, role: str | None = None) -> list[Node]:
        """The nodes of this role whose name, description or text holds `text`, in any letter case."""
        wanted = text.casefold()
        return [
            node
            for node in self.walk()
            if role in (None, node.role)
            and any(wanted in (words or "").casefold() for words in (node.name, node.description, node.text))
        ]

    def at(self, x: float, y: float) -> Node | None:
        """The smallest node under a pixel."""
        under = [n for n in self.walk() if n.box.left <= x < n.box.right and n.box.top <= y < n.box.bottom]
        return min(reversed(under), key=lambda node: node.box.area, default=None)

    def interactive(self, *, rows: bool = False) -> Node:
        """This node with a flat list of the controls below it, which keep their ids; and of the selectable `rows`.

        Those behind a modal dialog are left out.
        """
        blocked = blocked_in(self)
        below = (node for child in self.children for node in child.walk() if id(node) not in blocked)
        kept = (node for node in below if node.role in INTERACTIVE or (rows and node.extra.get("selectable")))
        return replace(self, children=tuple(map(_as_leaf, kept)))

    def _repr_html_(self) -> str:
        """Notebooks show this: an outline whose containers fold."""
        line = f"<code>{html.escape(headline(self))}</code>"
        if not self.children:
            return f"<div>{line}</div>"
        inside = "".join(child._repr_html_() for child in self.children)
        return f'<details open><summary>{line}</summary><div style="margin-left:1.5em">{inside}</div></details>'

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"id": self.id, "role": str(self.role), "role_description": self.role_description}
        data |= {key: getattr(self, key) for key in _ALWAYS}
        data["bbox"], data["visible_bbox"] = self.box.xywh, self.box.xywh
        if self.labelled_by:
            data["labelled_by"] = self.labelled_by.xywh
        data |= {key: getattr(self, key) for key in _OPTIONAL if getattr(self, key) is not None}
        data |= {"confidence": self.confidence, "rule": self.rule, **self.extra}
        data["children"] = [child.to_dict() for child in self.children]
        return data

    def to_json(self, indent: int | None = None) -> str:
        return json_text(self.to_dict(), indent)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Node:
        version = data.get("schema_version", SCHEMA_VERSION) if isinstance(data, Mapping) else SCHEMA_VERSION
        if version != SCHEMA_VERSION:
            advice = ": upgrade classic" if isinstance(version, _NUMBER) and version > SCHEMA_VERSION else ""
            raise InputError(
                f"schema_version is {reprlib.repr(version)}, and this release reads {SCHEMA_VERSION}{advice}"
            )
        return _parse(data, "the root", 0)

    @classmethod
    def from_json(cls, text: str | bytes) -> Node:
        try:
            unmarked = text.removeprefix("\ufeff") if isinstance(text, str) else text
            data = json.loads(unmarked, parse_float=_finite, parse_constant=_finite)
        except RecursionError as error:
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH}") from error
        except ValueError as error:
            raise InputError(f"not JSON: {error}") from error
        return cls.from_dict(data)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Node:
        data = read_bytes(Path(path), MAX_TREE_BYTES)
        try:
            return cls.from_json(data)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


def _as_leaf(node: Node) -> Node:
    """A row is named by what its cells say."""
    said = ", ".join(leaf.text for leaf in node.leaves() if leaf.text) if node.role not in INTERACTIVE else None
    return replace(node, children=(), name=node.name or said or None, description=node.description or said or None)


def click_spot(node: Node) -> tuple[float, float]:
    """Its middle; but a titled toggle's mark, since in a list its title only selects the row."""
    is_marked = node.role in TOGGLES and node.text and not node.subrole and not runs_leftwards(node.text)
    return (node.box.left + node.box.shorter / 2, node.box.centre_y) if is_marked else node.box.centre


def image_box(root: Node) -> Box:
    """The whole screenshot, which is more than the root where a window casts a shadow."""
    match root.extra.get("image_size"):
        case [int(width), int(height)] if all(_is_number(side) and side > 0 for side in (width, height)):
            return Box(0, 0, width, height)
    return Box(0, 0, max(root.box.right, 1), max(root.box.bottom, 1))


def headline(node: Node) -> str:
    """One node on one line, for people."""
    parts = [quoted(node.role)[1:-1]]
    if node.subrole:
        parts.append(f"({quoted(node.subrole)[1:-1]})")
    if node.name:
        parts.append(quoted(node.name))
    if node.value is not None and node.value != node.name:
        parts.append(f"= {json_text(node.value)}")
    parts += ["selected"] * bool(node.selected) + ["disabled"] * (node.enabled is False)
    parts += ["focused"] * (node.extra.get("focused") is True)
    point = f"  screen_point {json_text(node.extra['screen_point'])}" if "screen_point" in node.extra else ""
    return f"{' '.join(parts)}  {node.box.xywh}{point}"


def _parse(data: object, where: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise InputError(f"nested deeper than the limit of {MAX_DEPTH}")
    if not isinstance(data, Mapping) or not isinstance(data.get("role"), str):
        raise InputError(f'{where} is not a node: expected an object with a "role" and a "bbox"')
    plain = {key: _plain(data[key], key, where) for key in _PLAIN if data.get(key) is not None}
    # Other keys are kept as they are, but a slip in this one would silently lose a whole branch.
    if "children" not in data and (slip := get_close_matches("children", list(map(str, data)), 1, SLIP_LIKENESS)):
        raise InputError(f'{where} has the unknown key "{slip[0]}": did you mean "children"?')
    children = data.get("children") or []
    if not isinstance(children, list):
        raise InputError(f'"children" of {where} must be a list')
    role, box = data["role"], _box(data, "bbox", where)
    derived = {"visible_bbox": box.xywh, "role_description": spoken(role, plain.get("subrole"))}
    extra = {k: v for k, v in data.items() if k not in _KNOWN and not (k in derived and derived[k] == v)}
    return Node(
        role,
        box,
        labelled_by=_box(data, "labelled_by", where) if data.get("labelled_by") else None,
        children=tuple(
            _parse(child, f"child {number} of the {role} at {box.xywh}", depth + 1)
            for number, child in enumerate(children, 1)
        ),
        extra=extra,
        **plain,
    )


def _finite(number: str) -> float:
    """Python would read NaN and 1e999, and then write what no other program reads."""
    if not math.isfinite(float(number)):
        raise ValueError(f"{reprlib.repr(number)} is not a finite number")
    return float(number)


def _plain(value: Any, key: str, where: str) -> Any:
    """Other programs write 1 for true and 7.0 for 7."""
    kind = _PLAIN[key]
    if (kind is bool and value in (0, 1)) or (kind is int and _is_number(value) and value == int(value)):
        return kind(value)
    if kind is float and _is_number(value) and _RANGES[key][0] <= value <= _RANGES[key][1]:
        return float(value)
    if kind in (str, object) and isinstance(value, kind):
        return None if isinstance(value, float) and not math.isfinite(value) else value
    raise InputError(f'"{key}" of {where} cannot be {reprlib.repr(value)}')


def _is_number(value: object) -> bool:
    return isinstance(value, _NUMBER) and not isinstance(value, bool) and abs(value) <= MAX_COORDINATE


def _box(data: Mapping[str, Any], key: str, where: str) -> Box:
    match data.get(key):
        case [x, y, width, height] as numbers if all(map(_is_number, numbers)) and min(width, height) >= 0:
            return Box.from_xywh(x, y, width, height)
    raise InputError(f'"{key}" of {where} must be [x, y, width, height], not {reprlib.repr(data.get(key))}')
