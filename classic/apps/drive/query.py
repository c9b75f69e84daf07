"""A chain of steps: what it finds on a page, and why it finds nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from classic.apps.drive.errors import Ambiguous, NotYet
from classic.apps.drive.page import Page
from classic.apps.drive.selectors import Step, Text, below, has_part, name_fit, name_of, text_of
from classic.apps.drive.tables import headers_of
from classic.apps.find import TRUNCATED
from classic.apps.find.misses import SHOWN, nearest
from classic.core.names import split
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role

MAX_LISTED, MAX_SAID = 8, 60  # matches; characters


@dataclass(frozen=True)
class Query:
    steps: tuple[Step, ...] = ()
    title: Text | None = None
    """Of the window that it keeps to."""

    def __str__(self) -> str:
        return ".".join(step.code for step in self.steps) or "the screen"

    def then(self, step: Step) -> Query:
        return Query((*self.steps, step), self.title)

    def stages(self, page: Page, start: Node | None = None) -> Iterator[list[Node]]:
        """The nodes before the first step, and after each."""
        nodes = [start or page.root]
        yield nodes
        for step in self.steps:
            yield (nodes := taken(step, page, nodes))

    def nodes(self, page: Page, start: Node | None = None) -> list[Node]:
        return list(self.stages(page, start))[-1]

    def one(self, page: Page) -> Node:
        return self.only(page, self.nodes(page))

    def only(self, page: Page, nodes: list[Node]) -> Node:
        if not nodes:
            raise NotYet(self.why_none(page))
        if len(nodes) > 1:
            listed = "".join(f"\n  {described(page, node)}" for node in nodes[:MAX_LISTED])
            raise Ambiguous(f"{len(nodes)} things match, and it must be one:{listed}")
        return nodes[0]

    def why_none(self, page: Page) -> str:
        stages = list(self.stages(page))
        at = next(number for number, nodes in enumerate(stages) if not nodes) - 1
        step, before = self.steps[at], stages[at]
        lines = [f"nothing matches {step.code}", *_misses(page, step, before)]
        return "\n  ".join(lines + [TRUNCATED] * bool(page.root.extra.get("truncated")))


def taken(step: Step, page: Page, nodes: list[Node]) -> list[Node]:
    """What a modal dialog blocks is meant only if nothing else fits."""
    found = step.select(page, nodes) if nodes else []
    return [node for node in found if not page.is_blocked(node)] or found


def described(page: Page, node: Node) -> str:
    said, row, top = name_of(node) or text_of(node), page.survey.holder(node, Role.ROW), page.top(node)
    parts = [page.role(node), quoted(said[:MAX_SAID]) if said else "", f"at {node.box.xywh}"]
    parts.append(f"in the row {quoted(text_of(row)[:MAX_SAID])}" if row else "")
    parts.append(f"in {quoted(top.name)}" if top.name and top is not node else "")
    return " ".join(filter(None, parts))


def _misses(page: Page, step: Step, before: list[Node]) -> Iterator[str]:
    if step.code.startswith("window("):
        titles = [w.title for w in page.view.stack or () if w.title] or [w.name for w in page.windows if w.name]
        yield f"the windows are: {', '.join(map(quoted, titles)) or 'none'}; one that is wholly hidden cannot match"
        return
    if step.code.startswith("cell("):
        for row in (node for node in before[:1] if node.role == Role.ROW):
            yield f"the columns are: {', '.join(quoted(h.text or '') for h in headers_of(page, row)) or 'unnamed'}"
        yield from (f"nearest: {described(page, node)}: it has no such cell" for node in before[:1])
        return
    nodes, sought, test = before if step.narrows else below(page, before), step.sought, step.test or (lambda p, n: None)
    has_words = [n for n in nodes if sought is not None and (name_fit(sought, n) or _paints(n, sought))]
    objections = {id(n): reason for n in (nodes if step.narrows else has_words) if (reason := test(page, n))}
    words = split(sought.pattern if isinstance(sought, re.Pattern) else sought or "")
    misses = nearest(nodes, words, objections)
    yield from (f"nearest: {described(page, miss.node)}: {miss.reason}" for miss in misses)
    if not misses and step.test:
        others = [node for node in nodes if test(page, node) is None][:SHOWN]
        yield from (f"nearest: {described(page, node)}: it has another name" for node in others)


def _paints(node: Node, sought: Text) -> bool:
    return not node.children and has_part(text_of(node), sought)
