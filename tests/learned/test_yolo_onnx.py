"""Small ONNX graphs with YOLO11's inputs, outputs and metadata; test_yolo_trained.py runs real ones."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from PIL import Image, ImageDraw

from classic import Box, Engine, SettingsError, UnavailableError
from classic.apps.cli import run
from classic.engine import trace
from classic.learned import onnx_header

SIDE, CELL = 64, 8
CELLS = SIDE // CELL


def save(path, nodes, constants, output, names, task="detect", side=SIDE):
    graph = helper.make_graph(
        nodes,
        "yolo",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, [1, 3, side, side])],
        [helper.make_tensor_value_info("output0", TensorProto.FLOAT, output)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, {"names": str(dict(enumerate(names))), "task": task, "imgsz": str([SIDE, SIDE])})
    onnx.save(model, path)
    return f"yolo:{path}"


def colour_finder(path, names, size=CELL, **more):
    """An anchor for each cell of a grid: class 0 scores its redness and class 1 its blueness."""
    weights = np.zeros((4 + len(names), 3, CELL, CELL), np.float32)
    for label, mix in enumerate([(1, -1, 0), (0, -1, 1)][: len(names)]):
        weights[4 + label] = np.reshape(mix, (3, 1, 1)) / CELL**2
    anchors = np.zeros((1, 4 + len(names), CELLS**2), np.float32)
    anchors[0, 1], anchors[0, 0] = (np.indices((CELLS, CELLS)).reshape(2, -1) + 0.5) * CELL
    anchors[0, 2:4] = size
    nodes = [
        helper.make_node("Conv", ["images", "weights"], ["cells"], kernel_shape=[CELL] * 2, strides=[CELL] * 2),
        helper.make_node("Reshape", ["cells", "shape"], ["scores"]),
        helper.make_node("Add", ["scores", "anchors"], ["output0"]),
    ]
    constants = {"weights": weights, "shape": np.array(anchors.shape), "anchors": anchors}
    return save(path, nodes, constants, anchors.shape, names, **more)


def painted(size, **boxes):
    picture = Image.new("RGB", size, "white")
    for colour, box in boxes.items():
        ImageDraw.Draw(picture).rectangle((box.left, box.top, box.right - 1, box.bottom - 1), colour)
    return picture


@pytest.mark.parametrize("side", [SIDE, "open"])
@pytest.mark.parametrize(("size", "cell"), [((640, 320), 80), ((320, 640), 80), ((2560, 1280), 320)])
def test_boxes_come_back_in_the_pixels_of_wide_tall_and_retina_images(tmp_path, size, cell, side):
    red, blue = Box(cell, 0, 2 * cell, cell), Box(3 * cell, 2 * cell, 4 * cell, 3 * cell)
    model = colour_finder(tmp_path / "m.onnx", ["AXButton", "AXLink"], side=side)
    root = Engine(detector=model).infer(painted(size, red=red, blue=blue))
    assert [(leaf.role, leaf.box, leaf.rule) for leaf in root.leaves()] == [
        ("AXButton", red, "yolo"),
        ("AXLink", blue, "yolo"),
    ]
    assert root.extra["engines"]["detector"] == model


def test_overlapping_boxes_are_suppressed_within_a_class(tmp_path):
    model = colour_finder(tmp_path / "m.onnx", ["AXButton", "AXLink"], size=56)
    picture = painted((640, 640), red=Box(240, 240, 400, 320), blue=Box(240, 320, 320, 400))
    assert sorted(node.role for node in trace(Engine(detector=model), picture).proposals) == ["AXButton", "AXLink"]


def test_an_end_to_end_export(tmp_path):
    rows = np.array([[[8, 24, 16, 32, 0.9, 1], [0, 16, 8, 24, 0.1, 0]]], np.float32)
    nodes = [
        helper.make_node("ReduceMean", ["images"], ["mean"], keepdims=0),
        helper.make_node("Mul", ["mean", "zeros"], ["nothing"]),
        helper.make_node("Add", ["nothing", "rows"], ["output0"]),
    ]
    model = save(tmp_path / "m.onnx", nodes, {"rows": rows, "zeros": 0 * rows}, rows.shape, ["AXButton", "AXImage"])
    (leaf,) = Engine(detector=model).infer(painted((640, 320))).leaves()
    assert (leaf.role, leaf.box) == ("AXImage", Box(80, 80, 160, 160))


def test_learned_groups_are_nested_by_the_tree_builder(tmp_path):
    (tmp_path / "run").mkdir()
    colour_finder(tmp_path / "run" / "groups.onnx", ["AXGroup"], size=3 * CELL)
    detector = colour_finder(tmp_path / "elements.onnx", ["AXButton", "AXLink"])
    picture = painted((640, 640), red=Box(80, 80, 160, 160), blue=Box(160, 80, 240, 160))
    (group,) = Engine(detector=detector, grouper=f"yolo:{tmp_path / 'run'}").infer(picture).children
    assert (group.role, group.box, len(group.children)) == ("AXGroup", Box(0, 0, 240, 240), 2)


def test_a_crop_classifier_gives_roles_and_drops_background(tmp_path):
    nodes = [
        helper.make_node("GlobalAveragePool", ["images"], ["colour"]),
        helper.make_node("Flatten", ["colour"], ["flat"]),
        helper.make_node("Softmax", ["flat"], ["output0"]),
    ]
    model = save(tmp_path / "m.onnx", nodes, {}, [1, 3], ["AXButton", "background", "check_box"], task="classify")
    picture = painted((400, 200), red=Box(20, 20, 120, 50), lime=Box(20, 80, 120, 110), blue=Box(20, 140, 120, 170))
    assert [leaf.role for leaf in Engine(classifier=model, scale=1).infer(picture).leaves()] == [
        "AXButton",
        "AXCheckBox",
    ]


def test_the_header_is_read_as_onnx_reads_it(tmp_path):
    colour_finder(path := tmp_path / "m.onnx", ["AXButton"])
    assert onnx_header.metadata(path.read_bytes()) == {
        entry.key: entry.value for entry in onnx.load(path).metadata_props
    }
    assert onnx_header.input_shape(path.read_bytes()) == [1, 3, SIDE, SIDE]


def test_onnx_needs_neither_pytorch_nor_ultralytics(tmp_path):
    painted((640, 320), red=Box(80, 0, 160, 80)).save(tmp_path / "shot.png")
    arguments = ["infer", tmp_path / "shot.png", "--detector", colour_finder(tmp_path / "m.onnx", ["AXButton"])]
    code = "import sys; sys.modules.update(torch=None, ultralytics=None); from classic.cli import main; main()"
    assert b'"rule":"yolo"' in subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True).stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--detector yolo:absent.onnx", "yolo:absent.onnx: no such file"),
        ("--detector yolo:text.onnx", "yolo:text.onnx cannot be loaded"),
        ("--detector yolo:cut.onnx", "yolo:cut.onnx cannot be loaded"),
        ("--detector yolo:coco.onnx", "yolo:coco.onnx has unknown class names (person, bicycle)"),
        ("--detector yolo:.", "holds 3 models"),
        ("--classifier yolo:coco.onnx", 'trained to "detect"'),
        ("--detector yolo:coco.onnx --device cuda", "ONNX runs on the CPU"),
        ("--detector yolo:m.pt", '"yolo" extra'),
        (
            "--rules screen2ax --ocr builtin",
            "yolo:macpaw-research/yolov11l-ui-elements-detection needs huggingface_hub",
        ),
        ("--captioner blip", '"blip" extra'),
    ],
)
def test_each_fault_is_one_line_that_names_the_model(screenshot, tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(tmp_path)
    for package in ("ultralytics", "huggingface_hub", "transformers"):
        monkeypatch.setitem(sys.modules, package, None)
    colour_finder(coco := tmp_path / "coco.onnx", ["person", "bicycle"])
    (tmp_path / "cut.onnx").write_bytes(coco.read_bytes()[:900])
    for name in ("text.onnx", "m.pt"):
        (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\n")
    assert run(["infer", str(screenshot), *flags.split()]) == UnavailableError.exit_status
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize("settings", [{"classifier": "yolo"}, {"detector": "mser:x"}, {"grouper": "blip:x"}])
def test_a_model_where_none_belongs_or_none_where_one_does(settings):
    with pytest.raises(SettingsError):
        Engine(**settings)


def test_a_foreign_detector_gets_a_mapping_and_tiles(tmp_path):
    model = colour_finder(tmp_path / "m.onnx", ["Menu_Entry", "Others"])
    small, twice = Box(8, 8, 16, 16), Box(56, 40, 64, 48)  # the second lies in two tiles
    picture = painted((112, 64), red=small, blue=Box(24, 24, 32, 32))
    picture.paste("red", twice)
    found = trace(Engine(detector=f"{model},tile=64,Menu_Entry=AXMenuItem,Others=none"), picture).proposals
    assert sorted((node.role, node.box) for node in found) == [("AXMenuItem", small), ("AXMenuItem", twice)]
    for ending, cause in ((",tile=5", "from 32 up"), (",Menu_Entyr=AXLink", "Menu_Entry")):
        with pytest.raises(SettingsError, match=cause):
            Engine(detector=model + ending)
