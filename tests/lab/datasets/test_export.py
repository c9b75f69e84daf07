import os
from pathlib import Path

import pytest
from PIL import Image
from pycocotools.coco import COCO

from classic import Box
from classic.lab.datasets import read_dataset
from tests.lab.evaluation.builders import classic, node, save, window

PAIR = node("Group", 10, 10, 140, 20, node("CheckBox", 10, 10), node("Link", 110, 10))
TREE = window(
    node("Group", 0, 0, 200, 40, PAIR),
    node("StaticText", 0, 90),
    node("Image", 380, 190),
    node("Button", 200, 100),
    ignore=[[190, 90, 60, 40]],
)


@pytest.fixture
def data(tmp_path):
    for app in "ABC":
        for name in ("x y", "x_y"):
            save(tmp_path / "data" / app / f"{name}.json", TREE, image=(400, 200))
    return tmp_path / "data"


@pytest.mark.parametrize("form", ["yolo", "coco"])
def test_an_export_reads_back_as_the_same_boxes_with_no_app_on_both_sides(data, tmp_path, capsys, form):
    out = tmp_path / "out"
    assert classic(capsys, "export", data, "--to", form, "-o", out)[0] == 0
    elements, groups = (list(read_dataset(out / name)) for name in ("elements", "groups"))
    expected = [
        ("AXButton", Box(10, 10, 50, 30)),
        ("AXLink", Box(110, 10, 150, 30)),
        ("AXImage", Box(380, 190, 400, 200)),
    ]
    assert [[(leaf.role, leaf.box) for leaf in sample.truth.leaves()] for sample in elements] == [expected] * 6
    assert [sample.group_boxes for sample in groups] == [(Box(10, 10, 150, 30),)] * 6
    train, val = ({s.image.name[0] for s in elements if s.tags["split"] == split} for split in ("train", "val"))
    assert (len(train), len(val), train & val) == (2, 1, set())
    with Image.open(elements[0].image) as image:
        assert image.getpixel((200, 100)) != image.getpixel((0, 0))  # where there is no truth, nothing shows
    crops = list(out.glob("crops/*/AXLink/*.png"))
    assert len(crops) == 6
    with Image.open(crops[0]) as crop:
        assert crop.size == (40, 20)
    if form == "coco":
        assert len(COCO(out / "elements/val.json").anns) == 6


def test_inferred_trees_are_exported_with_their_screenshots_elsewhere(screens, tmp_path, capsys, caplog):
    classic(capsys, "infer", screens / "Thunar", "-o", tmp_path / "trees")
    status, out, _ = classic(
        capsys, "export", tmp_path / "trees", "--images", screens / "Thunar", "--to", "yolo", "-o", tmp_path / "out"
    )
    assert status == 0
    assert "elements train: 2 screens" in out
    assert "split by screen" in caplog.text


def test_nothing_is_written_over_and_a_failure_leaves_nothing(data, tmp_path, capsys):
    status, _, err = classic(capsys, "export", data, "--to", "yolo", "-o", data)
    assert status == 2
    assert "new or empty folder" in err
    for image in data.rglob("*.png"):
        image.write_bytes(b"no image")
    status, _, err = classic(capsys, "export", data, "--to", "yolo", "-o", tmp_path / "out")
    assert (status, list(tmp_path.iterdir())) == (3, [data])
    assert "not an image" in err


def test_an_empty_folder_is_filled_where_nothing_may_be_renamed_onto_one(data, tmp_path, capsys, monkeypatch):
    def as_on_windows(source, target, rename=os.rename):
        if Path(target).is_dir():
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    monkeypatch.setattr(os, "rename", as_on_windows)
    monkeypatch.setattr(os, "replace", as_on_windows)
    (tmp_path / "out").mkdir()
    assert classic(capsys, "export", data, "--to", "yolo", "-o", tmp_path / "out")[0] == 0
    assert len(list(read_dataset(tmp_path / "out" / "elements"))) == 6
