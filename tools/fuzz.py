"""Feed damaged files to our readers: python -m tools.fuzz [--seconds N] [--seed N] [READER...]

A reader may accept a file or refuse it with a `ClassicError`. Anything else is a finding, saved under out/fuzz.
"""

from __future__ import annotations

import argparse
import io
import json
import logging
import random
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple, NoReturn

from fastapi.testclient import TestClient
from PIL import ExifTags, Image

from classic import ClassicError, Engine, Node, diff, find
from classic.apps.server.app import create_app
from classic.core.files import bundled
from classic.core.overlay import png_bytes
from classic.formats import FORMATS, render, to_networkx
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import Unreadable
from classic.lab.datasets.trees import load_tree
from classic.learned.yolo_settings import YoloSettings
from classic.stages.screen import load_screen
from classic.stages.windows.choice import narrowed
from tests.drawing import settings_form

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests" / "stored"
FINDINGS = Path("out/fuzz")
MAX_PIXELS = 1_000_000  # a damaged header may claim any size; this keeps each try quick

# A string, a number, a word or a flat list: what a person might change in JSON or TOML.
VALUE = re.compile(rb'"[^"\n]*"|\[[^][{}]*\]|-?[\d.]+|[a-z_]+')
ODD_VALUES = [
    *(b"null", b"true", b"0", b"-1", b"0.5", b"1e308", b"1e999", b"1e-320", b"NaN", b"nan", b"inf", b"9" * 400),
    *(b"2147483648", b'""', b'":"', b'"a:b"', b'"nan;inf"', b'"1e308;1"', b'"\\u0000"', b'"\\ud800"', b'"AXWindow"'),
    *(b"[]", b"{}", b"[[]]", b"[null]", b"[1,2]", b"[0,0,0,0]", b"[NaN]", b'{"a":1}', b"1979-05-27"),
    *(b"[" * 900 + b"]" * 900, b'"' + b"x" * 5000 + b'.toml"'),
]


# COCO, ScreenSpot and RICO Semantics, each about the picture 1.png.
LABELS = [
    {
        "images": [{"id": 1, "file_name": "1.png", "width": 400, "height": 200}],
        "categories": [{"id": 1, "name": "AXButton"}],
        "annotations": [{"id": 1, "image_id": 1, "category_id": 1, "bbox": [10, 20, 30, 40], "iscrowd": 0}],
    },
    [{"img_filename": "1.png", "bbox": [300, 100, 40, 20], "instruction": "save", "data_type": "icon"}],
    [{"screen_id": "1", "screen_elements": [{"xmin": 0.1, "ymin": 0.1, "xmax": 0.2, "ymax": 0.2, "label": "ICON_X"}]}],
]
YOLO_LABELS = b"0 0.5 0.5 0.2 0.1\n1 0.1 0.1 0.3 0.1 0.2 0.4\n"
COMMANDS = [b'click the second "Save" button left of the search field', b"type 'a' into the last row at the top right"]
PART = b'--x\r\nContent-Disposition: form-data; name="%s"; filename="a"\r\n\r\n{"role":"AXWindow","bbox":[0,0,9,9]}\r\n'
UPLOAD = PART % b"before" + PART % b"after" + b"--x--\r\n"


class Reader(NamedTuple):
    seeds: list[bytes]
    read: Callable[[Path], object]
    is_text: bool = True


def read_tree(path: Path) -> None:
    """What loads must be written in every form, and load again from strict JSON."""
    root = Node.load(path)
    for form in FORMATS:
        render(root, form).encode()
    to_networkx(root)
    written = root.to_json()
    assert Node.from_dict(json.loads(written, parse_constant=not_json)) == root


def read_labels(path: Path) -> None:
    for read in read_dataset(path):
        if isinstance(read, Unreadable):
            raise ClassicError(read)


def look_up(root: Node, other: Node) -> None:
    for command in COMMANDS:
        for match in find(root, command.decode()) + find(root, command.decode(), within="Größe"):
            match.to_dict()
    for change in diff(root, other) + diff(other, root):
        str(change), change.to_dict()
    narrowed(root, "front")


def post(client: TestClient, path: Path) -> None:
    """The test client raises what the server does not handle."""
    answer = client.post(
        "/diff", content=path.read_bytes(), headers={"content-type": "multipart/form-data; boundary=x"}
    )
    if answer.is_client_error:
        raise ClassicError(answer.json()["detail"])
    assert answer.is_success, answer.text


