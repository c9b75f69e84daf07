"""Which of a screen's words belong to its user, and so stay out of a profile; and which words a profile does hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.stages.taught.lessons import Lessons
from classic.stages.taught.pieces import digest_of, letters_digest

CONTENT = frozenset({Role.TABLE, Role.OUTLINE, Role.LIST, Role.ROW, Role.CELL})
SAME_VIEW = 0.5  # of the texts of the screen that has fewer
SAME_SPOT = 0.25  # of a text's height, between the corners or the middles of two


class Shown(NamedTuple):
    text: str
    box: Box
    is_listed: bool


def shown_in(root: Node, texts: Iterable[tuple[str | None, Box]]) -> list[Shown]:
    lists = Grid(node for node in root.walk() if node.role in CONTENT)
    return [Shown(text, box, any(n.box.holds_centre(box) for n in lists.touching(box))) for text, box in texts if text]


def has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


class Secrets:
    """What holds digits, what gives way to another text in a like view, and what a list shows on one screen alone."""

    def __init__(self, screens: Sequence[Sequence[Shown]]) -> None:
        digests = [{digest_of(shown.text) for shown in screen} for screen in screens]
        seen = Counter(digest for own in digests for digest in own)
        listed = (digest_of(shown.text) for screen in screens for shown in screen if shown.is_listed)
        self._digests = {digest for digest in listed if seen[digest] == 1}
        for first, second in combinations(range(len(screens)), 2):
            shared = digests[first] & digests[second]
            if len(shared) >= SAME_VIEW * min(len(digests[first]), len(digests[second])):
                ours, theirs = ([s for s in screens[i] if digest_of(s.text) not in shared] for i in (first, second))
                grid = Grid(theirs)
                pairs = ((a, b) for a in ours for b in grid.touching(a.box) if _is_same_spot(a.box, b.box))
                self._digests.update(digest_of(shown.text) for pair in pairs for shown in pair)

    def __call__(self, text: str) -> bool:
        return has_digits(text) or digest_of(text) in self._digests


def _is_same_spot(first: Box, second: Box) -> bool:
    across = min(abs(first.left - second.left), abs(first.centre_x - second.centre_x), abs(first.right - second.right))
    return max(across, abs(first.centre_y - second.centre_y)) <= SAME_SPOT * first.height


def without_plain_titles(lessons: Lessons) -> Lessons:
    """A control's `text` as its digest. One that holds digits is kept only if it has a name."""
    kept = (c for c in lessons.controls if c.name or not has_digits(c.text or ""))
    return replace(
        lessons, controls=tuple(c._replace(text=None, digest=digest_of(c.text)) if c.text else c for c in kept)
    )


class Stored(NamedTuple):
    plain: list[str]
    digested: list[str]
    earlier: int
    """How many more digests are of texts that these screens do not show."""


def words_in(lessons: Lessons, texts: Sequence[str]) -> Stored:
    """`texts` are those of the screens, by which digests are turned back into words."""
    corrections = lessons.corrections
    plain = [lesson.name for lessons_of_a_kind in (lessons.controls, lessons.groups) for lesson in lessons_of_a_kind]
    plain += [words for c in corrections for words in (c.name, c.text, c.value)]
    marks = [mark for c in corrections for mark in (c.of, c.into, *c.near) if mark]
    digests = {digest for c in lessons.controls for digest in (c.digest, c.after)} | {c.read for c in corrections}
    digests |= {digest for mark in marks for digest in (mark.digest, mark.after, *mark.holds)}
    digests |= {digest for group in lessons.groups for digest in group.holds}
    digests -= {None, digest_of(""), *map(digest_of, Role)}
    known = {letters_digest(text): "".join("#" if char.isdigit() else char for char in text) for text in texts}
    known |= {digest_of(text): text for text in texts}
    found = sorted({known[digest] for digest in digests if digest in known})
    return Stored(sorted(set(filter(None, plain))), found, len(digests - known.keys()))
