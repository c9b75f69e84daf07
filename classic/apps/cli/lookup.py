"""What `find` and `wait` share: the flags that narrow a search, and how matches are printed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from classic.apps.cli import emit, report
from classic.apps.find import Lookup, Match, rivals
from classic.core.node import Node, headline
from classic.core.quoting import json_text

NOTHING_FITS, NOT_UNIQUE = 1, 6

_OPTIONS = (
    click.option("--role", metavar="ROLE", help="Only this role, such as button or AXTextField."),
    click.option("--exact", is_flag=True, help="Only what is named by just these words."),
    click.option("--within", metavar="COMMAND", help="Only inside the window, group or row that this finds."),
    click.option("--unique", is_flag=True, help=f"If several fit equally, list them and exit with {NOT_UNIQUE}."),
    click.option("--json", "as_json", is_flag=True, help="Print a list of nodes, each with its point and score."),
    click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="Print at most this many."),
)


def lookup_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def print_matches(matches: list[Match], wish: str, unique: bool, as_json: bool, limit: int) -> int:
    """Returns the exit status."""
    matches = rivals(matches) if unique else matches[:limit]
    if as_json:
        emit(json_text([match.to_dict() for match in matches]))
    elif matches:
        emit("\n".join(map(_line, matches)))
    if not matches:
        report(f'nothing on this screen fits "{wish}"')
        return NOTHING_FITS
    if unique and len(matches) > 1:
        report(f'{len(matches)} things fit "{wish}" equally: narrow it with --role, --within or --window')
        return NOT_UNIQUE
    return 0


def report_misses(lookup: Lookup, root: Node) -> None:
    for miss in lookup.misses(root):
        report(f"nearest: {miss}")


def _line(match: Match) -> str:
    """For a live screen, the point is the mouse's."""
    x, y = match.node.extra.get("screen_point", match.point)
    return f"{x},{y}\t{match.score:.2f}\t{headline(match.node)}"
