"""Know a node of one tree again in another: by its words or its look, its place, and the text before it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, LEAVES, TOGGLES, Role
from classic.core.scene import Scene
from classic.stages.describe.shapes import product
from classic.stages.taught.controls import LIKE_SIZE, NEAR, SAME_LOOK
from classic.stages.taught.draft import Part, opened
from classic.stages.taught.groups import HELD, MAX_HELD
from classic.stages.taught.lessons import Mark
from classic.stages.taught.pieces import MAX_LOOK, box_at, edges_of, letters_digest, look_of, patterns_of

RIM = 0.15  # of a button's side: its border, which is the same on them all
ROW_FIRST = 4  # a text on the same line is nearer than one above that is as far, by this factor

IsPrivate = Callable[[str], bool]


class Marks:
    """Of one screen. A part that was taken out can still be found, so that no other is taken for it."""

    def __init__(self, scene: Scene, root: Node) -> None:
        self.scene, self.root = scene, opened(root)
        self.parts = list(self.root.walk())
        self._texts = [leaf for leaf in root.leaves() if leaf.text and leaf.role not in FORM_ROLES]
        self._before, self._look = cache(self._text_before), cache(self._look_of)

    def mark(self, part: Part, is_private: IsPrivate, is_corrected: bool = True) -> Mark:
        """Private words are left out, but for the letters of the very node that was corrected."""
        seen, before = part.seen, self._before(part)
        title = title_of(seen)
        held = [letters_digest(text) for text in map(title_of, seen.leaves()) if text and not is_private(text)]
        mark = Mark(
            str(seen.role),
            edges_of(self.scene, seen.box, part.window),
            letters_digest(title) if title and (is_corrected or not is_private(title)) else None,
            self._look(part),
            letters_digest(before) if before and not is_private(before) else None,
            tuple(dict.fromkeys(held[:: max(-(-len(held) // MAX_HELD), 1)])),
        )
        return mark._replace(nth=self._fitting(mark).index(part))

    def find(self, mark: Mark) -> Part | None:
        return next(iter(self._fitting(mark)[mark.nth :]), None)

    def _fitting(self, mark: Mark) -> list[Part]:
        """The best first."""
        alike = [part for part in self.parts if self._is_alike(mark, part)]
        needs_both = not (mark.digest or mark.look or mark.holds) or (len(alike) > 1 and mark.role in LEAVES)
        found = []
        for part in alike:
            box, there = part.seen.box, box_at(self.scene, mark.edges, part.window)
            off = [abs(own - side) / self.scene.screen.scale for own, side in zip(box, there, strict=True)]
            is_there = max(off[:2] if part.seen.text or mark.digest else off) <= NEAR
            before = self._before(part)
            follows = before is not None and mark.after == letters_digest(before)
            is_same_role = part.seen.role == mark.role
            if is_there and (follows or not mark.after) if needs_both else is_there or (follows and is_same_role):
                found.append((not is_there, not is_same_role, sum(off), part))
        return [entry[-1] for entry in sorted(found, key=lambda entry: entry[:-1])]

    def _is_alike(self, mark: Mark, part: Part) -> bool:
        seen = part.seen
        if mark.digest:
            return (
                (title := title_of(seen)) is not None
                and letters_digest(title) == mark.digest
                and _is_same_kind(mark, seen)
            )
        if mark.look:
            if (look := self._look(part)) is None or look == mark.look:
                return look is not None
            sides = sorted((seen.box.shorter, box_at(self.scene, mark.edges, part.window).shorter))
            likeness = product(patterns_of([look]), patterns_of([mark.look]))[0, 0]
            return bool(likeness >= SAME_LOOK) and sides[1] <= LIKE_SIZE * sides[0]
        if seen.role != mark.role:
            return False
        held = {letters_digest(text) for text in map(title_of, seen.leaves()) if text}
        return len(held.intersection(mark.holds)) >= HELD * len(mark.holds)

    def _look_of(self, part: Part) -> str | None:
        """Of an icon. That of a control with a state or a value would change with it."""
        seen = part.seen
        is_icon = seen.role in LEAVES and seen.role not in (*TOGGLES, *FORM_ROLES, Role.SCROLL_BAR) and not seen.text
        if not is_icon or seen.box.longer > MAX_LOOK * self.scene.screen.scale:
            return None
        return look_of(self.scene, seen.box.grown(-RIM * seen.box.width, -RIM * seen.box.height))

    def _text_before(self, part: Part) -> str | None:
        box = part.seen.box
        earlier = (
            text
            for text in self._texts
            if part.window.holds_centre(text.box)
            and (text.box.centre_y < box.top or (text.box.centre_y < box.bottom and text.box.centre_x < box.left))
        )
        nearest = min(earlier, key=lambda text: distance(text.box, box), default=None)
        return nearest.text if nearest else None


def _is_same_kind(mark: Mark, seen: Node) -> bool:
    """A field is known by its label's words, and so is the label."""
    return (mark.role in FORM_ROLES) == (seen.role in FORM_ROLES) and (seen.role == mark.role or not seen.labelled_by)


def title_of(node: Node) -> str | None:
    """The words that stay when it is used."""
    if node.children or node.role not in LEAVES:
        return None
    return node.text if node.text and node.role not in FORM_ROLES else node.name if node.labelled_by else None


def distance(first: Box, second: Box) -> float:
    return max(-first.overlap_x(second), 0) / ROW_FIRST + max(-first.overlap_y(second), 0)
