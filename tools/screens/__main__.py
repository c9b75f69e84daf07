from __future__ import annotations

import argparse
from pathlib import Path

from tools import screens

parser = argparse.ArgumentParser("python -m tools.screens", description=screens.__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--count", type=int, default=40)
parser.add_argument("--seed", type=int, default=0, help="of the first screen")
parser.add_argument("--font", action="append", help="an installed family to choose from; may be repeated")
args = parser.parse_args()
screens.draw_screens(args.folder, range(args.seed, args.seed + args.count), args.font or screens.FONTS)
