"""Score every node of a tree against one reading of a command."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest

from classic.apps.find.places import Side, area_fit, side_fit
from classic.apps.find.query import ICON, LAST, WEAK, Query
from classic.apps.find.words import NEAR_SPELLING, SYNONYM, is_misspelling, likeness, phrases_of, split
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, INTERACTIVE, PRESSABLE, TOGGLES, Role

Scores = dict[int, float]  # by a node's place in reading order

# What a word is worth when it is not on the node itself, but near it.
IN_GROUP, IN_LINE, IN_HEADING = 0.7, 0.55, 0.6
ACTS_ON = 0.95  # the most that a control scores for bearing the command's verb, with the rest beside it
SMALL_GROUP = 12  # leaves; a row or a card, whose members speak of one thing
UNSEEN = 0.5  # the weight left to a word that is nowhere on the screen: people say more than is written
EXTRA_WORDS = 0.3  # the share of the score that a node loses for saying much else besides
# What is left of a score for the wrong kind of element, for what cannot be used, for a group, and for a match on
# context alone.
OTHER_KIND, INERT, CONTAINER, CONTEXT_ONLY = 0.7, 0.88, 0.8, 0.85
BEHIND, GUESSED, LABEL = 0.9, 0.94, 0.9  # not in the front window; an icon's name; the label of a control
REQUIRED = 0.8  # of the words that must be there: one in five may be misread
CROSS = "ICON_X"
CHOSEN = 0.98  # of two that say the same, the one that is selected needs no click
NAMELESS_OTHER_KIND = 0.28  # with no words to go by, the kind is most of what is known
MAY_HOLD_ICON = 0.4  # added to that, for a titled control where an icon is asked for
NAMELESS = 0.8  # a node picked by kind and place alone gives way to one that says the same words
PEER = 0.85  # "the second one" counts among the nodes that score this share of the best
MAX_ANCHORS = 40  # bounds the work on a screen that repeats one word


class Ranker:
    def __init__(self, root: Node, parts_of: Callable[[Node], list[Node]]) -> None:
        self._window = root.box
        self.nodes: list[Node] = []
        self._ancestors: list[tuple[int, ...]] = []
        self._leaf_counts: defaultdict[int, int] = defaultdict(int)
        pending: list[tuple[Node, tuple[int, ...]]] = [(child, ()) for child in reversed(root.children)]
        while pending:
            node, above = pending.pop()
            pending += [(child, (*above, len(self.nodes))) for child in reversed(node.children)]
            for ancestor in () if node.children else above:
                self._leaf_counts[ancestor] += 1
            own = [node, *parts_of(node)]
            self.nodes += own
            self._ancestors += [above] * len(own)
        self._standing = _standings(self.nodes, self._ancestors)
        self._phrases = [phrases_of(node) for node in self.nodes]
        self._saying: defaultdict[str, list[int]] = defaultdict(list)
        for index, phrases in enumerate(self._phrases):
            for word in {word for phrase in phrases for word in phrase}:
                self._saying[word].append(index)

    def scores(self, readings: Sequence[Query]) -> Scores:
        """Each node by the reading that suits it best."""
        best: Scores = {}
        for query in readings:
            best.update({i: score for i, score in self._by_reading(query).items() if score > best.get(i, 0)})
        return best

    def ranked(self, readings: Sequence[Query], title: list[str], exact: bool) -> Scores:
        """`title` is the whole command: a node that says just that is meant, whatever else it could be taken for."""
        scores = {} if exact else self.scores(readings)
        wanted = [title, *(list(query.required) for query in readings[:1] if exact)]
        for index, (node, phrases) in enumerate(zip(self.nodes, self._phrases, strict=True)):
            if any(words in phrases for words in wanted):
                of_kind = not (exact and readings[0].kinds) or title in phrases or _is_kind(node, readings[0])
                own = (1 if node.role in INTERACTIVE else INERT) * (CONTAINER if node.children else 1)
                scores[index] = max(scores.get(index, 0), own * (CHOSEN if node.selected else 1) * of_kind)
        if readings[0].wants_row:
            scores = self.rows_of(scores) or scores
        return {index: score * self._standing[index] for index, score in scores.items()}

    def surroundings(self, index: int) -> Node:
        """The node if it holds others, or else the smallest container that it names."""
        above = (self.nodes[i] for i in (index, *reversed(self._ancestors[index])))
        return next((node for node in above if node.role != Role.CELL and len(node.leaves()) > 1), self.nodes[index])

    def rows_of(self, scores: Scores) -> Scores:
        """Each row, by the best of what it holds."""
        rows: Scores = {}
        for index, score in scores.items():
            for row in (above for above in self._ancestors[index] if self.nodes[above].role == Role.ROW):
                rows[row] = max(rows.get(row, 0), score)
        return rows

    def _by_reading(self, query: Query) -> Scores:
        scores = self._by_words(query)
        if query.verbatim:
            return {i: score for i, score in scores.items() if self._says_verbatim(i, query)}
        if not (query.names_something or query.required) and (query.is_placed or query.kinds):
            scores = self._by_kind(query, scores)
        elif query.side and query.kinds and not query.is_title and not any(scores.values()):
            # "The rocket icon left of Launch" may be an icon that has no name.
            scores = {index: OTHER_KIND * score for index, score in self._by_kind(query, scores).items()}
        if query.side:
            anchors = _best(self.scores(query.anchor))
            top = max(anchors.values(), default=0)
            # A lesser match for the anchor must not win by having a close neighbour.
            boxes = [(self.nodes[i].box, top**0.5 * (score / top) ** 3) for i, score in anchors.items()]
            for index in scores:
                box = self.nodes[index].box
                scores[index] *= max((s * side_fit(query.side, box, anchor) for anchor, s in boxes), default=0)
        scores = {i: s * area_fit(query.x, query.y, self.nodes[i].box, self._window) for i, s in scores.items()}
        if query.ordinal is None:
            return scores
        if any(scores.values()):
            return _counted(scores, query.ordinal)
        # Slides and pages bear their numbers, and not the word for them.
        return {i: CONTEXT_ONLY * UNSEEN for i, node in enumerate(self.nodes) if node.text == str(query.ordinal)}

    def _by_kind(self, query: Query, by_words: Scores) -> Scores:
        # Roles are sometimes wrong, so where a place is given the kind is only a preference.
        other_kind = NAMELESS_OTHER_KIND if query.is_placed else 0
        # The icon before a title is a part of its control.
        takes_titled = ICON in query.kinds and query.side in (Side.LEFT, Side.BEFORE)
        return {
            index: (NAMELESS if not query.kinds or _is_kind(node, query) else other_kind)
            + MAY_HOLD_ICON * (takes_titled and node.role in PRESSABLE and not _is_kind(node, query))
            + WEAK * by_words.get(index, 0)
            for index, node in enumerate(self.nodes)
            if not node.children and (node.role != Role.SCROLL_BAR or Role.SCROLL_BAR in query.kinds)
        }

    def _says_verbatim(self, index: int, query: Query) -> bool:
        said = {word for phrase in self._phrases[index] for word in phrase}
        others = {term for term, weight in query.terms.items() if weight == 1} - query.verbatim
        return query.verbatim <= said and (not others or any(likeness(a, b) for a in others for b in said))

    def _by_words(self, query: Query) -> Scores:
        own = {term: self._hits(term) for term in query.terms}
        self._credit_run_on_text(query, own)
        # "in" and "on" count only where they are all there is to go by.
        weights = {t: w * (1 if own[t] else UNSEEN) for t, w in query.terms.items() if w} or dict.fromkeys(own, 1.0)
        near = {term: _best(own[term]) for term in weights}
        grouped = {term: self._in_small_groups(own[term]) for term in weights}
        total, scores = sum(weights.values()), {}
        for index, node in enumerate(self.nodes):
            said = sum(weight * own[term].get(index, 0) for term, weight in weights.items())
            of_kind = _is_kind(node, query)
            if not said and not of_kind:
                continue
            around = {term: self._context(index, own[term], near[term], grouped[term]) for term in weights}
            if not self._has_required(index, query, own, around):
                continue
            found = sum(weight * max(own[term].get(index, 0), around[term]) for term, weight in weights.items())
            score = found / total * (1 - EXTRA_WORDS * (1 - self._share_asked(index, query)) if said else CONTEXT_ONLY)
            if node.role in INTERACTIVE and found > said and self._is_the_verb(index, query):
                score = max(score, ACTS_ON * min((said + (found - said) / IN_LINE) / total, 1))
            if query.kinds and not of_kind:
                is_near = node.role == Role.STATIC_TEXT and Role.LINK in query.kinds  # many links look like text
                score *= OTHER_KIND**2 if query.indirect else INERT if is_near else OTHER_KIND
            elif not query.kinds and node.role not in INTERACTIVE:
                score *= INERT
            scores[index] = score * (CONTAINER if node.children else 1) * (CHOSEN if node.selected else 1)
        return scores

    def _has_required(self, index: int, query: Query, own: dict[str, Scores], around: dict[str, float]) -> bool:
        """ "Save" is not "Save As", though it shares a word with it."""
        node, required = self.nodes[index], query.required
        if required and query.kinds and query.kinds <= FORM_ROLES | TOGGLES and node.role not in INTERACTIVE:
            return False  # a button may look like text, but a field's label is not the field
        if not required or self._is_cut_short(index, required) or self._runs_on(index, required):
            return True
        is_whole = self._phrases[index] and self._share_asked(index, query) >= NEAR_SPELLING
        said = {word for phrase in self._phrases[index] for word in phrase}

        def says(term: str) -> bool:
            alike = own[term].get(index, 0)
            if not query.is_title:
                return alike >= NEAR_SPELLING
            is_misread = alike == NEAR_SPELLING and any(abs(len(word) - len(term)) <= 1 for word in said)
            # An icon's name is a guess, so a like word will do; but a cross may close far more than "Cancel" would.
            is_like = alike >= SYNONYM and node.icon and not node.text and not node.icon.startswith(CROSS)
            return term in said or bool(is_whole and (is_misread or is_like))

        is_wordless = (_is_kind(node, query) and not node.text) or (node.icon and self._is_the_verb(index, query))
        says_more = any(
            own[term].get(index) for term, weight in query.terms.items() if weight == 1 and term not in required
        )
        uses_context = is_wordless or (says_more and not query.is_title)
        beside = {
            term for term in required if uses_context and not own[term].get(index) and around.get(term, 0) >= IN_LINE
        }
        held = sum(says(term) or term in beside for term in required)
        return held >= REQUIRED * len(required)

    def _runs_on(self, index: int, required: tuple[str, ...]) -> bool:
        """Whether it says those words, with a space or a letter lost."""
        whole = "".join(required)
        said = ("".join(phrase) for phrase in self._phrases[index] if len(phrase) < len(required))
        return any(abs(len(words) - len(whole)) <= 1 and is_misspelling(whole, words) for words in said)

    def _is_cut_short(self, index: int, required: tuple[str, ...]) -> bool:
        text = self.nodes[index].text or ""
        shown = " ".join(split(text))
        return (
            text.endswith("…")
            and " " in shown
            and " ".join(required).startswith(shown)
            and split(text)[-1] not in required
        )

    def _credit_run_on_text(self, query: Query, own: dict[str, Scores]) -> None:
        """A reader loses spaces as well as letters, so several words are also compared as one."""
        wanted = [term for term, weight in query.terms.items() if weight == 1]
        for index, phrases in enumerate(self._phrases if len(wanted) > 1 else ()):
            if any(is_misspelling("".join(wanted), "".join(phrase)) for phrase in phrases):
                for term in wanted:
                    own[term][index] = max(own[term].get(index, 0), NEAR_SPELLING)

    def _hits(self, term: str) -> Scores:
        hits: Scores = {}
        for word, indices in self._saying.items():
            if alike := likeness(term, word):
                hits.update({index: alike for index in indices if alike > hits.get(index, 0)})
        return hits

    def _in_small_groups(self, hits: Scores) -> Scores:
        groups: Scores = {}
        for index, alike in hits.items():
            for group in self._ancestors[index]:
                if self._leaf_counts[group] <= SMALL_GROUP:
                    groups[group] = max(groups.get(group, 0), alike)
        return groups

    def _context(self, index: int, hits: Scores, best_hits: Scores, groups: Scores) -> float:
        box, found = self.nodes[index].box, [0.0]
        for steps, group in enumerate(reversed(self._ancestors[index])):
            # A small table is a small group too, but its other rows are about other things.
            found += [IN_GROUP * groups.get(group, 0) / (1 + steps), IN_HEADING * hits.get(group, 0)]
        for other, alike in best_hits.items():
            beside = self.nodes[other]
            if not beside.children and box.overlap_y(beside.box) > min(box.height, beside.box.height) / 2:
                found.append(IN_LINE * alike)
        return max(found)

    def _is_the_verb(self, index: int, query: Query) -> bool:
        """The "Get" beside an app's name is what "get that app" means, though the name has more of the words."""
        verb = next(iter(query.terms))
        return any(len(phrase) == 1 and likeness(verb, phrase[0]) >= SYNONYM for phrase in self._phrases[index])

    def _share_asked(self, index: int, query: Query) -> float:
        """How much of what the node says is in the command."""
        return max(
            sum(max(likeness(term, word) for term in query.terms) for word in phrase) / len(phrase)
            for phrase in self._phrases[index]
        )


