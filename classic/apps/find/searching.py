"""One lookup in one tree: its scope, its matches and its misses."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from classic.apps.find import Lookup, reads_no_text
from classic.apps.find.grammar import wish_of
from classic.apps.find.matching import MAX_RELATIONS, Fit, Matcher, rivals_among
from classic.apps.find.misses import Miss, nearest
from classic.apps.find.parts import parts_of
from classic.apps.find.roles import role_named
from classic.apps.find.sentence import Phrase, phrases_of, relations
from classic.apps.find.survey import Survey
from classic.core.names import UNREAD, Words
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role

NAMED = 0.7  # of the best score, which a container has at least if it says the same


def search(root: Node, lookup: Lookup, among: Callable[[Node], bool] | None = None) -> list[Fit]:
    """Best first."""
    return _Search(root, lookup, among).fits


def misses(root: Node, lookup: Lookup) -> list[Miss]:
    if lookup.within is not None and not scopes_of(root, lookup.within):
        return misses(root, Lookup(lookup.within))
    done = _Search(root, lookup)
    wanted = [word for name in _names(done.phrases[-1], MAX_RELATIONS) for word in name] or done.phrases[-1].words
    return nearest(done.survey.nodes, wanted, done.objections)


def unjudged(root: Node, lookup: Lookup) -> str | None:
    phrase = phrases_of(lookup.command)[-1]
    named = "".join(word for name in _names(phrase) for word in name)
    if not any(map(str.isalnum, lookup.command)) and not named:
        return "the command names nothing"
    if (named or lookup.within) and reads_no_text(root):
        return "no text is read with --ocr none"
    if lookup.within is not None and not scopes_of(root, lookup.within):
        return f"nothing fits {quoted(lookup.within)}, in which it is to be sought"
    if any(c.isalpha() and not c.isascii() for c in named) and any(UNREAD in (n.text or "") for n in root.leaves()):
        return "some text on the screen cannot be read: give its language with --lang"
    return None


def scopes_of(root: Node, within: str | None) -> list[Node]:
    """Each window, group or row that the command names equally well."""
    if within is None:
        return [root]
    done = _Search(root, Lookup(within))
    # A window's title or a group's name says more here than a button that has the same words.
    holders = [fit for fit in rivals_among(done.fits, NAMED) if fit.node.children]
    return [_surroundings(done.survey, fit.node) for fit in rivals_among(holders or done.fits)]


class _Search:
    def __init__(self, root: Node, lookup: Lookup, among: Callable[[Node], bool] | None = None) -> None:
        role = None if lookup.role is None else role_named(lookup.role)
        self.phrases = phrases_of(lookup.command)
        names = list(_names(self.phrases[-1]))
        self.survey = Survey(root, lambda leaf: parts_of(leaf, names))
        if lookup.within is not None:
            self.survey.keep_to(scopes_of(root, lookup.within))
        self.survey.nodes = list(filter(among, self.survey.nodes))
        matcher = Matcher(self.survey, lookup.exact, role)
        self.fits = sorted(next(filter(None, map(matcher.fits, self.phrases)), []), key=lambda fit: -fit.score)
        self.objections = matcher.objections


def _names(phrase: Phrase, depth: int = 0) -> Iterator[Words]:
    """The words that are no grammar, of the thing and of what it lies beside."""
    target, _, anchor = next(relations(phrase), (phrase, None, None))
    if others := wish_of(target).others:
        yield target.words[others[0].start : others[-1].stop]
    if anchor and depth < MAX_RELATIONS:
        yield from _names(anchor, depth + 1)


def _surroundings(survey: Survey, node: Node) -> Node:
    """The node if it holds others, or else the smallest container that it names."""
    holders = (node, *survey.ancestors(node))
    return next((one for one in holders if one.role != Role.CELL and len(one.leaves()) > (one is not node)), node)
