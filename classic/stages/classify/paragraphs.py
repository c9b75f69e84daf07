"""Wrapped lines, joined into one text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.scene import Text
from classic.core.spatial import Grid, clusters
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.text.painted import static_text

# Lengths are in text heights.
MAX_LEADING = 0.62  # of white between two lines
PROSE_LEADING, PROSE_WORDS = 0.95, 5  # a line of this many words is no label, and articles are set loosely
TEXT_GAP = -10  # points: the value of `text_gap` at which those two hold as they are
PROSE_LINE = 18  # and one this long goes on even before a capital
MIN_WRAPPED = 4.5  # a shorter line was not wrapped, but ended
LONG_LINE, LONG_LINE_WORDS = 9, 3  # such a line was probably wrapped, even before a capital
ALIGNED, ICON_GAP = 0.25, 1.5  # slack for side bearings; how far a line's own icon may stand
CELL_REACH = 25  # to the other cells of a row
SAME_SIZE = Range(0.6, 1.7)  # one line may have ascenders and descenders, and the next neither
SAME_SHADE = 0.8  # of the stronger contrast; a subtitle is fainter than its title


def paragraphs(page: Page, texts: Sequence[Text], elements: Sequence[Node]) -> Iterator[Node]:
    """Close-set lines of one size and shade, each filled before the next begins."""

    icons = Grid(elements)

    def reach(text: Text) -> Box:
        leading = PROSE_LEADING if len(text.words) >= PROSE_WORDS else MAX_LEADING
        white = leading * max(text.box.height, page.em)
        return text.box.below(max(white + (page.params.text_gap - TEXT_GAP) * page.point, 0) + 1)

    def joins(upper: Text, lower: Text) -> bool:
        fits = _wraps(page, upper, lower) and _belong(page, icons, upper.box, lower.box)
        return fits and not _are_rows(page, upper, lower)

    for lines in clusters(texts, reach, joins):
        yield static_text(lines, page.em, "paragraphs" if len(lines) > 1 else "text")


def _wraps(page: Page, upper: Text, lower: Text) -> bool:
    a, b = upper.box, lower.box
    off_left, off_centre = abs(a.left - b.left), abs(a.centre_x - b.centre_x)
    if min(off_left, off_centre) > ALIGNED * page.em or b.top < a.centre_y or a.width < MIN_WRAPPED * page.em:
        return False
    mid_sentence = (upper.content or "").endswith(",") or ((lower.content or "")[:1].islower() and len(upper.words) > 1)
    if b.top - a.bottom > MAX_LEADING * max(a.height, page.em) + 1 and not (
        mid_sentence or a.width > PROSE_LINE * page.em
    ):
        return False
    if off_centre < off_left:
        return True
    size = max(page.em, min(a.height, b.height))  # a heading has few words to a line
    filled = a.width + lower.words[0].box.width + page.em >= b.width
    return filled and (mid_sentence or (len(upper.words) >= LONG_LINE_WORDS and a.width > LONG_LINE * size))


def _are_rows(page: Page, upper: Text, lower: Text) -> bool:
    """Both begin with the same word; or level with each stands a short text, and those two make a column."""
    if upper.words[0].text == lower.words[0].text and len(upper.words) == len(lower.words):
        return True
    for way in (-1, 1):
        firsts, seconds = (_level_with(page, line.box, way) for line in (upper, lower))
        for first, second in zip(firsts, seconds, strict=False):
            a, b = first.box, second.box
            if min(abs(a.left - b.left), abs(a.right - b.right)) > ALIGNED * page.em:
                break
            if len(first.words) < LONG_LINE_WORDS and len(second.words) < LONG_LINE_WORDS:
                return True
    return False


def _level_with(page: Page, line: Box, way: int) -> list[Text]:
    """The texts on its left or right, the nearest first."""
    near = page.scene.text_grid.touching(page.beside(line, way * CELL_REACH))
    level = (text for text in near if abs(text.box.centre_y - line.centre_y) < ALIGNED * page.em)
    return sorted((text for text in level if text.box.overlap_x(line) <= 0), key=lambda text: way * text.box.left)


def _belong(page: Page, icons: Grid[Node], upper: Box, lower: Box) -> bool:
    """Alike in size and shade, with no line between them, and not each behind an icon of its own."""
    between = Box(lower.left, upper.bottom, lower.left + 2, lower.top)
    if upper.height / lower.height not in SAME_SIZE or page.scene.regions.separator_grid.touching(between):
        return False
    first, second = (icons.indices_touching(page.beside(line, -ICON_GAP)) for line in (upper, lower))
    faint, strong = sorted(probes.contrast(page.screen, line) for line in (upper, lower))
    return faint > SAME_SHADE * strong and not (first and second and first != second)