def _standings(nodes: list[Node], ancestors: list[tuple[int, ...]]) -> list[float]:
    """What decides between nodes that say the same."""
    labels = {node.labelled_by for node in nodes}
    has_front = any(node.role == Role.WINDOW and node.extra.get("focused") for node in nodes)

    def standing(node: Node, top: Node) -> float:
        is_behind = has_front and not top.extra.get("focused") and top.role != Role.MENU
        is_guessed = bool(node.icon) and not node.text
        return BEHIND**is_behind * GUESSED**is_guessed * LABEL ** (node.box in labels)

    return [standing(node, nodes[above[0]] if above else node) for node, above in zip(nodes, ancestors, strict=True)]


def _is_kind(node: Node, query: Query) -> bool:
    shows_glyph = node.icon or (node.role in (Role.IMAGE, Role.BUTTON, Role.DISCLOSURE_TRIANGLE) and not node.text)
    return node.role in query.kinds or (ICON in query.kinds and bool(shows_glyph))


def _best(scores: Scores) -> Scores:
    return dict(nlargest(MAX_ANCHORS, scores.items(), key=lambda item: item[1]))


def _counted(scores: Scores, ordinal: int) -> Scores:
    """Only the nth of the best, in reading order; nothing if there are too few."""
    top = max(scores.values(), default=0)
    peers = sorted(index for index, score in scores.items() if score >= PEER * top)
    chosen = peers[-1:] if ordinal == LAST else peers[ordinal - 1 : ordinal]
    return dict.fromkeys(chosen, top)
