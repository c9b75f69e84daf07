"""Menu bars and open menus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Text
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import SEAM
from classic.stages.layout.runs import evenness
from classic.stages.layout.selection import choice_in
from classic.stages.layout.units import Unit
from classic.stages.layout.wording import MENU_TITLES, first_word, opens_menu_bar
from classic.stages.rules.cues import FAINT, in_a_table, prose, setting

# Lengths are in text heights.
BAR_DEPTH = 6  # from the top of the window: under a title bar at most
BAR_HEIGHT = 2.0  # of a title's hit area
TITLE_GAP, WIDE_SPACE = 3, 0.6  # at most and at least; titles that close are read as one text
MIN_ITEMS = 3  # two show no rhythm
MENU_WIDTHS, ITEM_PITCHES = Range(7, 36), Range(1.3, 3.6)
MAX_INDENT = 4.5  # room for a tick and an icon
SHORTCUT = re.compile(r"\w{3,8} ?[+-] ?\S|[⌃⌥⇧⌘]|F\d+$")
SHADOW_REACH = (3, 9)  # points from a panel: in its shadow, and nearly out of it
SHADOW = Range(4, 60)  # grey levels between the two


def menu_bars(page: Page) -> Iterator[Claim]:
    """Short titles at even gaps from the top left of the window, none of them marked as a tab."""
    em, window = page.em, page.window
    top = window._replace(bottom=window.top + round(BAR_DEPTH * em))
    lines = [text.box._replace(right=window.right) for text in page.texts if _has_menu_words(text)]
    bars = dict.fromkeys(text for area in (top, *lines) for text in page.texts_in(area))
    titles = [title for text in bars for title in _apart(page, text)]
    rows = clusters(titles, lambda title: title.box.grown(TITLE_GAP * em, -title.box.height / 3), lambda a, b: True)
    for row in (sorted(row, key=lambda title: title.box) for row in rows if len(row) > 1):
        hull, gaps = hull_of(row), [after.box.left - before.box.right for before, after in pairwise(row)]
        units = page.unit_grid.centred_in(hull)
        known = sum(first_word(title.content or "") in MENU_TITLES for title in row)
        if not known and hull.left - window.left > BAR_DEPTH * em:
            continue
        choice = choice_in(page, [Unit(page, title, None, None) for title in row])
        because = {
            "the usual menu titles": ramp(known, 0, 3),
            "starts with File": first_word(row[0].content or "") == "file",
            "even gaps": evenness(gaps, em / 3),
            "from the left": ramp((hull.left - window.left) / em, 6, 2),
            "at the very top": ramp((hull.top - window.top) / em, 4, 2.5),
            "several titles": ramp(len(row), 2, 5),
            **setting(page),
        }
        despite = {
            "one is marked as a tab": choice.underlined is not None or choice.opened is not None,
            "one is shaded": choice.shaded is not None,
            "has icons": ramp(sum(bool(unit.icon) for unit in units) / len(row), 0.2, 0.6),
            "on faces": sum(unit.on_control for unit in units) / len(row),
            "far apart": ramp(median(gaps) / em, 2, TITLE_GAP),
        }
        gap, middle, height = median(gaps), median(title.box.centre_y for title in row), BAR_HEIGHT * em
        for title in row:
            box = Box.from_xywh(title.box.left - gap / 2, middle - height / 2, title.box.width + gap, height)
            yield Claim(Node(Role.MENU_ITEM, box), because, despite | prose(page, title), title.box)


def _has_menu_words(text: Text) -> bool:
    """The bar of a window that lies within the picture."""
    return opens_menu_bar([word.text or "" for word in text.words])


def _apart(page: Page, text: Text) -> list[Text]:
    if _has_menu_words(text):
        return [Text.of([word]) for word in text.words]
    if text.pitch or not any(first_word(word.text or "") in MENU_TITLES for word in text.words):
        return [text]
    titles = [[text.words[0]]]
    for before, word in pairwise(text.words):
        if word.box.left - before.box.right > WIDE_SPACE * page.em:
            titles.append([])
        titles[-1].append(word)
    return [Text.of(words) for words in titles]


def open_menus(page: Page) -> Iterator[Claim]:
    """A narrow panel of left-aligned lines that has shortcuts down its right side, or floats on a shadow."""
    for panel in _panels(page):
        texts = page.texts_in(panel)
        titles = _left_aligned(page, texts, panel)
        if len(titles) < MIN_ITEMS:
            continue
        steps = sorted(lower.box.centre_y - upper.box.centre_y for upper, lower in pairwise(titles))
        pitch = steps[len(steps) // 3]  # separators make some steps longer
        if pitch / page.em not in ITEM_PITCHES:
            continue
        shortcuts = [text for text in texts if text not in titles and SHORTCUT.match(text.content or "")]
        hangs_from = page.text_grid.touching(
            panel._replace(right=panel.left + round(MAX_INDENT * page.em)).above(page.em)
        )
        floats, filled = _floats(page, panel), ramp(len(titles) * pitch / panel.height, 0.5, 0.8)
        # A page has cards with shadows too, but in a window only a menu floats.
        over_window = floats * ramp(filled, 0, 0.7) * ramp(page.style.page, 0.8, 0.5) * (len(titles) > MIN_ITEMS)
        because = {
            "shortcuts, or it floats over a window": max(ramp(len(shortcuts), 0, 2), over_window),
            "floats on a shadow": floats,
            "filled with items": filled,
            "even pitch": evenness(steps, page.em / 4),
            "titles that end in dots": any((title.content or "").endswith(("…", "..")) for title in titles),
            "under a menu's title": any(first_word(text.content or "") in MENU_TITLES for text in hangs_from),
            "hangs from a face": any(
                abs(face.inner.left - panel.left) < page.em / 2 and face.texts and face.inner.bottom <= panel.top
                for face in page.face_grid.touching(panel.above(2 * SEAM * page.point))
            ),
            **setting(page),
        }
        despite = {
            "a table's column": sum(in_a_table(page, unit) for unit in page.unit_grid.centred_in(panel))
            / len(texts)
            * (not shortcuts),
            "ruled rows": ramp(
                sum(line.overlap_x(panel) > 0 for line in page.edges.level_between(panel.top, panel.bottom))
                / len(titles),
                0.6,
                1,
            ),
            "at the window's side": min(panel.left - page.window.left, page.window.right - panel.right) < page.em / 4,
            "as high as a pane": ramp(panel.height / page.window.height, 0.6, 0.85),
            "holds controls": ramp(
                sum(f.inner.width < 0.8 * panel.width and f.height > 1.5 for f in page.face_grid.centred_in(panel)),
                0,
                2,
            ),
        }
        for title in titles:
            box = Box.from_xywh(panel.left, title.box.centre_y - pitch / 2, panel.width, pitch)
            node = Node(Role.MENU_ITEM, box, title.content, enabled=False if page.strength(title.box) < FAINT else None)
            yield Claim(node, because, despite)


def _left_aligned(page: Page, texts: list[Text], panel: Box) -> list[Text]:
    starts = [text.box.left for text in texts if text.box.left <= panel.centre_x]
    if not starts or (start := median(starts)) - panel.left >= MAX_INDENT * page.em:
        return []
    return sorted((text for text in texts if abs(text.box.left - start) < page.em / 3), key=lambda text: text.box.top)


def _panels(page: Page) -> list[Box]:
    """Narrow surfaces, joined again where separators cut them into sections."""
    narrow = [s for s in page.scene.regions.surfaces if s.box.width / page.em in MENU_WIDTHS and s.box.height > page.em]
    seam = SEAM * page.point
    stacks = clusters(
        narrow,
        lambda s: s.box.below(seam + 1),
        lambda a, b: max(abs(a.box.left - b.box.left), abs(a.box.right - b.box.right)) < seam,
    )
    return sorted((Box.around(section.box for section in stack) for stack in stacks), key=Box.transposed)


def _floats(page: Page, panel: Box) -> bool:
    def lightens(x: float, y: float, across: int, down: int) -> bool:
        spots = ((x + across * reach * page.point, y + down * reach * page.point) for reach in SHADOW_REACH)
        near, far = (probes.brightness(probes.colour_at(page.screen, *spot)) for spot in spots)
        return far - near in SHADOW

    return lightens(panel.right, panel.centre_y, 1, 0) and lightens(panel.centre_x, panel.bottom, 0, 1)


RULES = menu_bars, open_menus
