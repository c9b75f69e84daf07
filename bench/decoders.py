"""PNG decoders beside ours, which is Pillow: `python -m bench.decoders CORPUS/trees`. Needs imagecodecs and pyspng."""

from __future__ import annotations

import argparse
from pathlib import Path
from time import perf_counter

import cv2
import imagecodecs
import numpy as np
import pyspng

from bench.apps import screenshots
from classic.stages.screen.decode import decode

DECODERS = {
    "Pillow": decode,
    "OpenCV": lambda data: cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED),
    "imagecodecs": imagecodecs.png_decode,
    "pyspng": pyspng.load,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files, seconds = [path.read_bytes() for path in screenshots(parser.parse_args().data)], dict.fromkeys(DECODERS, 0.0)
    for data in files:
        for name, decoder in DECODERS.items():
            started = perf_counter()
            decoder(data)
            seconds[name] += perf_counter() - started
    for name, total in seconds.items():
        print(f"{name}: {total / len(files) * 1e3:.0f} ms a screen, {total / seconds['Pillow']:.2f} of Pillow's time")


if __name__ == "__main__":
    main()
