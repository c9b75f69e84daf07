import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from classic import Box, InputError, SettingsError
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import Covers, Icon, Task, Unreadable
from tests.lab.evaluation.builders import evaluated, node, save, window

RETINA = (400, 200)


def only(path, **options):
    (read,) = read_dataset(path, **options)
    return read


def leaves(sample):
    return [(leaf.role, leaf.box) for leaf in sample.truth.leaves()]


def in_points(role, position, size, *children, **keys):
    return {"role": role, "position": position, "size": size, "children": list(children), **keys}


PAPER_TREE = in_points(
    "AXWindow",
    "500.00;38.00",
    "200;100",
    in_points("AXButton", "10.00;20.50", "30;10"),
    in_points("AXGroup", "", "", in_points("AXStaticText", "50;0", "20;10", value="Hello")),
    in_points("AXButton", "inf;nan", "5;5"),
    in_points("AXButton", "0;900", "5;5"),
    in_points(
        "AXScrollArea", "100;0", "50;50", in_points("AXLink", "100;40", "9;20"), in_points("AXLink", "100;60", "9;9")
    ),
)
PAPER_LEAVES = [
    ("AXButton", Box(20, 41, 80, 61)),
    ("AXStaticText", Box(100, 0, 140, 20)),
    ("AXLink", Box(200, 80, 218, 100)),
]


def test_the_papers_trees_are_scaled_to_pixels_and_cut_to_what_shows(tmp_path):
    sample = only(save(tmp_path / "x.json", PAPER_TREE, RETINA))
    assert leaves(sample) == PAPER_LEAVES
    assert (sample.tags["scale"], sample.truth.leaves()[1].text) == ("2", "Hello")


@pytest.mark.parametrize("as_list", [False, True])
def test_macapptree_has_reversed_children_and_underscores(tmp_path, as_list):
    second, first = in_points("AXButton", "50;0", "9;9", value=[1]), in_points("AXButton", "0;0", "9;9", name="Go_Back")
    dump = in_points("AXWindow", "0.00;0.00", "200;100", second, first, absolute_position="300;300")
    sample = only(save(tmp_path / "x.json", [in_points("AXWindow", "0;0", "9;9"), dump] if as_list else dump, RETINA))
    assert [(leaf.name, leaf.box.left) for leaf in sample.truth.leaves()] == [("Go Back", 0), (None, 100)]


def test_points_count_from_the_window_inside_its_shadow(tmp_path):
    shadowed = Image.new("RGBA", (500, 300), (0, 0, 0, 30))
    shadowed.paste("white", (50, 40, 450, 240))
    shadowed.save(tmp_path / "x.png")
    assert leaves(only(save(tmp_path / "x.json", PAPER_TREE)))[0] == ("AXButton", Box(70, 81, 130, 101))


@pytest.mark.parametrize(
    ("data", "image", "reason"),
    [
        (PAPER_TREE, None, "its screenshot is needed"),
        (PAPER_TREE, (400, 400), "crop the screenshot to the window"),
        ({"cls": "Gadget", "box": [0, 0, 1, 1]}, None, 'unknown class "Gadget"'),
        (window(node("Button", 0, 0, -5)), None, '"bbox" of child 1'),
        (window(ignore=[[1, 2]]), None, "not in the expected form"),
        ({"icons": [{"bbox": [0, 0, 1, 1]}]}, None, "'label' is missing"),
        ({"name": "a package"}, None, "not a tree"),
    ],
)
def test_a_bad_sample_says_which_file_and_why(tmp_path, data, image, reason):
    read = only(save(tmp_path / "x.json", data, image))
    assert isinstance(read, Unreadable)
    assert read.reason.startswith(str(tmp_path / "x.json"))
    assert reason in read.reason


