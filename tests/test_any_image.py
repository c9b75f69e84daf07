"""Unlikely images give valid trees. bench/limits.py holds the same ones to a time and a memory cap."""

import json

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from bench.odd_images import ODD_IMAGES
from classic import Engine
from classic.core.files import PACKAGE
from classic.core.params import SPECS, Params
from classic.engine import pipeline_of, screen_for, trace
from tests.drawing import Sketch

SCHEMA = jsonschema.Draft202012Validator(json.loads((PACKAGE / "schema.json").read_text()))
HUGE = ("long page", "three monitors")


def assert_valid(root, size):
    SCHEMA.validate(root.to_dict())
    assert root.box.left >= 0 and root.box.top >= 0 and root.box.right <= size[0] and root.box.bottom <= size[1]
    assert all(node.box.contains(child.box) for node in root.walk() for child in node.children)
    assert len({(leaf.role, leaf.box) for leaf in root.leaves()}) == len(root.leaves())


@pytest.mark.parametrize("name", [name for name in ODD_IMAGES if name not in HUGE])
def test_an_odd_image_gives_a_valid_tree(engine, name):
    image = ODD_IMAGES[name]()
    assert_valid(engine.infer(image), image.size)


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_real_screens_give_valid_trees(screens, rules):
    engine = Engine(rules=rules, ocr="builtin")
    for path in sorted(screens.rglob("*1x.png"))[:4]:
        assert_valid(engine.infer(path), Image.open(path).size)


@pytest.mark.parametrize("limit", ["classic.stages.regions.MAX_INK", "classic.stages.text.scene.MAX_GLYPHS"])
def test_too_much_ink_is_cut_off_and_the_tree_says_so(engine, screenshot, monkeypatch, limit):
    assert "truncated" not in engine.infer(screenshot).extra
    monkeypatch.setattr(limit, 2)
    assert engine.infer(screenshot).extra["truncated"] is True


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.fixed_dictionaries({name: st.floats(spec.low, spec.high) for name, spec in SPECS.items()}))
def test_any_parameters_in_range_work(engine, screenshot, values):
    screen = screen_for(engine, screenshot)
    root = pipeline_of(engine).run(screen, Params(**values)).root
    assert root.leaves() and all(node.box.contains(child.box) for node in root.walk() for child in node.children)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(0, 990),
    st.integers(0, 610),
    st.integers(1, 300),
    st.integers(1, 200),
    st.sampled_from([None, 0.5, 2, 8]),
)
def test_any_crop_of_a_real_screen_works_at_any_scale(screens, x, y, width, height, scale):
    crop = Image.open(screens / "WidgetFactory" / "page1-light-1x.png").crop((x, y, x + width, y + height))
    assert_valid(Engine(scale=scale, ocr="none").infer(crop), crop.size)


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.integers(0, 90), st.integers(0, 90), st.sampled_from([1, 2]))
def test_padding_a_screenshot_only_moves_its_boxes(engine, left, top, scale):
    sketch = (
        Sketch()
        .button(60, 100, "Cancel")
        .face(60, 150, 260, 174)
        .text(68, 162, "Lisbon")
        .icon(200, 104)
        .text(224, 112, "Desktop")
    )
    picture = sketch.body().image(scale)
    padded = ImageOps.expand(picture, (left, top, 7, 13), tuple(np.asarray(picture)[0, 0].tolist()))
    plain, moved = (trace(engine, image) for image in (picture, padded))
    assert [node.box for node in moved.proposals] == [node.box.moved(left, top) for node in plain.proposals]
    # The judge weighs the room around a thing too, so a doubtful node may change.
    sure = {(n.role, n.text, n.box.moved(left, top)) for n in plain.root.leaves() if n.confidence > 0.8}
    assert {"Cancel", "Lisbon", "Typography"} <= {text for _, text, _ in sure}
    assert sure <= {(node.role, node.text, node.box) for node in moved.root.leaves()}
