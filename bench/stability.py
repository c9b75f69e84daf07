"""How many of a screen's controls change when 1 to 3 pixels are cropped from one side.

python -m bench.stability CORPUS/trees
"""

from __future__ import annotations

import argparse
import logging
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
from PIL import Image

from bench.apps import screenshots
from classic import Engine, Node
from classic.core.classes import KIND_OF
from classic.lab.evaluation.matching import clicks_between

SIDES = "left", "top", "right", "bottom"


def controls(root: Node, x: int = 0, y: int = 0) -> list[Node]:
    return [replace(leaf, box=leaf.box.moved(x, y)) for leaf in root.leaves() if leaf.role in KIND_OF]


def changed(before: list[Node], after: list[Node]) -> float:
    """The share that has no partner of its role on the other side."""
    first, second = (np.array([node.role for node in side], str) for side in (before, after))
    return 1 - 2 * len(clicks_between(before, after, first[:, None] == second[None])) / (len(before) + len(after))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth screen")
    args, engine, rng, shares = parser.parse_args(), Engine(), Random(1), defaultdict(list)
    logging.disable()
    for path in screenshots(args.data)[:: args.every]:
        image, side, pixels = Image.open(path), rng.choice(SIDES), rng.randint(1, 3)
        left, top, right, bottom = (pixels * (name == side) for name in SIDES)
        cropped = image.crop((left, top, image.width - right, image.height - bottom))
        if before := controls(engine.infer(image)):
            shares[side].append(changed(before, controls(engine.infer(cropped), left, top)))
    print(", ".join(f"{side} {mean(own):.1%}" for side, own in shares.items()))
    print(f"any side: {mean(share for own in shares.values() for share in own):.1%}")


if __name__ == "__main__":
    main()
