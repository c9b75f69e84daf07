"""Menu bars and open menus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from classic.core.geometry import Box, Range
from classic.core.roles import Role
from classic.core.scene import Text
from classic.core.spatial import clusters
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import SEAM
from classic.stages.layout.runs import evenness
from classic.stages.layout.surrounds import floats
from classic.stages.layout.wording import MENU_TITLES, first_word, opens_menu_bar
from classic.stages.rules.candidate import AT_LEAST, Candidate

# Lengths are in text heights.
BAR_DEPTH = 6  # from the top of the window: under a title bar at most
TITLE_GAP, WIDE_SPACE = 3, 0.6  # at most and at least; titles that close are read as one text
MIN_ITEMS = 3  # two show no rhythm
MENU_WIDTHS, ITEM_PITCHES = Range(7, 36), Range(1.3, 3.6)
MAX_INDENT = 4.5  # room for a tick and an icon
SHORTCUT = re.compile(r"\w{3,8} ?[+-] ?\S|[⌃⌥⇧⌘]|F\d+$")


def menu_bars(page: Page) -> Iterator[Candidate]:
    """Titles close together from the top left of the window, or from the usual first one."""
    em, window = page.em, page.window
    top = window._replace(bottom=window.top + round(BAR_DEPTH * em))
    lines = [text.box._replace(right=window.right) for text in page.texts if _has_menu_words(text)]
    bars = dict.fromkeys(text for area in (top, *lines) for text in page.texts_in(area))
    titles = [title for text in bars for title in _apart(page, text)]
    rows = clusters(titles, lambda title: title.box.grown(TITLE_GAP * em, -title.box.height / 3), lambda a, b: True)
    for row in (sorted(row, key=lambda title: title.box) for row in rows if len(row) > 1):
        known = sum(first_word(title.content or "") in MENU_TITLES for title in row)
        if known or row[0].box.left - window.left <= BAR_DEPTH * em:
            gaps = [after.box.left - before.box.right for before, after in pairwise(row)]
            seen = {"usual menu titles in its bar": known, "even gaps in its bar": evenness(gaps, em / 3)}
            yield from (Candidate(title.box, Role.MENU_ITEM, seen=seen) for title in row)
            for title in row if known >= MIN_ITEMS and opens_menu_bar([t.content or "" for t in row]) else ():
                yield Candidate(title.box, Role.MENU_ITEM, area=title.box.grown(em / 2, em / 3), chance=AT_LEAST)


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


def open_menus(page: Page) -> Iterator[Candidate]:
    """A narrow panel of left-aligned lines, unless it is a sidebar."""
    return (strip for panel, strip in page.once(strips) if not is_sidebar(page, panel))


def is_sidebar(page: Page, panel: Box) -> bool:
    """Along a side of the window, down to its foot, and no whole window."""
    window = page.window.grown(-page.em)
    return (panel.left < window.left) != (panel.right > window.right) and panel.bottom > window.bottom


def strips(page: Page) -> list[tuple[Box, Candidate]]:
    """Each line of each narrow panel, from side to side."""
    found = []
    for panel in _panels(page):
        texts = page.texts_in(panel)
        titles = _left_aligned(page, texts, panel)
        if len(titles) < MIN_ITEMS:
            continue
        steps = sorted(lower.box.centre_y - upper.box.centre_y for upper, lower in pairwise(titles))
        pitch = steps[len(steps) // 3]  # separators make some steps longer
        if pitch / page.em not in ITEM_PITCHES:
            continue
        above = panel._replace(right=panel.left + round(MAX_INDENT * page.em)).above(page.em)
        seen = {
            "shortcuts in its panel": sum(t not in titles and bool(SHORTCUT.match(t.content or "")) for t in texts),
            "its panel floats on a shadow": floats(page, panel),
            "how full its panel is": len(titles) * pitch / panel.height,
            "the share of its panel's texts that are titles": len(titles) / len(texts),
            "under a menu's title": any(
                first_word(text.content or "") in MENU_TITLES for text in page.text_grid.touching(above)
            ),
        }
        for title in titles:
            box = Box.from_xywh(panel.left, title.box.centre_y - pitch / 2, panel.width, pitch)
            found.append((panel, Candidate(box, Role.MENU_ITEM, {"name": title.content}, seen, box)))
    return found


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


RULES = menu_bars, open_menus
