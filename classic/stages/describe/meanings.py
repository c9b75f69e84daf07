"""What a shape means where it stands. The table is rules/icons/meanings.toml."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import cv2

from classic.core.documents import read_document
from classic.core.files import bundled
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.describe.glyph import glyph_in, sign_in_lens

TABLE_VERSION = 1
# Lengths in points.
TITLE_BAR, WINDOW_BUTTONS = 52, 150
NAVIGATION_BAR = 56  # Android's is 48 high
NEIGHBOUR, TITLE_REACH = 44, 400  # a touch target's width, and a phone's
APP_BARS = 130  # the status bar, the title and a row of tabs
# Lengths in the icon's own heights.
KEY_REACH, COLUMN_REACH, WORD_SPACE = 3, 5, 0.8
MIN_KEYS = 3  # fewer one-letter buttons are bold and italic
STRONG_COLOUR = 40  # levels by which red leads green and blue, over the glyph's box


class Sense(NamedTuple):
    """One line of the table. It applies where all of its conditions hold."""

    name: str
    meaning: str | None = None
    shape: str | None = None
    when: str | None = None
    beside: list[str] | None = None
    near: list[str] | None = None


@dataclass(frozen=True)
class Setting:
    """One icon among the leaves of its screen."""

    scene: Scene
    leaves: Grid[Node]
    shapes: Mapping[int, str]
    """Of every icon, by the `id()` of its node."""
    node: Node
    glyph: Box

    def around(self, across: float, down: float) -> list[Node]:
        return [other for other in self.leaves.touching(self.node.box.grown(across, down)) if other is not self.node]

    @cached_property
    def in_row(self) -> list[Node]:
        return self.around(NEIGHBOUR * self.scene.screen.scale, -self.node.box.height / 3)

    @cached_property
    def column(self) -> list[Node]:
        return self.around(-self.node.box.width / 3, COLUMN_REACH * self.node.box.height)

    def keys(self, is_key: Callable[[str], bool]) -> bool:
        near = self.around(KEY_REACH * self.node.box.width, KEY_REACH * self.node.box.height)
        return sum(n.role == Role.BUTTON and len(n.text or "") == 1 and is_key(n.text or "") for n in near) >= MIN_KEYS

    def from_edges(self) -> Box:
        """The glyph's distance from each edge of the window, in points."""
        window, (x, y) = self.scene.screen.window, self.glyph.centre
        gaps = (x - window.left, y - window.top, window.right - x, window.bottom - y)
        return Box.from_xyxy(*(gap / self.scene.screen.scale for gap in gaps))

    @cached_property
    def lens_sign(self) -> str | None:
        glyph = glyph_in(self.scene.screen.rgb[self.glyph.grown(2).slices])
        return glyph and sign_in_lens(glyph.whole)


def _is_red(icon: Setting) -> bool:
    red, green, blue = cv2.mean(icon.scene.screen.rgb[icon.glyph.slices])[:3]
    return red - max(green, blue) > STRONG_COLOUR


def _in_field(icon: Setting) -> bool:
    """At a field's right end: its box may stop short of its clear button."""
    return any(
        n.role in INPUTS and n.box.centre_x < icon.glyph.left < n.box.right + icon.glyph.width / 2 for n in icon.in_row
    )


def _window_buttons(icon: Setting) -> bool:
    gaps = icon.from_edges()
    return gaps.top <= TITLE_BAR and min(gaps.left, gaps.right) <= WINDOW_BUTTONS


def _navigation_bar(icon: Setting) -> bool:
    return icon.scene.screen.window.aspect < 1 and icon.from_edges().bottom <= NAVIGATION_BAR


def _in_column(icon: Setting) -> bool:
    """Every row of a list has one."""
    return any(icon.shapes.get(id(other)) == icon.shapes[id(icon.node)] for other in icon.column)


def _opens_row(icon: Setting) -> bool:
    """It stands before a row's title, as it does in the rows above or below."""
    first = all(other.box.left > icon.glyph.left for other in icon.in_row) and any(n.text for n in icon.in_row)
    return icon.node.role == Role.DISCLOSURE_TRIANGLE or (first and _in_column(icon))


def _folds_row(icon: Setting) -> bool:
    """As in an accordion: it ends a titled row, and another row ends in the opposite sign."""
    signs = {icon.shapes.get(id(other)) for other in (icon.node, *icon.column)}
    line = icon.around(TITLE_REACH * icon.scene.screen.scale, -icon.node.box.height / 3)
    return signs >= {"PLUS", "MINUS"} and any(other.text and other.box.right < icon.glyph.left for other in line)


def _in_sentence(icon: Setting) -> bool:
    """Text that speaks of an icon shows it, but it does nothing there."""
    close = icon.scene.text_grid.touching(icon.glyph.grown(icon.glyph.height * WORD_SPACE, 0))
    return len({text.box.centre_x < icon.glyph.centre_x for text in close}) == 2


CONDITIONS: dict[str, Callable[[Setting], bool]] = {
    "button": lambda icon: icon.node.role == Role.BUTTON,
    "disclosure": lambda icon: icon.node.role == Role.DISCLOSURE_TRIANGLE,
    "in_field": _in_field,
    "keypad": lambda icon: icon.keys(str.isdigit),
    "keyboard": lambda icon: icon.keys(str.isalpha),
    "window_buttons": _window_buttons,
    "navigation_bar": _navigation_bar,
    "top_left": lambda icon: max(icon.from_edges()[:2]) <= TITLE_BAR,
    "app_bar": lambda icon: icon.from_edges().top <= APP_BARS,
    "folds_row": _folds_row,
    "in_sentence": _in_sentence,
    "opens_row": _opens_row,
    "plus_in_lens": lambda icon: icon.lens_sign == "+",
    "minus_in_lens": lambda icon: icon.lens_sign == "-",
    "red": _is_red,
}


@cache
def senses() -> dict[str, list[Sense]]:
    table = read_document(bundled("rules") / "icons" / "meanings.toml", TABLE_VERSION, {"shapes": dict})["shapes"]
    return {
        shape: [Sense(entry)] if isinstance(entry, str) else [Sense(**sense) for sense in entry]
        for shape, entry in table.items()
    }


def interpret(icon: Setting) -> tuple[str, str] | None:
    """The node's `icon` and its name; None for a shape that means nothing here."""
    shape = icon.shapes[id(icon.node)]
    sense = next((sense for sense in senses()[shape] if _applies(sense, icon)), None)
    if sense is None:
        return None
    return f"ICON_{sense.shape or shape}" + (f":{sense.meaning}" if sense.meaning else ""), sense.name


def _applies(sense: Sense, icon: Setting) -> bool:
    if sense.beside and not any(icon.shapes.get(id(other)) in sense.beside for other in icon.in_row):
        return False
    if sense.near:
        close = icon.in_row + icon.around(0, icon.scene.text_height)
        if not any(word in (other.text or "").casefold() for other in close for word in sense.near):
            return False
    return sense.when is None or CONDITIONS[sense.when](icon)
