"""The one place where claims meet: the best takes its ink, and any other that wants that ink loses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from classic.core.claims import LIKELY, Weighed
from classic.core.geometry import Box
from classic.core.kernels import Kernel, Table
from classic.core.roles import Role
from classic.core.scene import Text, Word
from classic.core.spatial import ROW_HEIGHT, STRIPS, Grid

CONTESTED = 0.35  # of the smaller box; neighbours that share a border overlap less
HEARD, SECONDED = 0.3, 0.6  # of `LIKELY`, for a claim to second another; and the share of its confidence that it adds
WEAK, ENOUGH, GIVEN = range(3)  # a claim takes nothing, takes ink that is free, or stands whatever else does
LEGIBLE = 0.8  # the reader's confidence in words that a picture leaves as text


@dataclass(eq=False)
class Win:
    best: Weighed
    runner_up: Weighed | None = None

    @property
    def box(self) -> Box:
        return self.best.box


def contest(first: Box, second: Box) -> bool:
    return first.overlap(second) > CONTESTED * min(first.area, second.area)


def resolve(
    claims: Iterable[Weighed], strength: Callable[[Weighed], float], given: Iterable[Weighed] = ()
) -> tuple[list[Win], list[Weighed]]:
    """The winners, `given` first; and the claims that were too weak to take ink that nothing else wanted."""
    # The box and the rule's name break ties, so that the order in which claims were made changes nothing.
    ranked = sorted(claims, key=lambda claim: (-strength(claim), claim.box, claim.rule))
    enough = _enough(ranked)
    offers = [(claim, GIVEN) for claim in given]
    offers += [(claim, ENOUGH) for claim in ranked if id(claim) in enough]
    offers += [(claim, WEAK) for claim in ranked if id(claim) not in enough]
    if not offers:
        return [], []
    losses = _losses([(*claim.box, standing) for claim, standing in offers])
    lost = {loser for loser, _ in losses}
    wins = {index: Win(claim) for index, (claim, standing) in enumerate(offers) if standing and index not in lost}
    for loser, holder in losses:
        claim, win = offers[loser][0], wins[holder]
        if not win.runner_up or claim.log_odds > win.runner_up.log_odds:
            win.runner_up = claim
    return list(wins.values()), [c for index, (c, standing) in enumerate(offers) if not standing and index not in lost]


@Kernel
def _losses(offers: Table) -> list[tuple[int, int]]:
    """Each offer in turn takes its ink, or loses to the earlier ones that hold it: the loser's index, and theirs."""
    holders = [[0] * 0 for _ in range(STRIPS)]  # Numba must be told what an empty list will hold
    losses, seen_by = [], [-1] * len(offers)
    for index in range(len(offers)):
        left, top, right, bottom, standing = offers[index]
        first, last = int(top // ROW_HEIGHT), int(bottom // ROW_HEIGHT)
        rows, is_free = range(first, min(last + 1, first + STRIPS)), True
        for row in rows:
            for other in holders[row % STRIPS]:
                x1, y1, x2, y2, _ = offers[other]
                if x1 < right and x2 > left and y1 < bottom and y2 > top and seen_by[other] != index:
                    seen_by[other] = index
                    shared = (min(right, x2) - max(left, x1)) * (min(bottom, y2) - max(top, y1))
                    smaller = min((right - left) * (bottom - top), (x2 - x1) * (y2 - y1))
                    if standing != GIVEN and shared > CONTESTED * smaller:
                        losses.append((index, other))
                        is_free = False
        if is_free and standing != WEAK:
            for row in rows:
                holders[row % STRIPS].append(index)
    return losses


def _enough(claims: Sequence[Weighed]) -> set[int]:
    """Two rules may each doubt their own role for a thing, and still agree that it is more than text."""
    enough = {id(claim) for claim in claims if claim.confidence >= LIKELY}
    doubtful = [claim for claim in claims if LIKELY * HEARD <= claim.confidence < LIKELY]
    grid = Grid(doubtful)
    for claim in doubtful:
        box = claim.box
        same_ink = (
            o
            for o in grid.touching(box)
            if o.rule != claim.rule and box.holds_centre(o.box) and o.box.holds_centre(box)
        )
        second = max((other.confidence for other in same_ink), default=0)
        if second <= claim.confidence and claim.confidence + SECONDED * second >= LIKELY:
            enough.add(id(claim))
    return enough


def share_out(texts: Sequence[Text], wins: Sequence[Win]) -> tuple[dict[Win, list[Text]], list[Text]]:
    """Each winner's words, and those that are left."""
    inks, nodes = Grid(wins), [win.best.claim.node for win in wins]
    areas, win_of = Grid(nodes), {id(node): win for node, win in zip(nodes, wins, strict=True)}
    owned: dict[Win, list[Text]] = defaultdict(list)
    loose = []
    for text in texts:
        for owner, part in _parts(text, inks.touching(text.box)):
            if not owner and part is text:
                around = [node for node in areas.touching(text.box) if node.box.holds_centre(text.box)]
                owner = win_of[id(min(around, key=lambda node: node.box.area))] if around else None
            if owner and not (owner.best.claim.node.role == Role.IMAGE and _is_legible(part)):
                owned[owner].append(part)
            else:
                loose.append(part)
    return owned, loose


def _parts(text: Text, near: list[Win]) -> Iterator[tuple[Win | None, Text]]:
    """A text stays whole, unless a claim is over some of its words only."""
    runs: list[tuple[Win | None, list[Word]]] = []
    for word in text.words:
        owner = min((w for w in near if w.box.holds_centre(word.box)), key=lambda win: win.box.area, default=None)
        if runs and runs[-1][0] is owner:
            runs[-1][1].append(word)
        else:
            runs.append((owner, [word]))
    if len(runs) == 1:
        yield runs[0][0], text
    else:
        yield from ((owner, Text.of(words, text.pitch)) for owner, words in runs)


def _is_legible(text: Text) -> bool:
    return text.confidence >= LEGIBLE and len(text.content or "") > 2
