"""A full tree beside RapidOCR and Tesseract reading the words alone, and beside a watcher's frames, in one run.

    python -m bench.speed CORPUS/trees

Needs the ppocr and tesseract extras. Times are processor times on one thread, decoding included.
"""

from __future__ import annotations

import argparse
import compileall
import logging
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from time import process_time
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bench.apps import screenshots
from classic import Box, Engine, Node, Role, Watcher
from classic.core.files import PACKAGE
from classic.core.frames import Frame
from classic.core.screen import Pixels
from classic.core.threads import limit_threads
from classic.engine import trace
from classic.stages.text.tesseract import _data_folder

STARTS = 3
LISTS = Role.TABLE, Role.OUTLINE, Role.LIST
NOTCH, PITCH = 48, 24  # points that a list scrolls; and from one item of a menu to the next
ITEMS = "New", "Open", "Save", "Print", "Find", "Quit"
WINDOW, GAP = (900, 600), 20  # px


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    """With those of the programs that it ran."""
    started = process_time() + sum(os.times()[2:4])
    work(*arguments, **options)
    return process_time() + sum(os.times()[2:4]) - started


def with_a_menu(frame: Pixels, scale: float) -> Pixels:
    image, font = Image.fromarray(frame), ImageFont.load_default(13 * scale)
    pen, box = ImageDraw.Draw(image), Box(60, 60, 260, 60 + PITCH * len(ITEMS)).scaled(scale)
    pen.rectangle(box, "white", "#909090", round(scale))
    for row, title in enumerate(ITEMS):
        y = box.top + (row + 1 / 2) * PITCH * scale
        pen.text((box.left + PITCH * scale, y), title, "black", font, "lm")
        pen.text((box.right - PITCH * scale / 2, y), f"Ctrl+{title[0]}", "black", font, "rm")
    return np.array(image)


def next_frames(frame: Pixels, root: Node) -> Iterator[tuple[str, Pixels]]:
    """What is new in them is mirrored, so that the reader has not seen it."""
    yield "unchanged", frame
    changed, box = frame.copy(), next(node.box for node in root.leaves() if node.text)
    changed[box.slices] = frame[box.slices][:, ::-1]
    yield "one text changed", changed
    notch = round(NOTCH * root.scale)
    lists = [node.box for node in root.walk() if node.role in LISTS and node.box.height > 2 * notch]
    if box := max(lists, key=lambda box: box.area, default=None):
        changed, rows = frame.copy(), frame[box.slices]
        changed[box.slices] = np.vstack((rows[notch:], rows[:notch, ::-1]))
        yield "a list scrolled", changed
    yield "a menu opened", with_a_menu(frame, root.scale)


def one_of_four(screens: Sequence[Path], fresh_engine: Callable[[], Engine]) -> float:
    """The time of a desktop's frame in which one window shows something else, over that of the window alone."""
    width, height = WINDOW
    *shown, later = (np.array(Image.open(path).convert("RGB").crop((0, 0, *WINDOW))) for path in screens)
    boxes = [Box.from_xywh(GAP + x * (width + GAP), GAP + y * (height + GAP), *WINDOW) for x in (0, 1) for y in (0, 1)]
    desktop = np.full((2 * height + 3 * GAP, 2 * width + 3 * GAP, 3), 90, np.uint8)
    for box, pixels in zip(boxes, shown, strict=True):
        desktop[box.slices] = pixels
    engine, frames = fresh_engine(), [Frame(box, "A window") for box in boxes]
    last = trace(engine, desktop, frames=frames)
    desktop[boxes[0].slices] = later
    return seconds(trace, engine, desktop, frames=frames, last=last) / seconds(fresh_engine().infer, later)


def peers() -> dict[str, Callable[[Path], object]]:
    import tesserocr
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    rapid = RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error", **threads})
    tesseract = tesserocr.PyTessBaseAPI(str(_data_folder(["eng"])))

    def whole_page(path: Path) -> str:
        tesseract.SetImage(Image.open(path))
        return tesseract.GetUTF8Text()

    return {"RapidOCR": lambda path: rapid(str(path)), "Tesseract": whole_page}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=7, help="take every nth screen")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    logging.disable()  # the upside-down warm-up looks like another script
    limit_threads(1)
    warm_up, *screens = screenshots(args.data)[:: args.every]
    others = {} if args.no_peers else peers()
    for read in others.values():
        read(warm_up)
    upside_down = np.array(Image.open(warm_up).convert("RGB"))[:150, :400][::-1]

    def fresh_engine() -> Engine:
        """Warm, but with none of a screen's lines in its cache."""
        engine = Engine()
        engine.infer(upside_down)
        return engine

    Engine().infer(warm_up)
    ours, stages, ratios = [], [], defaultdict[str, list[float]](list)
    for path in screens:
        with (
            patch("classic.engine.perf_counter", process_time),
            patch("classic.engine.pipeline.perf_counter", process_time),
        ):
            engine = fresh_engine()
            ours.append(seconds(lambda: stages.append(trace(engine, path).seconds)))  # noqa: B023 (called at once)
        watcher, frame = Watcher(fresh_engine()), np.array(Image.open(path).convert("RGB"))
        first = seconds(watcher.update, frame)
        for name, changed in next_frames(frame, watcher.update(frame)):
            ratios[f"a watcher's frame over its first, {name}"].append(seconds(watcher.update, changed) / first)
            watcher.update(frame)
        for name, read in others.items():
            ratios[f"{name} over ours"].append(seconds(read, path) / ours[-1])
    plain = [path for path in screens if "-1x" in path.name] or screens
    fives = [plain[start : start + 5] for start in range(len(plain) - 4)][:STARTS]
    ratios["one of four windows changed, over that window alone"] = [one_of_four(own, fresh_engine) for own in fives]

    compileall.compile_dir(PACKAGE, quiet=1)  # as installing does
    typical = screens[sorted(range(len(ours)), key=ours.__getitem__)[len(ours) // 2]]
    for _ in range(STARTS):
        floor, whole = (
            seconds(subprocess.run, [sys.executable, *command], check=True, capture_output=True)
            for command in (["-c", "import numpy, cv2, PIL.Image"], ["-m", "classic", "infer", typical])
        )
        ratios["the whole process over importing NumPy, OpenCV and Pillow"].append(whole / floor)

    print(f"{len(screens)} screens; the median tree takes {median(ours) * 1e3:.0f} ms")
    shares = {stage: mean(own.get(stage, 0) for own in stages) / mean(ours) for stage in stages[0]}
    print("  " + ", ".join(f"{stage} {share:.0%}" for stage, share in shares.items()))
    for name, own in ratios.items():
        if own:
            print(f"{name}: {median(own):.2f}, the median of {len(own)}")


if __name__ == "__main__":
    main()
