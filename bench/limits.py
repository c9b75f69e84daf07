"""Each odd image through `classic infer`, under a 4 GB address-space cap: `python -m bench.limits`."""

from __future__ import annotations

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from bench.odd_images import ODD_IMAGES
from classic import Node

ADDRESS_SPACE = 4 * 2**30
SECONDS = 20


def main() -> None:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, make in ODD_IMAGES.items():
            path, image = Path(folder, "image"), make()
            image.save(path, image.format or "PNG", save_all=image.format == "GIF", compress_level=1)
            started = perf_counter()
            done = subprocess.run(
                [sys.executable, "-m", "classic", "infer", path],
                capture_output=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE)),
            )
            seconds = perf_counter() - started
            failed |= done.returncode != 0 or seconds > SECONDS
            if done.returncode:
                print(f"{name:24}{seconds:6.1f} s  {done.stderr.decode().splitlines()[-1:]}")
            else:
                root = Node.from_json(done.stdout)
                note = ", truncated" if "truncated" in root.extra else ""
                print(f"{name:24}{seconds:6.1f} s {len(root.leaves()):7} leaves{note}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
