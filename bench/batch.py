"""Throughput of `classic infer FOLDER` in two jobs and in one thread: python -m bench.batch CORPUS/android"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PIL import Image

from bench.apps import screenshots

RICO_SCREENS = 66_000
MIN_SPEED_UP = 1.7
BEST_QUALITY, QUALITIES = 95, 30


def write_screens(images: list[Path], folder: Path, count: int) -> None:
    """As JPEG, like RICO. Each repeat has another quality, so that no line is found in the reader's cache."""
    folder.mkdir()
    for number in range(count):
        repeat, index = divmod(number, len(images))
        Image.open(images[index]).convert("RGB").save(
            folder / f"{number}.jpg", quality=BEST_QUALITY - repeat % QUALITIES
        )


def seconds_for(folder: Path, output: Path, *flags: str) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-m", "classic", "infer", folder, "-o", output, *flags], check=True)
    return perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    images = screenshots(arguments.folder)

    with TemporaryDirectory() as scratch:
        screens, one, two = (Path(scratch, name) for name in ("screens", "one", "two"))
        write_screens(images, screens, arguments.count)
        times = {
            "one job, one thread": seconds_for(screens, one, "--threads", "1"),
            "two jobs": seconds_for(screens, two, "--jobs", "2"),
        }
        if any(path.read_bytes() != (two / path.name).read_bytes() for path in one.iterdir()):
            sys.exit("the two runs wrote different trees")

    for name, seconds in times.items():
        rate = arguments.count / seconds
        print(f"{name}: {rate:.1f} screens a second; {RICO_SCREENS:,} in {RICO_SCREENS / rate / 3600:.1f} hours")
    used = os.times().children_user + os.times().children_system
    print(f"processor time: {used / len(times) / arguments.count:.2f} s a screen")
    alone, together = times.values()
    print(f"speed-up: {alone / together:.2f} (target: at least {MIN_SPEED_UP})")
    sys.exit(alone / together < MIN_SPEED_UP)


if __name__ == "__main__":
    main()
