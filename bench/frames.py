"""A watcher beside a fresh reading, on frames recorded from real apps: `python -m bench.frames FOLDER`.

An empty folder is recorded first, which needs Xvfb, openbox, xdotool and the apps below. Two leaves agree if they
have the same role, text and value, and an IoU over a half.
"""

from __future__ import annotations

import argparse
import logging
import os
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import process_time, sleep

import numpy as np
from PIL import Image, ImageGrab

from classic import Engine, Node, Watcher
from classic.core.spatial import Grid
from classic.core.threads import limit_threads
from tools.desktops.__main__ import TEXT, run
from tools.xvfb import running, virtual_display

SIZE = 1280, 800
SETTLE = 1.0  # seconds
MIN_AGREEMENT = 0.98
NEAR = 3  # of a leaf's heights: a label or a mark so near is part of what it says
FIELDS = "Name", "Town", "Street", "Phone", "Subscribe:CHK", "Send a copy:CHK", "Notify:CHK", "Copies:NUM", "Remarks"
TYPING = [("type", words) for words in ("Ada ", "Lovelace ", "1843")]
MENU = [("key", "F10"), ("key", "Down"), ("key", "Down"), ("key", "Right"), ("key", "Escape", "Escape")]
SCROLLS = [("click", 5), ("click", 5), ("click", 5), ("click", 4)]
TAB, SPACE, DOWN = (("key", key) for key in ("Tab", "space", "Down"))
LISTING = "ls -l /usr/lib | awk 'NR>1 {print $9; print $5; print $3}'"
# Nothing is saved, and nothing is chosen from a menu.
APPS = {
    "form": (
        ("yad", "--form", "--no-escape", "--width=520", *(f"--field={field}" for field in FIELDS)),
        [*TYPING, TAB, *TYPING[:2], TAB, TAB, TAB, SPACE, TAB, SPACE, SPACE, TAB, SPACE, TAB, ("key", "Up")],
    ),
    "table": (
        ("sh", "-c", f"{LISTING} | yad --list --width=700 --height=560 --column=Name --column=Size --column=Owner"),
        [DOWN, DOWN, *SCROLLS, DOWN, *SCROLLS],
    ),
    "files": (("pcmanfm", "/usr/share"), [*SCROLLS, *MENU, *SCROLLS, *MENU]),
    "editor": (("featherpad", "--standalone", TEXT), [*TYPING, *SCROLLS, ("key", "alt+e"), *MENU[1:], *TYPING]),
    "calculator": (("galculator",), [*(("type", key) for key in "12+34="), *MENU, *(("type", key) for key in "*7=")]),
}  # fmt: skip


def record(folder: Path) -> None:
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        os.environ |= {"DISPLAY": stack.enter_context(virtual_display(*SIZE)), "HOME": home, "NO_AT_BRIDGE": "1"}
        stack.enter_context(running(["openbox"]))
        for name, (command, steps) in APPS.items():
            (folder / name).mkdir(parents=True)
            with running(command):
                sleep(6 * SETTLE)
                window = run("xdotool", "getactivewindow").strip()
                run("xdotool", "mousemove", "--window", window, 300, 200)
                for number, step in enumerate([("sleep", 0), *steps]):
                    run("xdotool", *step, "sleep", SETTLE)
                    is_menu = (step in MENU and MENU[-1] in steps) or "alt+e" in step
                    kind = "scroll" if step in SCROLLS else "menu" if is_menu else "edit"
                    ImageGrab.grab().save(folder / name / f"{number:02}-{kind}.png", compress_level=1)
                run("xdotool", "windowkill", window)


def unmatched(leaves: list[Node], others: list[Node]) -> list[Node]:
    grid = Grid(others)

    def agree(a: Node, b: Node) -> bool:
        return (a.role, a.text, a.value) == (b.role, b.text, b.value) and a.box.iou(b.box) > 1 / 2

    return [leaf for leaf in leaves if not any(agree(leaf, other) for other in grid.touching(leaf.box))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not any(folder.glob("*/*.png")):
        record(folder)
    logging.disable()
    limit_threads(1)
    counts, costs, restless = np.zeros((2, 2), int), defaultdict[str, list[float]](list), 0
    for app in sorted(folder.iterdir()):
        watcher, paths, before, last = Watcher(Engine()), sorted(app.glob("*.png")), list[Node](), None
        for number, path in enumerate(paths):
            frame, engine = np.asarray(Image.open(path).convert("RGB")), Engine()
            engine.infer(frame[::-1][:120, :400])  # warm, but with none of the frame's lines in its cache
            started, fresh = process_time(), engine.infer(frame).leaves()
            middle, watched = process_time(), watcher.update(frame).leaves()
            if last is not None and (changed := (frame != last).any(2)).any():
                costs[path.stem.split("-")[1]].append((process_time() - middle) / (middle - started))
                differing = len(unmatched(fresh, watched) + unmatched(watched, fresh))
                counts[int(2 * number >= len(paths))] += differing, len(fresh) + len(watched)
                gone = unmatched(before, watched)
                for leaf in (n for n in gone if not changed[n.box.grown(NEAR * n.box.height).slices].any()):
                    print(f"{app.name}/{path.stem}: {leaf.role} at {leaf.box.xywh} changed, and no pixel near it")
                    restless += 1
            before, last = watched, frame
    for kind, shares in sorted(costs.items()):
        print(f"{kind}: {median(shares):.0%} of a fresh reading's processor time, over {len(shares)} frames")
    agreement, (early, late) = 1 - counts[:, 0].sum() / counts[:, 1].sum(), 1 - counts[:, 0] / counts[:, 1]
    print(f"leaves that agree: {agreement:.1%} (target: {MIN_AGREEMENT:.0%}); {early:.1%} early, {late:.1%} late")
    print(f"leaves that changed where no pixel did: {restless} (target: 0)")
    sys.exit(bool(agreement < MIN_AGREEMENT or restless))


if __name__ == "__main__":
    main()
