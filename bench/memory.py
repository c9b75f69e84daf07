"""Peak memory, its drift over many images, and growth with the screen: `python -m bench.memory`. Linux only."""

from __future__ import annotations

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PIL import Image

from bench.odd_images import DENSE, RETINA, SCREENS, tiled
from classic import Engine

TILE_HEIGHT = 620  # px, that of the dense screen


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def save_screen(source: Path, width: int, height: int, target: Path) -> None:
    pixels = np.array(tiled(source, width, height))
    for index, top in enumerate(range(0, height, TILE_HEIGHT)):  # each a little darker, so that none hits the cache
        pixels[top : top + TILE_HEIGHT] = pixels[top : top + TILE_HEIGHT] * (0.99 - index / 100)
    Image.fromarray(pixels).save(target)


def measured(screen: Path) -> tuple[float, float, float, int]:
    """Seconds, peak megabytes, the part of them that the screen added, and leaves; in a process of its own."""
    engine = Engine()
    engine.infer(Image.open(DENSE).crop((0, 0, 300, 200)))
    before, started = megabytes("VmRSS"), perf_counter()
    root = engine.infer(screen)
    return perf_counter() - started, megabytes("VmHWM"), megabytes("VmHWM") - before, len(root.leaves())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=1000)
    count = parser.parse_args().images
    cases = {
        "Retina, 2880x1800": (RETINA, 2880, 1800),
        "a dense screen": (DENSE, 1000, 620),
        "ten of them": (DENSE, 1000, 6200),
    }
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool, TemporaryDirectory() as folder:
        for name, case in cases.items():
            save_screen(*case, screen := Path(folder, "screen.png"))
            seconds, peak, added, leaves = pool.submit(measured, screen).result()
            print(f"{name}: {leaves} leaves, {seconds:.2f} s, peak {peak:.0f} MB, {added:.0f} MB of it for the screen")
    engine, screens = (
        Engine(),
        [np.asarray(Image.open(path).convert("RGB")) for path in sorted(SCREENS.rglob("*1x.png"))],
    )
    for index in range(1, count + 1):
        engine.infer((screens[index % len(screens)][:360, :640] * (1 - index / count / 3)).astype(np.uint8))
        if index % max(count // 5, 1) == 0:
            print(f"after {index} different images: {megabytes('VmRSS'):.0f} MB")


if __name__ == "__main__":
    main()
