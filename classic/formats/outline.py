"""An indented outline for people."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.node import Node, headline
from classic.core.quoting import quoted


def outline(root: Node) -> str:
    return "\n".join(_lines(root, 0))


def _lines(node: Node, depth: int) -> Iterator[str]:
    yield "  " * depth + headline(node)
    match node.extra.get("explanation"):
        case {"reasons": dict(reasons), **rest}:
            if reasons:
                yield "  " * depth + f"  # {_claim(node.rule, node.confidence, reasons)}"
            match rest.get("lost"):
                case {"role": role, "rule": rule, "confidence": confidence, "reasons": dict(others)}:
                    yield "  " * depth + f"  # not {_plain(role)}: {_claim(rule, confidence, others)}"
    for child in node.children:
        yield from _lines(child, depth + 1)


def _claim(rule: object, confidence: object, reasons: dict[str, object]) -> str:
    return _plain(f"{rule} {confidence} ({', '.join(f'{name} {weight}' for name, weight in reasons.items())})")


def _plain(words: object) -> str:
    """A stored tree may hold line breaks or a terminal's escapes."""
    return quoted(str(words))[1:-1]
