"""When two pieces of text say the same."""

from __future__ import annotations

from classic.core.node import Node
from classic.core.words import words

STEM = 5  # letters: "minimise" and "minimize" agree this far
FILLER = {"button", "icon", "the", "a", "an", "to", "of", "this", "in", "on", "go", "option", "show", "toggle"}
# Part of the definition of `icon`, and so kept apart from the engine's own tables.
SYNONYMS = [
    set(line.split())
    for line in (
        "add new create plus insert",
        "play run start execute",
        "refresh reload restart revert",
        "back previous",
        "forward next",
        "search find",
        "menu more options actions navigation",
        "settings preferences configure",
        "delete remove trash",
        "close cancel dismiss clear",
        "edit rename",
        "copy duplicate clone",
        "open folder browse",
        "sidebar panel pane",
        "user account profile person",
        "help question",
        "info information details about",
        "maximize maximise zoom fullscreen",
        "minimize minimise",
        "download import",
        "upload export",
        "up parent",
    )
]


def meaning(node: Node) -> list[str]:
    return [word for word in words(f"{node.name or ''} {node.description or ''}".lower()) if word not in FILLER]


def same_meaning(true: Node, found: Node) -> bool:
    """The prediction's first word, or a synonym, is in the toolkit's own name or tooltip."""
    said = set(meaning(found)[:1])
    accepted = said.union(*(group for group in SYNONYMS if group & said))
    return bool({word[:STEM] for word in accepted} & {word[:STEM] for word in meaning(true)})
