from __future__ import annotations

import argparse
import logging
from collections import Counter
from pathlib import Path

import bench.tasks
from bench.tasks import outcome_of, tasks

parser = argparse.ArgumentParser(description=bench.tasks.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("names", nargs="*", metavar="NAME")
parser.add_argument("--traces", type=Path, metavar="DIR", help="keep each task's trace here")
options, counts = parser.parse_args(), Counter()
logging.disable()
for name, steps in tasks().items():
    if not options.names or {name, steps.__module__.rpartition(".")[2]} & set(options.names):
        outcome = outcome_of(name, options.traces)
        counts[outcome.partition(":")[0]] += 1
        print(f"{name:32}{outcome}", flush=True)
print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
