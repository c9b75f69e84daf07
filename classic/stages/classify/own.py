"""A user's own rule, and all of the layout that it may rely on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from classic.core.claims import Claim
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.plugins import blaming
from classic.core.scene import Scene


class Unit(Protocol):
    """A text with the icon before it and the arrow after it, or an icon alone."""

    @property
    def box(self) -> Box:
        """Tight around its ink."""

    @property
    def title(self) -> str:
        """Empty for an icon."""


class Layout(Protocol):
    @property
    def units(self) -> Sequence[Unit]: ...

    @property
    def rows(self) -> Sequence[Sequence[Unit]]:
        """The runs of units at like gaps along a line. Each unit is in one."""

    @property
    def columns(self) -> Sequence[Sequence[Unit]]:
        """The runs of units that start at about one x. Each unit is in one."""

    @property
    def em(self) -> float:
        """The height of the body text, in pixels."""

    @property
    def scene(self) -> Scene: ...


Rule = Callable[[Layout], Iterable[Claim]]


def guarded(name: str, rule: Rule) -> Rule:
    def claims(layout: Layout) -> list[Claim]:
        with blaming(f'the rule "{name}" failed'):
            return [_checked(claim) for claim in rule(layout)]

    return claims


def _checked(claim: object) -> Claim:
    if not (isinstance(claim, Claim) and isinstance(claim.node, Node) and isinstance(claim.node.box, Box)):
        raise TypeError(f"a rule yields Claim(Node(role, box)), not {claim!r:.80}")
    because, despite = ({name: float(held) for name, held in side.items()} for side in (claim.because, claim.despite))
    if wrong := [name for name, held in (because | despite).items() if not 0 <= held <= 1]:
        raise ValueError(f'the reason "{wrong[0]}" must hold from 0 to 1')
    return Claim(claim.node, because, despite, claim.over)
