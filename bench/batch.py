"""Throughput of `classic infer FOLDER` in two jobs and in one thread: python -m bench.batch CORPUS/android"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PIL import Image

from bench.apps import screenshots

RICO_SCREENS = 66_000
MIN_SHARE = 0.9  # of what two separate commands get done; two cores are often one, or shared
BEST_QUALITY, QUALITIES = 95, 30


def write_screens(images: list[Path], folder: Path, count: int) -> None:
    """As JPEG, like RICO. Each repeat has another quality, so that no line is found in the reader's cache."""
    halves = folder / "first", folder / "second"
    for half in halves:
        half.mkdir(parents=True)
    for number in range(count):
        repeat, index = divmod(number, len(images))
        Image.open(images[index]).convert("RGB").save(
            halves[(index + repeat) % 2] / f"{number}.jpg", quality=BEST_QUALITY - repeat % QUALITIES
        )


def seconds_for(*commands: Sequence[object]) -> float:
    """Each is the arguments of a `classic infer`, and all run at once."""
    started = perf_counter()
    running = [subprocess.Popen([sys.executable, "-m", "classic", "infer", *map(str, own)]) for own in commands]
    if {process.wait() for process in running} != {0}:
        sys.exit("a run failed")
    return perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    images = screenshots(arguments.folder)

    with TemporaryDirectory() as scratch:
        screens, one, two, apart = (Path(scratch, name) for name in ("screens", "one", "two", "apart"))
        write_screens(images, screens, arguments.count)
        halves = ((half, "-o", apart / half.name, "--threads", 1) for half in screens.iterdir())
        times = {
            "one job, one thread": seconds_for((screens, "-o", one, "--threads", 1)),
            "two jobs": seconds_for((screens, "-o", two, "--jobs", 2)),
            "two commands, each with half": seconds_for(*halves),
        }
        trees = list(one.glob("*/[0-9]*.json"))
        if len(trees) != arguments.count or any(
            t.read_bytes() != (two / t.relative_to(one)).read_bytes() for t in trees
        ):
            sys.exit("the runs wrote different trees")

    for name, seconds in times.items():
        rate = arguments.count / seconds
        print(f"{name}: {rate:.1f} screens a second; {RICO_SCREENS:,} in {RICO_SCREENS / rate / 3600:.1f} hours")
    used = os.times().children_user + os.times().children_system
    print(f"processor time: {used / len(times) / arguments.count:.2f} s a screen")
    alone, together, separate = times.values()
    print(f"speed-up: {alone / together:.2f}, where this machine gives two commands {alone / separate:.2f}")
    print(f"two jobs against two commands: {separate / together:.2f} (target: at least {MIN_SHARE})")
    sys.exit(separate / together < MIN_SHARE)


if __name__ == "__main__":
    main()
