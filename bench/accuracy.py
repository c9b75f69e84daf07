"""Accuracy on resampled and compressed screens, and from true elements.

python -m bench.accuracy CORPUS/trees
"""

from __future__ import annotations

import argparse
import io
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from PIL import Image

from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine, Node
from classic.engine import pipeline_of, trace
from classic.lab.evaluation.matching import Truth
from classic.stages.tree import build_tree

SCALES = (1, 1.25, 1.5, 3)
JPEG_QUALITY = 80


def scaled(node: Node, factor: float) -> Node:
    return replace(node, box=node.box.scaled(factor), children=tuple(scaled(child, factor) for child in node.children))


def retina_variants(engine: Engine, truth: Truth) -> dict[str, Node]:
    """Each tree is scaled back, so that one truth serves them all."""
    image, trees = Image.open(truth.sample.screenshot), {}
    for scale in SCALES:
        size = round(image.width * scale / 2), round(image.height * scale / 2)
        trees[f"resampled to {scale}x"] = scaled(engine.infer(image.resize(size, Image.Resampling.LANCZOS)), 2 / scale)
    if not image.has_transparency_data:
        encoded = io.BytesIO()
        image.convert("RGB").save(encoded, "JPEG", quality=JPEG_QUALITY)
        trees[f"as JPEG at quality {JPEG_QUALITY}"] = engine.infer(encoded.getvalue())
    return trees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    engine, scores, retina = Engine(), defaultdict(Scores), defaultdict(Scores)
    for truth in labelled_screens(parser.parse_args().data):
        found, tags = trace(engine, truth.sample.screenshot), truth.sample.tags
        scores["all"].add(truth, found.root)
        elements = truth.layout.leaves
        groups = pipeline_of(engine).grouper.group(found.scene, elements, engine.params)
        scores["all, grouping the true elements"].add(truth, build_tree(found.root.box, elements, groups))
        if float(tags["scale"]) == 2:
            for name, root in {"the 2x screens": found.root, **retina_variants(engine, truth)}.items():
                retina[name].add(truth, root)
    print_header("screens")
    for name, row in (scores | retina).items():
        print_row(name, row)


if __name__ == "__main__":
    main()
