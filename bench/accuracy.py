"""Accuracy on resampled and compressed screens of apps left out.

python -m bench.accuracy CORPUS/wide --every 2
"""

from __future__ import annotations

import io
import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from bench.folds import engine_new_to, parser_for
from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine, Node
from classic.lab.evaluation.matching import Truth

SCALES = {1: (2 / 3,), 2: (1, 1.25, 1.5)}
JPEG_QUALITY = 80


def scaled(node: Node, factor: float) -> Node:
    return replace(node, box=node.box.scaled(factor), children=tuple(scaled(child, factor) for child in node.children))


def variants(engine: Engine, truth: Truth) -> Iterator[tuple[str, Node]]:
    """Each tree is scaled back, so that one truth serves them all."""
    image, own = Image.open(truth.sample.screenshot), float(truth.sample.tags["scale"])
    if own not in SCALES or image.has_transparency_data:
        return
    yield f"the {own:g}x screens", engine.infer(image)
    encoded = io.BytesIO()
    image.convert("RGB").save(encoded, "JPEG", quality=JPEG_QUALITY)
    yield f"the {own:g}x screens as JPEG at quality {JPEG_QUALITY}", engine.infer(encoded.getvalue())
    for scale in SCALES[int(own)]:
        resampled = image.resize([round(side * scale / own) for side in image.size], Image.Resampling.LANCZOS)
        yield f"the {own:g}x screens at {scale:.3g}x", scaled(engine.infer(resampled), own / scale)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every nth screen")
    args, scores = parser.parse_args(), defaultdict(Scores)
    logging.disable()
    for truth in [truth for folder in args.folders for truth in labelled_screens(folder)][:: args.every]:
        for name, root in variants(engine_new_to(truth, args.work), truth):
            scores[name].add(truth, root)
    print_header("screens")
    for name in sorted(scores):
        print_row(name, scores[name])


if __name__ == "__main__":
    main()
