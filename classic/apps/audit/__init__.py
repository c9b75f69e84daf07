"""Compare an app's own accessibility tree with what its screenshot shows.

The engine errs too, so every test here asks for more than a mere disagreement with it.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from classic.apps.audit.faults import is_blank, is_misclassified, is_surely_there, is_unnamed
from classic.apps.audit.findings import Fault, Finding, Grade
from classic.apps.audit.pairing import covered, in_place, moved
from classic.core.classes import UNSCORED, is_leaf_role
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.screen import Screen

WINDOW_BUTTONS = 3  # which macOS adds to any window
CLEARLY_GROUPED = 3  # groups on the screen


def audit(screen: Screen, visible: Node, tree: Node, ignore: Sequence[Box] = ()) -> list[Finding]:
    """`visible` is the engine's tree of `screen`. Findings come from top to bottom."""
    claimed, seen = (
        [n for n in elements(root) if not any(a.holds_centre(n.box) for a in ignore)] for root in (tree, visible)
    )
    placed = in_place(claimed, seen)
    homeless = [node for row, node in enumerate(claimed) if row not in placed]
    taken = set(placed.values())
    spare = [node for column, node in enumerate(seen) if column not in taken]
    shifts = moved(homeless, spare, [claimed[row] for row in placed])
    unexplained = [node for column, node in enumerate(spare) if column not in shifts.values()]

    findings = [Finding(Fault.SHIFTED, homeless[row], spare[column]) for row, column in shifts.items()]
    findings += [
        Finding(Fault.INVISIBLE, node)
        for row, node in enumerate(homeless)
        if row not in shifts and is_blank(screen, node)
    ]
    findings += [
        Finding(Fault.MISSING, seen=node)
        for node, is_covered in zip(unexplained, covered(unexplained, claimed), strict=True)
        if not is_covered and is_surely_there(node)
    ]
    for row, node in enumerate(claimed):
        twin = seen[placed[row]] if row in placed else None
        findings += [Finding(Fault.MISCLASSIFIED, node, twin)] * bool(twin and is_misclassified(node, twin))
        findings += [Finding(Fault.UNNAMED, node)] * is_unnamed(node, twin)
    if len(claimed) > WINDOW_BUTTONS and not _group_count(tree) and _group_count(visible) >= CLEARLY_GROUPED:
        findings.append(Finding(Fault.UNGROUPED, tree))
    return sorted(findings, key=lambda finding: finding.boxes[0].transposed())


def grade(tree: Node, findings: Collection[Finding]) -> Grade:
    """As in the Screen2AX paper: by presence, boxes and grouping, and not by roles or names."""
    faults, claimed = {finding.fault for finding in findings}, elements(tree)
    only_window_buttons = len(claimed) <= WINDOW_BUTTONS and all(_may_be_window_button(n, tree) for n in claimed)
    if not claimed or only_window_buttons:
        return Grade.ABSENT
    return Grade.PARTIAL if faults & {Fault.MISSING, Fault.SHIFTED, Fault.UNGROUPED} else Grade.FULL


def elements(node: Node) -> list[Node]:
    """What a screen reader stops on: controls, images, texts, and any other leaf that says something."""
    found = []
    for child in node.children:
        speaks = not child.children and (child.text or child.name or child.description or child.value)
        found += [child] if is_leaf_role(child) or child.role in UNSCORED or speaks else elements(child)
    return found


def _may_be_window_button(node: Node, window: Node) -> bool:
    return node.role == "AXButton" and node.box.aspect < 2 and node.box.top - window.box.top < 3 * node.box.height


def _group_count(root: Node) -> int:
    """One group around everything groups nothing."""
    everything = len(elements(root))
    return sum(1 < len(elements(node)) < everything for node in root.walk() if not is_leaf_role(node))
