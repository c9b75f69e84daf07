"""Tiny YOLO11 models, trained here with Ultralytics on exported screens, run as .pt and as .onnx."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from classic import Engine, UnavailableError
from classic.apps.cli import run
from classic.core.geometry import iou_table
from classic.engine import trace
from classic.learned.yolo_torch import import_ultralytics

pytestmark = pytest.mark.torch

SIDE = 256
# Enough to learn a few screens by heart in about a minute.
BY_HEART = {
    "imgsz": SIDE,
    "batch": 4,
    "nbs": 4,
    "optimizer": "AdamW",
    "lr0": 0.005,
    "warmup_epochs": 1,
    "cache": "ram",
    "workers": 0,
}
BY_HEART |= {
    "mosaic": 0,
    "fliplr": 0,
    "translate": 0,
    "scale": 0,
    "hsv_h": 0,
    "hsv_s": 0,
    "hsv_v": 0,
    "amp": False,
    "val": False,
    "plots": False,
}
FORMS = ("wide", "tall", "retina")


@pytest.fixture(scope="module")
def workshop(tmp_path_factory, screens):
    folder = tmp_path_factory.mktemp("yolo")
    os.environ["YOLO_CONFIG_DIR"] = str(folder)
    library = import_ultralytics("these tests")
    (library.utils.USER_CONFIG_DIR / "Arial.ttf").touch()  # or training downloads it, for plots that are off
    assert run(["export", str(screens), "--to", "yolo", "-o", str(folder / "set"), "--val-share", "0.5"]) == 0
    return library, folder


def trained(workshop, config, data, **settings):
    """The .pt and .onnx files of YOLO11 at half the width of its smallest size."""
    library, folder = workshop
    layers = library.utils.YAML.load(Path(library.__file__).parent / "cfg/models/11" / config)
    name = data.partition("/")[0]
    library.utils.YAML.save(tiny := folder / f"{name}-{config}", layers | {"scales": {"n": [0.5, 0.125, 1024]}})
    model = library.YOLO(tiny)
    model.train(data=folder / "set" / data, project=folder, name=name, **BY_HEART | settings)
    weights = folder / name / "weights" / "last.pt"
    return weights, Path(library.YOLO(weights).export(format="onnx", simplify=False))


@pytest.fixture(scope="module")
def elements(workshop):
    return trained(workshop, "yolo11.yaml", "elements/data.yaml", epochs=90)


@pytest.fixture(scope="module")
def groups(workshop):
    return trained(workshop, "yolo11.yaml", "groups/data.yaml", epochs=90)


@pytest.fixture(scope="module")
def crops(workshop):
    plain = {"imgsz": 32, "batch": 32, "nbs": 32, "auto_augment": None, "erasing": 0, "cache": False}
    return trained(workshop, "yolo11-cls.yaml", "crops", epochs=12, **plain)


@pytest.fixture(scope="module")
def shots(workshop):
    seen = [Image.open(path) for path in sorted((workshop[1] / "set/elements/images/train").glob("*.png"))]
    wide = max(seen, key=lambda image: image.width / image.height)
    # At the same scale, the only one that so small a model knows.
    tall = Image.new("RGB", (wide.width * 3 // 4, wide.width), (114, 114, 114))
    tall.paste(wide, (0, (tall.height - wide.height) // 2))
    return {"wide": wide, "tall": tall, "retina": wide.resize((2 * wide.width + 1, 2 * wide.height + 1))}


def assert_same(first, second):
    assert len(first) == len(second) > 0
    twins = iou_table([node.box for node in first], [node.box for node in second]).argmax(1)
    for node, twin in zip(first, (second[index] for index in twins), strict=True):
        assert node.role == twin.role
        assert np.abs(np.subtract(node.box, twin.box)).max() <= 1
        assert node.confidence == pytest.approx(twin.confidence, abs=0.01)


@pytest.mark.parametrize("form", FORMS)
def test_both_files_find_the_same_elements(elements, shots, form):
    assert_same(*(trace(Engine(detector=f"yolo:{path}"), shots[form]).proposals for path in elements))


@pytest.mark.parametrize("form", FORMS)
def test_both_files_find_the_same_groups(groups, shots, form):
    assert_same(*(trace(Engine(grouper=f"yolo:{path}"), shots[form]).groups for path in groups))


def test_both_files_give_crops_the_same_roles(crops, shots):
    found = (trace(Engine(classifier=f"yolo:{path}"), shots["wide"]).elements for path in crops)
    by_torch, by_opencv = ([(node.box, node.role) for node in nodes if node.rule == "yolo"] for nodes in found)
    assert by_torch == by_opencv
    assert len({role for _, role in by_torch}) > 1


def test_learned_elements_and_groups_make_a_tree_with_text(elements, groups, shots):
    root = Engine(detector=f"yolo:{elements[0]}", grouper=f"yolo:{groups[0]}").infer(shots["wide"])
    assert any(node.rule == "yolo" and node.children for node in root.walk())
    assert any(leaf.rule == "yolo" for leaf in root.leaves())
    assert any(leaf.text for leaf in root.leaves())


def test_the_wrong_model_or_device_is_named(elements, crops, tmp_path):
    (broken := tmp_path / "broken.pt").write_text("not weights")
    for settings, message in (
        ({"detector": f"yolo:{crops[0]}"}, 'trained to "classify"'),
        ({"grouper": f"yolo:{elements[0]}"}, "unknown class names"),
        ({"detector": f"yolo:{broken}"}, "broken.pt cannot be loaded"),
        ({"detector": f"yolo:{elements[0]}", "device": "cuda:99"}, 'cannot run on the device "cuda:99"'),
    ):
        with pytest.raises(UnavailableError, match=message):
            Engine(**settings)
