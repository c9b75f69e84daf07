"""Fit the weights of `stages/windows/peeling.py` to recorded desktops: `python -m tools.desktops.fit FOLDER`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench.apps import screenshots
from classic.core.geometry import Box
from classic.stages.screen import load_screen
from classic.stages.windows.peeling import Desk

SAME = 10  # px by which a side may be off
RIDGE, STEPS = 2.0, 12


def examples(path: Path) -> Iterator[tuple[dict[str, float], bool]]:
    """The candidates before and after each true frame is taken off, and whether each is a frame."""
    screen = load_screen(path)
    truth = json.loads(path.with_suffix(".json").read_bytes())
    frames = [Box.from_xywh(*window["bbox"]) for window in truth["windows"]]
    menus = [Box.from_xywh(*menu) for menu in truth.get("menus", ())]
    desk = Desk(screen.grey, screen.rgb)
    for taken in (None, *reversed(frames)):
        if taken:
            desk.take(taken)
        for box, _, cues in desk.candidates():
            if not any(menu.iou(box) > 1 / 2 for menu in menus):  # which are told from windows afterwards
                yield (
                    cues,
                    any(np.abs(np.subtract(box, frame)).max() <= SAME for frame in frames if frame not in desk.taken),
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    rows = [row for folder in parser.parse_args().folders for path in screenshots(folder) for row in examples(path)]
    cues, truth = np.array([list(own.values()) for own, _ in rows], float), np.array([is_frame for _, is_frame in rows])
    weights = np.zeros(cues.shape[1])
    for _ in range(STEPS):  # Newton's method
        chances = 1 / (1 + np.exp(-cues @ weights))
        curvature = cues.T * (chances * (1 - chances)) @ cues + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, cues.T @ (chances - truth) + RIDGE * weights)
    print(json.dumps(dict(zip(rows[0][0], weights.round(1).tolist(), strict=True)), indent=4))


if __name__ == "__main__":
    main()