def read_yolo_labels(path: Path, picture: bytes) -> None:
    files = {
        "data.yaml": b"val: images\nnames: [AXButton, AXLink]",
        "images/1.png": picture,
        "labels/1.txt": path.read_bytes(),
    }
    for name, data in files.items():
        (file := path.parent / "yolo" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    read_labels(path.parent / "yolo" / "data.yaml")


def read_model_name(path: Path) -> None:
    YoloSettings.parse(path.read_text("utf-8", "replace")).renamed(["menu"])


def not_json(constant: str) -> NoReturn:
    raise AssertionError(f"wrote {constant}, which is not JSON")


def image_seeds() -> list[bytes]:
    picture = Image.open(next((ROOT / "examples" / "screens").rglob("*.png"))).convert("RGB").crop((0, 0, 48, 32))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    kinds = ("PNG RGBA", "PNG P", "JPEG RGB", "JPEG CMYK", "WEBP RGBA", "TIFF RGB", "TIFF F", "BMP RGB", "GIF P")
    seeds = []
    for form, mode in map(str.split, kinds):
        file = io.BytesIO()
        picture.convert(mode).save(file, form, exif=exif)
        seeds.append(file.getvalue())
    return seeds


def readers(folder: Path) -> dict[str, Reader]:
    tree = Node.load(STORED / "tree-v1.json")
    blank = png_bytes(Image.new("L", (tree.box.width, tree.box.height)))
    (folder / "1.png").write_bytes(blank)
    foreign = [render(tree, form).encode() for form in ("json", "screen2ax", "macapptree")]
    form = settings_form()  # what the stored profile was taught on
    return {
        "tree": Reader([tree.to_json().encode()], read_tree),
        "lookup": Reader([tree.to_json().encode()], lambda path: look_up(Node.load(path), tree)),
        "command": Reader(COMMANDS, lambda path: find(tree, path.read_text("utf-8", "replace"))),
        "upload": Reader([UPLOAD], partial(post, TestClient(create_app(Engine(), 1, 2, 10**6))), is_text=False),
        "truth": Reader([*foreign, b"[%s]" % foreign[-1]], lambda path: load_tree(path, blank)),
        "labels": Reader([json.dumps(seed).encode() for seed in LABELS], read_labels),
        "rules": Reader([(STORED / "rule-set-v1.toml").read_bytes()], lambda path: Engine(rules=path)),
        "profile": Reader([(bundled("params") / "default.toml").read_bytes()], lambda path: Engine(params=path)),
        "lessons": Reader([(STORED / "profile-v2.toml").read_bytes()], lambda path: Engine(params=path).infer(form)),
        "yolo": Reader([YOLO_LABELS], lambda path: read_yolo_labels(path, blank)),
        "model": Reader([b"best.onnx,tile=640,menu=none"], read_model_name),
        "image": Reader(image_seeds(), lambda path: load_screen(path, max_pixels=MAX_PIXELS), is_text=False),
    }


def damaged(data: bytes, is_text: bool, dice: random.Random) -> bytes:
    for _ in range(dice.randint(1, 3)):
        values = list(VALUE.finditer(data)) if is_text else []
        if values and dice.random() < 0.9:  # mostly keep the syntax, to get past the parser
            start, end = dice.choice(values).span()
            patch = dice.choice(ODD_VALUES) if dice.random() < 0.8 else dice.choice(values)[0]
        else:
            start = int(len(data) * dice.random() ** 2)  # headers matter most
            patch = dice.randbytes(dice.randint(0, 3))
            end = start + dice.choice([len(patch)] * 8 + [0, len(data)])
        data = data[:start] + patch + data[end:]
    return data


def fuzz(name: str, reader: Reader, path: Path, seconds: float, dice: random.Random) -> int:
    """How many different findings there were."""
    places: set[tuple[str, int | None]] = set()
    deadline, accepted = monotonic() + seconds, 0
    for tries in count(1):
        data = damaged(dice.choice(reader.seeds), reader.is_text, dice)
        path.write_bytes(data)
        try:
            reader.read(path)
            accepted += 1
        except ClassicError:
            pass
        except Exception as error:
            frame = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(str(ROOT))][-1]
            if (frame.filename, frame.lineno) not in places:
                places.add((frame.filename, frame.lineno))
                FINDINGS.mkdir(parents=True, exist_ok=True)
                (saved := FINDINGS / f"{name}-{len(places)}").write_bytes(data)
                print(f"{saved}: {error!r:.150} at {frame.filename}:{frame.lineno}")
        if monotonic() > deadline:
            print(f"{name}: {tries} files, {accepted} accepted, {len(places)} findings")
            break
    return len(places)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="such as tree, labels, lessons or image; else all")
    parser.add_argument("--seconds", type=float, default=20, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable()
    with TemporaryDirectory() as scratch:
        known = readers(Path(scratch))
        if unknown := set(arguments.readers) - set(known):
            parser.error(f"unknown reader: {', '.join(unknown)}")
        path, dice = Path(scratch, "input.json"), random.Random(arguments.seed)
        findings = sum(fuzz(name, known[name], path, arguments.seconds, dice) for name in arguments.readers or known)
    sys.exit(findings > 0)


if __name__ == "__main__":
    main()
