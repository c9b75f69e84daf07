"""Each reader's word F1, time, peak memory and install size: `python -m bench.readers CORPUS/trees`. Linux only."""

from __future__ import annotations

import argparse
import logging
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import distribution
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.memory import megabytes
from bench.scores import Scores, labelled_screens
from classic import Engine

# The packages that make up most of what each reader adds to an install.
PACKAGES = {"none": (), "builtin": (), "tesseract": ("tesserocr",), "ppocr": ("rapidocr", "onnxruntime")}


def row(reader: str, data: Path, every: int) -> str:
    logging.disable()
    engine, scores, seconds = Engine(ocr=reader), Scores(), []
    for truth in labelled_screens(data)[::every]:
        started = perf_counter()
        root = engine.infer(truth.sample.screenshot)
        seconds.append(perf_counter() - started)
        scores.add(truth, root)
    files = (Path(file.locate()) for name in PACKAGES[reader] for file in distribution(name).files or ())
    size = sum(path.stat().st_size for path in files if path.is_file()) / 2**20
    cells = f"{scores['word']:.1f}", f"{scores['element']:.1f}", f"{median(seconds) * 1e3:.0f} ms"
    return f"| `{reader}` | {' | '.join(cells)} | {megabytes('VmHWM'):.0f} MB | {size:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=9, help="take every nth screen")
    args = parser.parse_args()
    print("| `--ocr` | word | element | median time | peak memory | adds to the install |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for reader in PACKAGES:
            print(pool.submit(row, reader, args.data, args.every).result(), flush=True)


if __name__ == "__main__":
    main()
