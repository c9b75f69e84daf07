"""Whether a window on the screen has a good tree of its own."""

from __future__ import annotations

import sys
from contextlib import closing

from classic.apps.audit import audit, elements, grade
from classic.apps.audit.findings import Fault, Grade
from classic.apps.desktop.stack import Listed
from classic.core.errors import ClassicError, NotNow
from classic.engine import Engine, trace
from classic.lab.datasets.sources import box_from_xywh
from classic.lab.recording.linux import LinuxSource
from classic.lab.recording.macos import MacSource

MOST_LACKING = 0.25  # of what shows. The engine errs too, so a few findings say little, and would have all said twice


def has_good_tree(engine: Engine, window: Listed) -> bool:
    """A full one, or a partial one that lacks little. Raises `NotNow` while that cannot be told."""
    try:
        with closing(MacSource(window) if sys.platform == "darwin" else LinuxSource(window)) as source:
            pixels, tree = source.screenshot(), source.tree()
    except ClassicError:
        return False
    except NotNow:
        if sys.platform == "darwin":  # which is how it tells of a window with no tree
            return False
        raise
    if grade(tree, []) is Grade.ABSENT:
        return False
    found = trace(engine, pixels)
    findings = audit(found.scene.screen, found.root, tree, list(map(box_from_xywh, tree.extra.get("ignore", ()))))
    lacking = sum(finding.fault in (Fault.MISSING, Fault.SHIFTED) for finding in findings)
    return lacking <= MOST_LACKING * len(elements(found.root))
