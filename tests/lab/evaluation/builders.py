"""Small trees whose scores can be worked out on paper."""

import json

from PIL import Image

from classic.apps.cli import run
from classic.lab.datasets.trees import parse_tree, tree_sample
from classic.lab.evaluation.matching import Comparison, Truth


def node(role, x, y, width=40, height=20, *children, **keys):
    return {"role": f"AX{role}", "bbox": [x, y, width, height], "text": None, "children": list(children), **keys}


def window(*children, **keys):
    return node("Window", 0, 0, 400, 200, *children, **keys)


def compare(true, found):
    sample = tree_sample("x", true, None, {})
    return Comparison(Truth(sample, sample.truth), parse_tree(found, None))


def save(path, data, image=None):
    """`image` is the size of a blank screenshot to put beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), "utf-8")
    if image:
        Image.new("RGB", image, "white").save(path.with_suffix(".png"))
    return path


def classic(capture, *arguments):
    status = run(list(map(str, arguments)))
    return status, *capture.readouterr()


def evaluated(capture, data, *flags):
    status, out, err = classic(capture, "eval", data, "--json", *flags)
    assert status == 0, err
    return json.loads(out)
