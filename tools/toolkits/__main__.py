from __future__ import annotations

import argparse
from pathlib import Path

from tools import toolkits

parser = argparse.ArgumentParser("python -m tools.toolkits", description=toolkits.__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--count", type=int, default=60)
parser.add_argument("--seed", type=int, default=0, help="of the first dialog")
args = parser.parse_args()
toolkits.draw_dialogs(args.folder, range(args.seed, args.seed + args.count))
