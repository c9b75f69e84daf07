"""The one place where bids meet: the best takes its ink, and any other that wants that ink loses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from classic.core.geometry import Box, corner_array
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Text, Word
from classic.core.spatial import Grid
from classic.stages.measure import rivals_among
from classic.stages.rules.candidate import Candidate
from classic.stages.rules.pictures import LEGIBLE

MIN_COUNT, MAX_DIGITS = 3, 4


@dataclass(eq=False)
class Bid:
    rule: str
    candidate: Candidate
    log_odds: float
    """That it is a control or an image at all, which is what it competes with."""
    confidence: float
    """That it is also operated as its role says."""
    is_enough: bool
    row: int | None = None
    """In the table, if the judge weighed it."""
    reasons: Mapping[str, float] | None = None
    """If the judge did not."""
    node: Node | None = None
    """Where a user's rule or a detector made one."""
    exactly: float = 1
    """The share of its confidence that is for this very role, and not for another that is operated alike."""
    runner_up: Bid | None = None

    @property
    def box(self) -> Box:
        return self.candidate.ink

    @property
    def as_rival(self) -> float:
        return self.confidence * self.exactly


def choose(ranked: Sequence[Bid], given: int = 0) -> tuple[list[Bid], list[Bid]]:
    """The winners; and the bids that were too weak to take ink that nothing else wanted.

    The first `given` stand whatever else does.
    """
    earlier = defaultdict(list)
    for one, other in zip(
        *(side.tolist() for side in rivals_among(corner_array([b.box for b in ranked]))), strict=True
    ):
        if other < one >= given:
            earlier[one].append(other)
    wins, weak = dict[int, Bid](), []
    for index in sorted(range(len(ranked)), key=lambda index: not ranked[index].is_enough):
        bid, holders = ranked[index], [wins[other] for other in earlier[index] if other in wins]
        for holder in holders:
            rivals = filter(None, (holder.runner_up, bid))
            holder.runner_up = max(rivals, key=lambda own: (own.candidate.role != holder.candidate.role, own.as_rival))
        if not holders and bid.is_enough:
            wins[index] = bid
        elif not holders:
            weak.append(bid)
    return list(wins.values()), weak


def share_out(texts: Sequence[Text], wins: Sequence[Bid]) -> tuple[dict[Bid, list[Text]], list[Text]]:
    """Each winner's words, and those that are left."""
    inks, owned, loose = Grid(wins), defaultdict[Bid, list[Text]](list), []
    for text in (own for whole in texts for own in _numbers_apart(whole)):
        for owner, part in _parts(text, inks.touching(text.box)):
            if owner and not (owner.candidate.role == Role.IMAGE and _is_legible(part)):
                owned[owner].append(part)
            else:
                loose.append(part)
    return owned, loose


def _numbers_apart(text: Text) -> list[Text]:
    """Numbers that count up one by one, as a week's days or a pager's do, are no phrase."""
    if len(text.words) < MIN_COUNT or not all((word.text or "").isdecimal() for word in text.words):
        return [text]
    numbers = [int((word.text or "")[:MAX_DIGITS]) for word in text.words]
    counts = all(after in (before + 1, 1) for before, after in pairwise(numbers)) and len(set(numbers)) == len(numbers)
    return [Text.of([word]) for word in text.words] if counts else [text]


def _parts(text: Text, near: list[Bid]) -> Iterator[tuple[Bid | None, Text]]:
    """A text stays whole, unless a bid is over some of its words only."""
    runs: list[tuple[Bid | None, list[Word]]] = []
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
