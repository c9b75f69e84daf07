"""Fit the trees that tell a frame from another rectangle: `python -m tools.desktops.fit DESKTOPS APPS`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from bench.apps import screenshots
from classic.core.geometry import Box
from classic.core.screen import Pixels
from classic.stages.judge import Judge
from classic.stages.measure.arrays import Column
from classic.stages.screen import load_screen
from classic.stages.windows.peeling import FRAME, MODEL, Desk
from tools.judge.boosting import Examples, save_judge

SAME, NEARLY = 10, 0.9  # px by which a side may be off; and the IoU from which a wrong one is not held against it
SETTINGS = {"objective": "binary", "num_leaves": 20, "feature_fraction": 0.4, "learning_rate": 0.08}
ROUNDS = 170
BORDER, BAR = 4, 28  # px of a frame that are kept when it is filled anew
DIALOGS, MIN_PARENT = 0.7, 300  # the share of refilled desktops that get one; px
OPEN = 0.2  # the weight of one that is nearly a frame, or is a menu

Step = tuple[dict[str, Column], Column, Column]


def refilled(rgb: Pixels, frames: Sequence[Box], menus: Sequence[Box], apps: Sequence[Path], rng: Random) -> Pixels:
    """With other apps in its windows, each cut to size along a row and a column: the recorded ones have few panes."""
    filled = rgb.copy()
    for frame in frames:
        client = frame.grown(-BORDER)._replace(top=frame.top + BAR)
        app = np.asarray(Image.open(rng.choice(apps)).convert("RGB"))
        for axis, length in enumerate((client.height, client.width)):
            cut, own = length * 2 // 3, app.shape[axis]
            seam = own * 2 // 3  # which is repeated in an app that is too small
            ends = np.arange(own - length + cut, own).clip(min=seam * (own < length))
            app = app.take(np.r_[np.arange(cut).clip(max=seam), ends], axis)
        filled[frame.slices], filled[client.slices] = rgb[frame.slices], app
    for menu in menus:
        filled[menu.slices] = rgb[menu.slices]
    return filled


def with_a_dialog(rgb: Pixels, frames: Sequence[Box], rng: Random) -> list[Box]:
    """Draws the front window again, cut down, within the largest, where few windows fall by chance. Gives its box."""
    front, parent = frames[-1], max(frames, key=lambda frame: frame.area).grown(-2 * BORDER, -BAR)
    if parent.shorter < MIN_PARENT:
        return []
    width, height = (
        min(own, round(room * rng.uniform(0.5, 0.95)))
        for own, room in ((front.width, parent.width), (front.height, parent.height))
    )
    rows, columns = (
        np.r_[: new // 2, own - new + new // 2 : own] for own, new in ((front.height, height), (front.width, width))
    )
    box = Box.from_xywh(
        rng.randint(parent.left, parent.right - width), rng.randint(parent.top, parent.bottom - height), width, height
    )
    rgb[box.slices] = rgb[front.slices][rows][:, columns]
    return [box]


def steps(path: Path, apps: Sequence[Path] = ()) -> Iterator[Step]:
    """The cues before and after each true frame is taken off, which candidates are frames, and their weights."""
    screen = load_screen(path)
    truth = json.loads(path.with_suffix(".json").read_bytes())
    frames = [Box.from_xywh(*window["bbox"]) for window in truth["windows"]]
    menus = [Box.from_xywh(*menu) for menu in truth.get("menus", ())]
    rng = Random(path.parent.name)
    rgb = refilled(screen.rgb, frames, menus, apps, rng) if apps else screen.rgb
    if apps and not menus and rng.random() < DIALOGS:
        frames += with_a_dialog(rgb, frames, rng)
    desk = Desk(np.asarray(Image.fromarray(rgb).convert("L")), rgb)
    while True:
        boxes, cues = desk.candidates()
        if boxes:
            is_frame = np.array([any(np.abs(np.subtract(box, f)).max() <= SAME for f in frames) for box in boxes])
            is_open = [max(map(box.iou, (*frames, *menus)), default=0) > NEARLY for box in boxes]
            yield cues, is_frame.astype(float), np.where(is_frame | ~np.array(is_open), 1, OPEN)
        if not frames:
            return
        desk.take(frames.pop())


def fitted(found: Sequence[Step]) -> Judge:
    tables, labels, weights = zip(*found, strict=True)
    examples = Examples(tables, weights)
    return Judge({FRAME: examples.question(examples.trees(np.concatenate(labels), ROUNDS, **SETTINGS))}, {"": 0})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("desktops", type=Path)
    parser.add_argument("apps", type=Path, help="screenshots of single windows, of which those named *-1x.png are used")
    args = parser.parse_args()
    apps = [path for path in screenshots(args.apps) if path.name.endswith("-1x.png")]
    found = [step for path in screenshots(args.desktops) for own in ((), apps) for step in steps(path, own)]
    save_judge(MODEL, fitted(found))


if __name__ == "__main__":
    main()
