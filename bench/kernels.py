"""What compiling the kernels saves on real screens, and what it costs: `python -m bench.kernels CORPUS/trees`."""

from __future__ import annotations

import argparse
import logging
from math import inf
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

from bench.apps import screenshots
from bench.memory import megabytes
from classic import Engine
from classic.core.kernels import Kernel, Table, compile_kernels

Call = tuple[Kernel[object], tuple[Table, ...]]


def calls_made(screens: list[Path]) -> tuple[list[Call], float]:
    """Every call of a kernel, and the seconds of the whole trees."""
    calls, engine, run = list[Call](), Engine(), Kernel.__call__
    with patch.object(Kernel, "__call__", lambda own, *tables: calls.append((own, tables)) or run(own, *tables)):
        started = perf_counter()
        for screen in screens:
            engine.infer(screen)
        return calls, perf_counter() - started


def replayed(calls: list[Call], after: float) -> tuple[float, list[object]]:
    compile_kernels(after, rows=0)
    started = perf_counter()
    answers = [kernel(*tables) for kernel, tables in calls]
    return perf_counter() - started, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=7, help="take every nth screen")
    args = parser.parse_args()
    logging.disable()
    screens = screenshots(args.data)[:: args.every]
    calls, whole = calls_made(screens)
    plain, expected = replayed(calls, inf)
    before = megabytes("VmRSS")
    loading, _ = replayed(list({id(call[0]): call for call in calls}.values()), 0)
    print(f"loading Numba and the kernels: {loading:.1f} s, {megabytes('VmRSS') - before:.0f} MB")
    compiled, answers = replayed(calls, 0)
    assert answers == expected
    for name, seconds in {"plain": plain, "compiled": compiled}.items():
        print(f"{name}: {seconds / len(screens) * 1e3:.1f} ms a screen, {seconds / whole:.1%} of a tree")


if __name__ == "__main__":
    main()
