"""Windows, their titles, the front one and open menus, on recorded desktops: `python -m bench.windows FOLDER`.

A window counts if half of it shows, and is found at an IoU over 0.8. `title` is the share of the titles that show
whole which are nine tenths right. `front` is the share of desktops where the active window, and no other, is focused.
"""

from __future__ import annotations

import argparse
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from bench.apps import screenshots
from classic import Box, Engine, Node, Role

SAME_FRAME, SAME_TITLE, SHOWN = 0.8, 0.9, 0.5
ON_A_HIDDEN_ONE = 0.3  # the IoU from which a window is no false one


def outcomes(truth: dict[str, Any], root: Node) -> Iterator[tuple[str, bool]]:
    """An F1 is the share of successes where each match counts twice, and each miss and each false one once."""
    found = [node for node in root.children if node.role == Role.WINDOW]
    spare = list(found)
    for window in truth["windows"]:
        box = Box.from_xywh(*window["bbox"])
        twin = next((node for node in found if node.box.iou(box) > SAME_FRAME), None)
        if window["visible_share"] < SHOWN:
            spare = [node for node in spare if node.box.iou(box) <= ON_A_HIDDEN_ONE]
            continue
        spare = [node for node in spare if node is not twin]
        yield from [("window", bool(twin))] * (1 + bool(twin))
        if window["title_visible"]:
            yield "title", SequenceMatcher(None, window["title"], (twin and twin.name) or "").ratio() >= SAME_TITLE
        if window["front"]:
            yield "front", [node for node in found if node.extra.get("focused")] == [twin]
    yield from [("window", False)] * len(spare)
    for menu in truth.get("menus", ()):
        yield "menu", any(node.box.iou(Box.from_xywh(*menu)) > SAME_FRAME for node in root.search(role=Role.MENU))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth desktop")
    args = parser.parse_args()
    logging.disable()
    engine, counts = Engine(), defaultdict[str, Counter[tuple[str, bool]]](Counter)
    for path in screenshots(args.folder)[:: args.every]:
        truth = json.loads(path.with_suffix(".json").read_text("utf-8"))
        own = Counter(outcomes(truth, engine.infer(path)))
        for name in (truth["window_manager"], "all"):
            counts[name] += own
    for name, own in sorted(counts.items()):
        shares = {key: own[key, True] / (own[key, True] + own[key, False]) for key, _ in sorted(own)}
        print(f"{name:8}", *(f"{key} {100 * share:.1f}" for key, share in shares.items()), sep="  ")


if __name__ == "__main__":
    main()
