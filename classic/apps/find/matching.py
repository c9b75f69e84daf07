"""Which nodes a command means.

A node matches when every word of the command is accounted for: by the node's whole title, by grammar that is true of
it, or by words written in its row. The score only puts the matches in order.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from classic.apps.find import RIVAL
from classic.apps.find.context import is_around, is_held
from classic.apps.find.grammar import ASKING, LAST, Sort, Wish, wish_of
from classic.apps.find.places import area_fit, side_fit
from classic.apps.find.roles import ICON, NUMBER_FIELD, STATES, has_role, is_kin
from classic.apps.find.sentence import Phrase, relations
from classic.apps.find.survey import Survey
from classic.apps.find.titles import content_of, icon_words, is_cut_from, is_icon, titles_of
from classic.core.geometry import Box
from classic.core.names import SAME, SLIP, holds, runs
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import INPUTS, INTERACTIVE, Role

# What is left of the score: for a field's content, another word for an icon, a part of a text, and no title at all.
CONTENT, SYNONYM, PART, UNTITLED = 0.9, 0.85, 0.7, 0.6
KIN, ELSEWHERE, NEEDS_CONTEXT = (
    0.8,
    0.9,
    0.9,
)  # a kindred role; not seen to be in the toolbar; named with its row's help
INERT, CONTAINER, LABEL, GUESSED = 0.88, 0.8, 0.9, 0.94  # no control; a group; a control's label; an icon's name
DISABLED = 0.94
BEHIND, BLOCKED, CHOSEN = 0.9, 0.7, 0.98  # not in the front window; behind a modal; selected, so it needs no click
ASKED = 0.85  # "get the app" means a button titled Get, if there is one, and only else the app
PEER = 0.85  # "the second one" counts among the nodes that score this share of the best
MAX_RELATIONS = 3  # "left of the icon below the title" has two
MAX_ANCHORS = 40  # bounds the work on a screen that repeats one word
SPARE_WORDS = 2  # of grammar, that may be the ends of a text's part: "the end of"


class Fit(NamedTuple):
    node: Node
    score: float


class Matcher:
    def __init__(self, survey: Survey, exact: bool = False, role: str | None = None) -> None:
        self._survey, self._exact, self._role = survey, exact, role
        self._wish = cache(wish_of)
        self.objections: dict[int, str] = {}
        """For a node that has the title, by its `id()`: why it does not match."""

    def fits(self, phrase: Phrase, depth: int = 0) -> list[Fit]:
        """In reading order. What looks like a place may be part of a title, so the whole is tried first."""
        if not depth:
            self.objections.clear()
        found = self._named(phrase, depth)
        for target, side, anchor in relations(phrase) if not found and depth < MAX_RELATIONS else ():
            anchors = rivals_among(self.fits(anchor, depth + 1), PEER)[:MAX_ANCHORS]
            for node, score in self._named(target, depth, is_placed=True) if anchors else ():
                others = (a.node for a in anchors if a.node is not node and self._may_adjoin(node, a.node))
                if fit := max((side_fit(side, node.box, other.box) for other in others), default=0):
                    found.append(Fit(node, score * fit))
                else:
                    self.objections[id(node)] = f"it is not {side.value} {quoted(' '.join(anchor.words))}"
            break
        return found

    def _may_adjoin(self, node: Node, anchor: Node) -> bool:
        return self._survey.layer(node) is self._survey.layer(anchor)

    def _named(self, phrase: Phrase, depth: int, is_placed: bool = False) -> list[Fit]:
        by_title: dict[range, list[Fit]] = {}
        for node in self._survey.nodes:
            for title, worth in self._titles(phrase, node):
                score = self._judged(phrase, title, worth, node, is_placed, None if depth else self._role)
                if isinstance(score, str):
                    if title and worth >= CONTENT * SLIP:
                        self.objections.setdefault(id(node), score)
                elif score:
                    by_title.setdefault(title, []).append(Fit(node, worth * score * self._standing(node)))
        best: dict[int, float] = {}
        for title, fits in by_title.items():
            for node, score in self._counted(phrase, title, fits):
                best[id(node)] = max(best.get(id(node), 0), score)
        return [Fit(node, best[id(node)]) for node in self._survey.nodes if id(node) in best]

    def _titles(self, phrase: Phrase, node: Node) -> Iterator[tuple[range, float]]:
        """Each run of the command's words that the node says, and what that is worth."""
        said = [(title, SAME) for title in titles_of(node)] + [(content_of(node), CONTENT)]
        said += [] if self._exact else [(words, SYNONYM) for words in icon_words(node)]
        for words, worth in said:
            for start, end, alike in runs(words, phrase.words):
                if alike == SAME or not self._exact:
                    yield range(start, end), worth * alike
        if self._exact:
            return
        yield range(0), UNTITLED
        others = self._wish(phrase).others
        for start in range(max(others[0].start - SPARE_WORDS, 0), others[0].start + 1) if others else ():
            for end in range(others[-1].stop, min(others[-1].stop + SPARE_WORDS, len(phrase.words)) + 1):
                if is_cut_from(phrase.words[start:end], node):
                    yield range(start, end), SLIP
                elif alike := self._part_of_text(phrase, range(start, end), node):
                    yield range(start, end), PART * alike

    def _part_of_text(self, phrase: Phrase, part: range, node: Node) -> float:
        """A control's title must be there whole; prose, typed text and a hint in a field need not."""
        wish, is_written = self._wish(phrase, part), any(map(phrase.is_written, part))
        if node.role == Role.WINDOW:
            texts = titles_of(node)
        elif is_written and (wish.verb or wish.own.kinds - {Role.STATIC_TEXT}):
            texts = []
        elif node.role in INPUTS:
            texts = (
                [content_of(node)] * (not wish.own.kinds) if node.labelled_by else [content_of(node), *titles_of(node)]
            )
        else:
            is_prose = node.role == Role.STATIC_TEXT and self._survey.layer(node).role != Role.MENU
            texts = titles_of(node) if is_prose else []
        wanted = phrase.words[part.start : part.stop]
        # The shorter text comes first, but by too little to settle a tie.
        return max(
            (holds(text, wanted) * (1 - (1 - RIVAL) * (1 - len(wanted) / len(text))) for text in texts if text),
            default=0,
        )

    def _judged(
        self, phrase: Phrase, title: range, worth: float, node: Node, is_placed: bool, role: str | None
    ) -> float | str:
        """What is left of its score, or why it does not match."""
        wish = self._wish(phrase, title)
        if not has_role(node, role):
            return f"it is {_a(node.role_description)}"
        if not title and not (
            wish.own.kinds or wish.own.states or (role and wish.others) or (is_placed and wish.has_article)
        ):
            return 0
        score = self._kind_fit(wish, node, bool(title), is_placed, bool(role))
        if not score:
            return f"it is {_a(node.role_description)}" + (f", not {_a(wish.own.said)}" if wish.own.said else "")
        if state := next((state for state in wish.own.states if not STATES[state](node)), None):
            return f"it is not {state}"
        if not (area := area_fit(wish.x, wish.y, node.box, self._frame(node))):
            return "it is in another part of the window"
        if not (held := is_held(self._survey, node, wish, ELSEWHERE)):
            return f"it is not in {_a(' '.join((*wish.holder.states, wish.holder.said)))}"
        if is_placed and not title and _is_unnamed_icon(phrase, wish, node):
            return score * area * KIN
        for run in wish.others:
            words = phrase.words[run.start : run.stop]
            may_lean = not self._exact and (not title or node.role in INTERACTIVE or wish.has_link)
            if not (around := may_lean and is_around(self._survey, node, words, wish, bool(title))):
                return f"neither it nor its row says {quoted(' '.join(words))}"
            score *= NEEDS_CONTEXT * around
        return score * area * held * (ASKED if wish.verb in ASKING else 1)

    def _kind_fit(self, wish: Wish, node: Node, is_titled: bool, is_placed: bool, has_own_role: bool) -> float:
        kinds = wish.own.kinds
        if not kinds:
            if not (is_titled or has_own_role or wish.own.states) and (node.children or node.role == Role.SCROLL_BAR):
                return 0
            if wish.verb and node.role == Role.SLIDER:
                return INERT * CONTAINER  # a click would move it, which "choose" does not ask for
            return CONTAINER * INERT if node.children else 1 if node.role in INTERACTIVE else INERT
        if is_kind(node, wish.own):
            return CONTAINER if node.children else 1
        if is_titled:
            shows_icon = ICON in kinds and node.role in INTERACTIVE - INPUTS
            return KIN * (wish.has_article and (shows_icon or is_kin(node, kinds)))
        return KIN * bool(is_placed and Role.STATIC_TEXT in kinds and node.text)

    def _frame(self, node: Node) -> Box:
        return (self._survey.holder(node, Role.WINDOW) or self._survey.root).box

    def _standing(self, node: Node) -> float:
        """What decides between nodes that say the same."""
        survey = self._survey
        is_guessed = is_icon(node) and bool(node.name)
        own = LABEL ** survey.is_label(node) * GUESSED**is_guessed * CHOSEN ** bool(node.selected)
        own *= DISABLED ** (node.enabled is False)
        return float(own * BEHIND ** survey.is_behind(node) * BLOCKED ** survey.is_blocked(node))

    def _counted(self, phrase: Phrase, title: range, fits: list[Fit]) -> list[Fit]:
        """Only the nth of the best, in reading order; nothing if there are too few."""
        ordinal = self._wish(phrase, title).ordinal
        if ordinal is None:
            return fits
        peers = list({id(fit.node): fit for fit in rivals_among(fits, PEER)}.values())
        if len(peers) == 1 and title and not phrase.is_written(title.start):
            return []  # a lone "Name" is not the "last name"
        return peers[-1:] if ordinal == LAST else peers[ordinal - 1 : ordinal]


def rivals_among(fits: list[Fit], share: float = RIVAL) -> list[Fit]:
    best = max((fit.score for fit in fits), default=0)
    return [fit for fit in fits if fit.score >= share * best]


def is_kind(node: Node, sort: Sort) -> bool:
    if ICON in sort.kinds:
        return is_icon(node)
    if NUMBER_FIELD in sort.kinds:
        return node.role == Role.INCREMENTOR or (node.role in INPUTS and str(node.value).isdigit())
    return node.role in sort.kinds or node.subrole in sort.kinds


def _is_unnamed_icon(phrase: Phrase, wish: Wish, node: Node) -> bool:
    """ "The rocket icon left of Launch" may be an icon that has no name here, but not one that has another."""
    is_described = not any(phrase.is_written(at) for run in wish.others for at in run)
    return ICON in wish.own.kinds and not node.name and is_described and not wish.has_link


def _a(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
