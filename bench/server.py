"""Load `classic serve` with concurrent clients and watch its memory: python -m bench.server [FOLDER]"""

from __future__ import annotations

import argparse
import base64
import io
import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter
from urllib.request import Request, urlopen

import psutil
from PIL import Image

from bench.apps import screenshots

SHADES = 20
PARTS = 5  # of the run; the first is the warm-up
MAX_MEGABYTES = 220  # the median of the last part
MAX_GROWTH = 1.1  # the last part's memory over the second's


def request_for(url: str, images: list[Path], number: int) -> Request:
    """Each round of the images is a little darker, so that the caches fill, as they do with real screens."""
    round_number, index = divmod(number // 2, len(images))
    picture, file = Image.open(images[index]).convert("RGB"), io.BytesIO()
    picture.point(lambda level: level * (1 - round_number % SHADES / 255)).save(file, "PNG", compress_level=1)
    if number % 2:
        return Request(f"{url}/tree", file.getvalue())
    body = json.dumps({"base64_image": base64.b64encode(file.getvalue()).decode()}).encode()
    return Request(f"{url}/parse/", body, {"Content-Type": "application/json"})


def load(server: psutil.Process, url: str, images: list[Path], count: int, clients: int) -> list[tuple[float, int]]:
    """Each request's seconds, and the server's resident bytes after it. Any answer but 200 raises."""

    def ask(number: int) -> tuple[float, int]:
        request, started = request_for(url, images, number), perf_counter()
        with urlopen(request, timeout=300) as response:
            json.load(response)
        return perf_counter() - started, server.memory_info().rss

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(ask, range(count)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "examples" / "screens")
    parser.add_argument("--requests", type=int, default=1500)
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    images = screenshots(arguments.folder)

    command = [sys.executable, "-m", "classic", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            url = server.stderr.readline().split()[-1]
            started = perf_counter()
            results = load(psutil.Process(server.pid), url, images, arguments.requests, arguments.clients)
            elapsed = perf_counter() - started
        finally:
            server.terminate()

    seconds, memory = zip(*results, strict=True)
    size = len(memory) // PARTS
    medians = [statistics.median(memory[part * size : (part + 1) * size]) / 1e6 for part in range(PARTS)]
    growth = medians[-1] / medians[1]
    print(
        f"{len(results)} requests from {arguments.clients} clients, all answered: {len(results) / elapsed:.1f} a second"
    )
    print(f"latency: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"median memory in each fifth: {', '.join(f'{m:.0f}' for m in medians)} MB; peak {max(memory) / 1e6:.0f} MB")
    print(f"last fifth over second: {growth:.2f} (target: at most {MAX_GROWTH})")
    print(f"at the end: {medians[-1]:.0f} MB (target: at most {MAX_MEGABYTES})")
    sys.exit(growth > MAX_GROWTH or medians[-1] > MAX_MEGABYTES)


if __name__ == "__main__":
    main()
