"""A full tree beside RapidOCR and Tesseract reading the words alone, on the same screens, in one run.

    python -m bench.speed CORPUS/trees

Needs the ppocr and tesseract extras. Times are wall times, decoding included.
"""

from __future__ import annotations

import argparse
import compileall
import logging
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import numpy as np
from PIL import Image

from bench.apps import screenshots
from classic import Engine, Watcher
from classic.core.files import PACKAGE
from classic.core.threads import limit_threads, thread_limit
from classic.engine import trace
from classic.stages.text.tesseract import _data_folder

STARTS = 5
SETTLE = 0.2  # seconds; a peer's idle threads spin for a while after it returns


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    sleep(SETTLE)
    started = perf_counter()
    work(*arguments, **options)
    return perf_counter() - started


def watching(watcher: Watcher, path: Path) -> tuple[float, float]:
    """The time of an unchanged frame, and of one with a text mirrored, as shares of the first frame's."""
    frame = np.array(Image.open(path).convert("RGB"))
    first, unchanged = seconds(watcher.update, frame), seconds(watcher.update, frame)
    text = next(node for node in watcher.update(frame).leaves() if node.text)
    frame[text.box.slices] = frame[text.box.slices][:, ::-1]
    return unchanged / first, seconds(watcher.update, frame) / first


def peers() -> dict[str, Callable[[Path], object]]:
    import tesserocr
    from rapidocr import RapidOCR

    rapid = RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error"})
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
    warm_up, *screens = screenshots(args.data)[:: args.every]
    others = {} if args.no_peers else peers()
    for read in others.values():
        read(warm_up)

    def fresh_engine() -> Engine:
        """Warm, but with none of a screen's lines in its cache."""
        engine = Engine()
        engine.infer(Image.open(warm_up).transpose(Image.Transpose.FLIP_TOP_BOTTOM))
        return engine

    stages, watched, alone, theirs = [], [], [], {name: [] for name in others}
    threads = thread_limit()
    for path in screens:
        engine = fresh_engine()
        sleep(SETTLE)
        stages.append(trace(engine, path).seconds)
        watched.append(watching(Watcher(fresh_engine()), path))
        engine = fresh_engine()
        limit_threads(1)
        alone.append(seconds(engine.infer, path))
        limit_threads(threads)
        for name, read in others.items():
            theirs[name].append(seconds(read, path))
    ours = [sum(screen.values()) for screen in stages]
    print(f"{len(screens)} screens, medians\nclassic: {median(ours) * 1e3:.0f} ms")
    print("  " + ", ".join(f"{stage} {median(screen[stage] for screen in stages) * 1e3:.0f}" for stage in stages[0]))
    for name, shares in zip(("unchanged", "one text changed"), zip(*watched, strict=True), strict=True):
        print(f"a watcher's frame, {name}: {median(shares):.1%} of its first")
    for name, times in theirs.items():
        print(
            f"{name}: {median(times) * 1e3:.0f} ms, {median(t / o for t, o in zip(times, ours, strict=True)):.1f}x ours"
        )
    gain = median(one / both for one, both in zip(alone, ours, strict=True))
    print(f"classic on one thread: {median(alone) * 1e3:.0f} ms, {gain:.2f}x that on {threads}")

    compileall.compile_dir(PACKAGE, quiet=1)  # as installing does
    typical = screens[sorted(range(len(ours)), key=ours.__getitem__)[len(ours) // 2]]
    floor, whole = (
        median(
            seconds(subprocess.run, [sys.executable, *command], check=True, capture_output=True) for _ in range(STARTS)
        )
        for command in (["-c", "import numpy, cv2, PIL.Image"], ["-m", "classic", "infer", typical])
    )
    print(f"the whole process: {whole:.2f} s, {whole / floor:.1f}x importing numpy, cv2 and Pillow")


if __name__ == "__main__":
    main()