def test_endless_nesting_is_refused(tmp_path):
    (tmp_path / "x.json").write_text('{"role":"AXGroup","bbox":[0,0,1,1],"children":[' * 5000 + "]}" * 5000)
    assert "nested deeper" in only(tmp_path).reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_trees_as_windows_saves_them(tmp_path, encoding):
    text = json.dumps(window(node("Button", 1.0, 2.0, name="Größe"), scale=2.0), ensure_ascii=False, indent=1)
    (tmp_path / "x.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    sample = only(tmp_path)
    assert (sample.truth.children[0].name, sample.tags["scale"]) == ("Größe", "2")


def test_a_folder_with_no_labels_says_what_it_expects(tmp_path):
    with pytest.raises(InputError, match="no labels here"):
        read_dataset(tmp_path)


def coco(*names):
    image = {"id": 7, "file_name": "shots\\x.png", "width": 400, "height": 200}
    labels = [{"image_id": 7, "category_id": n, "bbox": [100 * n, 10, 40, 20]} for n in range(len(names))]
    return {"images": [image], "annotations": labels, "categories": [{"id": n, "name": x} for n, x in enumerate(names)]}


@pytest.mark.parametrize(
    ("names", "present"),
    [
        (["AXButton", "check box"], {"element", "role", "map50"}),
        (["button", "Text"], {"element", "role", "map50", "click"}),
        (["AXGroup"], {"group"}),
        (["gizmo"], {"element"}),
    ],
)
def test_a_sets_classes_settle_which_figures_it_has(tmp_path, capsys, names, present):
    pair = node("Button", 0, 10, 20), node("StaticText", 20, 10, 20, text="Hi")
    save(tmp_path / "found/shots/x.json", window(node("Group", 0, 10, 40, 20, *pair), node("Button", 100, 10)))
    total = evaluated(capsys, save(tmp_path / "coco.json", coco(*names)), "--predictions", tmp_path / "found")["all"]
    figures = ("element", "role", "map50", "click", "word", "group", "edge", "paper_f1", "paper_cm")
    assert {name for name in figures if total[name] is not None} == present
    assert total["group"] in (None, 100)


def test_a_label_cannot_name_a_prediction_outside_the_folder(tmp_path):
    data = coco("AXButton")
    data["images"][0]["file_name"] = "/../../secret.png"
    assert only(save(tmp_path / "coco.json", data)).name == "secret"


def test_yolo_as_roboflow_lays_it_out(tmp_path):
    (tmp_path / "data.yaml").write_text("train: ../train/images\nval: ../valid/images\nnames: [AXImage, AXLink]\n")
    for split, name, lines in (
        ("train", "a", "1 0.25 0.5 0.1 0.2\r\n\r\n"),
        ("valid", "b", None),
        ("valid", "c", "1 20 30 5 5"),
    ):
        for kind in ("images", "labels"):
            (tmp_path / split / kind).mkdir(parents=True, exist_ok=True)
        Image.new("RGB", RETINA).save(tmp_path / split / "images" / f"{name}.jpg")
        if lines:
            (tmp_path / split / "labels" / f"{name}.txt").write_text(lines, "utf-8-sig")
    labelled, background, in_pixels = read_dataset(tmp_path)
    assert (labelled.name, leaves(labelled)) == ("train/images/a", [("AXLink", Box(80, 80, 120, 120))])
    assert (leaves(background), background.tags) == ([], {"split": "val"})
    assert "c.txt, line 1" in in_pixels.reason
    assert next(read_dataset(tmp_path, split="val")).name == "valid/images/b"


def parquet(path, *rows):
    png = io.BytesIO()
    Image.new("RGB", RETINA).save(png, "PNG")
    pq.write_table(
        pa.Table.from_pylist([{"image": {"bytes": png.getvalue(), "path": None}, **row} for row in rows]), path
    )
    return path


def test_the_screen2ax_sets(tmp_path):
    trees = parquet(tmp_path / "train-0.parquet", {"accessibility": "{"}, {"accessibility": json.dumps(PAPER_TREE)})
    broken, tree = read_dataset(trees)
    assert (broken.name, tree.name, leaves(tree)) == ("train-0/0", "train-0/1", PAPER_LEAVES)

    objects = {"bbox": [[10.0, 20.0, 50.0, 40.0]], "category": ["AXLink"]}
    element = only(parquet(tmp_path / "test-0.parquet", {"objects": objects}))
    assert (leaves(element), element.covers) == ([("AXLink", Box(10, 20, 50, 40))], Covers.ELEMENTS | Covers.ROLES)
    group = only(parquet(tmp_path / "group.parquet", {"objects": objects | {"category": ["AXGroup"]}}))
    assert (group.group_boxes, group.covers) == ((Box(10, 20, 50, 40),), Covers.GROUP_BOXES)

    row = {"x1": 1, "y1": 2, "x2": 3, "y2": 4, "image_width": 400, "image_height": 200}
    task = only(parquet(tmp_path / "task.parquet", row | {"command": "add", "visual_description": "a plus"}))
    assert task.tasks == (Task("add", Box(1, 2, 3, 4), "a plus"),)


def test_a_pointer_in_place_of_a_parquet_file(tmp_path):
    (tmp_path / "train.parquet").write_text("version 1, size 12345")
    assert "not Parquet" in only(tmp_path).reason


def test_rico_semantics_with_its_images_kept_apart(tmp_path):
    (tmp_path / "shots").mkdir()
    Image.new("RGB", RETINA).save(tmp_path / "shots/12.jpg")
    elements = [
        {"xmin": 0.1, "ymin": 0.1, "xmax": 0.2, "ymax": 0.3, "label": name} for name in ("ICON_X:CLOSE", "TEXT")
    ]
    labels = save(tmp_path / "labels/val.json", [{"screen_id": n, "screen_elements": elements} for n in (12, 13)])
    found, lost = read_dataset(labels, tmp_path / "shots")
    assert found.icons == (Icon(Box(40, 20, 80, 60), "ICON_X:CLOSE"),)
    assert "no screenshot 13" in lost.reason


def screenspot(tmp_path, bbox):
    entry = {
        "img_filename": "set.png",
        "bbox": bbox,
        "instruction": "close",
        "data_type": "icon",
        "data_source": "macos",
    }
    return save(tmp_path / "set.json", [entry], RETINA)


@pytest.mark.parametrize("bbox", [[300, 100, 40, 20], [300, 100, 340, 120], [0.75, 0.5, 0.85, 0.6]])
def test_screenspots_three_kinds_of_box_are_told_apart(tmp_path, bbox):
    sample = only(screenspot(tmp_path, bbox))
    assert (sample.tasks[0].target, sample.tags) == (Box(300, 100, 340, 120), {"kind": "icon", "platform": "macos"})


def test_a_box_that_could_be_either_needs_a_flag(tmp_path):
    path = screenspot(tmp_path, [10, 10, 40, 20])
    with pytest.raises(SettingsError, match="--boxes"):
        only(path)
    assert [only(path, boxes=form).tasks[0].target.right for form in ("xywh", "xyxy")] == [50, 40]


@pytest.mark.parametrize("name", ["coco-string-ids", "tree-lower-roles", "yolo-capital-labels"])
def test_a_set_is_read_as_its_author_meant_it(name):
    assert leaves(only(Path(__file__).parents[2] / "cases" / "labels" / name)) == [("AXButton", Box(50, 35, 150, 65))]


def test_no_label_is_dropped_in_silence(tmp_path, caplog):
    coco = json.loads((Path(__file__).parents[2] / "cases/labels/coco-string-ids/val.json").read_text())
    coco["annotations"][0]["image_id"] = 7
    assert "1 labels are of image 7" in list(read_dataset(save(tmp_path / "coco.json", coco)))[-1].reason
    only(save(tmp_path / "x.json", window(node("Buton", 0, 0), node("Splitter", 50, 0))))
    assert "['AXButon'] are unknown" in caplog.text


def test_yolo_polygons_and_label_files_with_no_image(tmp_path):
    (tmp_path / "data.yaml").write_text("val: images\nnames: [AXLink]\n")
    for folder in ("images", "labels"):
        (tmp_path / folder).mkdir()
    Image.new("RGB", RETINA).save(tmp_path / "images/a.png")
    assert 'no image of "val" has a label file' in only(tmp_path).reason
    for name in ("a", "b"):
        (tmp_path / f"labels/{name}.txt").write_text("0 0.1 0.2 0.5 0.1 0.3 0.6")
    stray, sample = read_dataset(tmp_path)
    assert "b.txt: no image" in stray.reason
    assert leaves(sample) == [("AXLink", Box(40, 20, 200, 120))]


def test_of_a_macapptree_dump_only_what_the_screenshot_shows(tmp_path):
    cell = in_points("AXTextField", "0;0", "9;9")
    parts = in_points("AXRow", "0;0", "99;9", cell), in_points("AXColumn", "0;0", "9;99", cell)
    hidden = in_points("AXButton", "50;50", "9;9", visible=False)
    shown, larger = in_points("AXWindow", "0;0", "200;100", *parts, hidden), in_points("AXWindow", "0;0", "300;150")
    roots = [in_points("AXMenuBar", "0;0", "200;100", *[cell] * 9), larger | {"children": [cell] * 9}, shown]
    assert leaves(only(save(tmp_path / "x.json", roots, RETINA))) == [("AXTextField", Box(0, 0, 18, 18))]
    assert "2 of its 2 windows fit" in only(save(tmp_path / "x.json", [shown, shown], RETINA)).reason


def test_commands_that_share_a_screenshot_are_one_screen(tmp_path):
    row = {"x1": 1, "y1": 2, "x2": 3, "y2": 4, "image_width": 200, "image_height": 100}
    rows = row | {"command": "add"}, row | {"command": "odd", "image_height": 200}, row | {"command": "cut"}
    odd, screen = read_dataset(parquet(tmp_path / "task.parquet", *rows))
    assert "for an image of 200x200" in odd.reason
    assert (screen.name, screen.tasks) == ("task/0", (Task("add", Box(2, 4, 6, 8)), Task("cut", Box(2, 4, 6, 8))))
