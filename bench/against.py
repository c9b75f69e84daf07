"""This checkout's time as a ratio of another's, on the same screens, in one run.

    git worktree add ../released COMMIT
    python -m bench.against ../released CORPUS/trees

Each runs in its own process, and they take turns, screen by screen. Decoding is included.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench.apps import screenshots

# Given a path, it answers with the seconds of the whole tree, and of the reader alone.
TIMER = """
import logging, sys, time
import classic
try:
    from classic.stages.text.builtin import BuiltinReader
except ModuleNotFoundError:  # 0.1.0
    from classic.text.builtin import BuiltinReader

class Timed(BuiltinReader):
    seconds = 0
    def read(self, screen, lines):
        started = time.perf_counter()
        words = super().read(screen, lines)
        self.seconds += time.perf_counter() - started
        return words

logging.disable()
reader = Timed()
engine = classic.Engine(ocr=reader)
for path in sys.stdin:
    reader.seconds, started = 0, time.perf_counter()
    engine.infer(path.rstrip("\\n"))
    print(time.perf_counter() - started, reader.seconds, flush=True)
"""


def timer(checkout: Path) -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", TIMER], cwd=checkout, text=True, bufsize=1, **pipes)


def seconds(process: subprocess.Popen[str], screen: Path) -> list[float]:
    print(screen.resolve(), file=process.stdin)
    return list(map(float, process.stdout.readline().split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth screen")
    args = parser.parse_args()
    if not (args.other / "classic" / "engine.py").exists() and not (args.other / "classic" / "engine").exists():
        parser.error(f"{args.other} is not a checkout of classic")
    with timer(Path(__file__).parents[1]) as ours, timer(args.other) as theirs:
        _, *pairs = [(seconds(ours, path), seconds(theirs, path)) for path in screenshots(args.data)[:: args.every]]
    for column, name in enumerate(("the whole tree", "the reader")):
        own, other = ([pair[side][column] for pair in pairs] for side in (0, 1))
        ratios = [a / b for a, b in zip(own, other, strict=True) if b]
        print(f"{name}: {sum(own) / sum(other):.2f} times in all, {median(ratios):.2f} on the median screen")


if __name__ == "__main__":
    main()
