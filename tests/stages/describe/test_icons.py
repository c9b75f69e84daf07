import tomllib
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from classic import Box, Node
from classic.stages.describe.glyph import glyph_in
from classic.stages.describe.icons import icons
from classic.stages.describe.meanings import CONDITIONS, senses
from classic.stages.describe.shapes import INDEX, bundled_index

# Strokes in a unit square; a bare triple is a circle's centre and radius.
LENS = [(0.4, 0.4, 0.4), [(0.7, 0.7), (1, 1)]]
DRAWINGS = {
    "X": [[(0, 0), (1, 1)], [(0, 1), (1, 0)]],
    "PLUS": [[(0, 0.5), (1, 0.5)], [(0.5, 0), (0.5, 1)]],
    "MINUS": [[(0, 0.5), (1, 0.5)]],
    "V_BACKWARD": [[(0.75, 0), (0.25, 0.5), (0.75, 1)]],
    "ARROW_FORWARD": [[(0, 0.5), (1, 0.5)], [(0.55, 0.05), (1, 0.5), (0.55, 0.95)]],
    "THREE_BARS": [[(0, y), (1, y)] for y in (0.15, 0.5, 0.85)],
    "CHECK": [[(0, 0.55), (0.33, 0.88), (1, 0.15)]],
    "MAGNIFYING_GLASS": LENS,
}


def drawn(strokes, side=16, ink=(0, 0, 0), ground=(255, 255, 255), weight=0.11):
    large = np.full((300, 300, 3), ground, np.uint8)
    for stroke in strokes:
        if isinstance(stroke, tuple):
            x, y, radius = (round(200 * value) for value in stroke)
            cv2.circle(large, (x + 50, y + 50), radius, ink, round(200 * weight))
        else:
            cv2.polylines(large, [np.int32(stroke * np.array([200, 200]) + 50)], False, ink, round(200 * weight))
    return cv2.resize(large, (side * 3 // 2, side * 3 // 2), interpolation=cv2.INTER_AREA)


def shape_of(crop):
    return bundled_index().match([glyph_in(crop)])[0].shape


@pytest.mark.parametrize("shape", DRAWINGS)
@pytest.mark.parametrize(
    "style",
    [{}, {"side": 60, "weight": 0.07}, {"ink": (255, 255, 255), "ground": (20, 90, 200)}, {"ink": (215, 215, 215)}],
    ids=["small", "large and thin", "white on blue", "disabled"],
)
def test_a_shape_in_any_style(shape, style):
    assert shape_of(drawn(DRAWINGS[shape], **style)) == shape


@pytest.mark.parametrize("shape", ["X", "PLUS", "THREE_BARS"])
def test_a_sign_in_a_ring_is_the_sign(shape):
    small = [[(0.3 + 0.4 * x, 0.3 + 0.4 * y) for x, y in stroke] for stroke in DRAWINGS[shape]]
    assert shape_of(drawn([(0.5, 0.5, 0.5), *small], side=40, weight=0.05)) == shape


def test_scribbles_are_seldom_named():
    random = np.random.default_rng(0)
    scribbles = [drawn([random.random((7, 2)).tolist()], side=24, weight=0.07) for _ in range(100)]
    assert sum(bool(shape_of(scribble)) for scribble in scribbles) <= 15


def test_a_flat_or_tiny_crop_has_no_glyph():
    assert glyph_in(np.full((20, 20, 3), 90, np.uint8)) is None
    assert glyph_in(np.zeros((0, 5, 3), np.uint8)) is None


def test_the_table_and_the_index_agree():
    shapes = set(bundled_index().shapes.tolist()) - {""}
    listed = tomllib.loads((Path(__file__).parents[3] / "tools/icons/names.toml").read_text())["shapes"]
    assert shapes == set(senses()) == {*listed, "SWATCH"}
    every = [sense for entry in senses().values() for sense in entry]
    assert {sense.when for sense in every} == {None, *CONDITIONS}
    assert {shape for sense in every for shape in (*(sense.beside or ()), sense.shape) if shape} <= shapes
    assert INDEX.stat().st_size < 3_000_000


def at(role, x, y, words=None, width=24):
    return Node(role, Box.from_xywh(x, y, width, 24), words, text=words)


KEYS = [at("AXButton", 270 - 30 * i, 300, str(i)) for i in range(3)]
ZOOM_IN = [*LENS, [(0.2, 0.4), (0.6, 0.4)], [(0.4, 0.2), (0.4, 0.6)]]


@pytest.mark.parametrize(
    ("strokes", "others", "icon", "name"),
    [
        (DRAWINGS["X"], [], "ICON_X:CLOSE", "close"),
        (DRAWINGS["X"], [at("AXTextField", 100, 300, width=230)], "ICON_X:DELETE_TEXT", "clear"),
        (DRAWINGS["X"], KEYS, "ICON_X:MULTIPLY", "multiply"),
        (DRAWINGS["PLUS"], [], "ICON_PLUS:ADD_ITEM", "add"),
        (DRAWINGS["PLUS"], [at("AXStaticText", 250, 300, "100%", 40)], "ICON_PLUS:ZOOM_IN", "zoom in"),
        (DRAWINGS["PLUS"], KEYS, "ICON_PLUS", "plus"),
        (LENS, [], "ICON_MAGNIFYING_GLASS:SEARCH", "search"),
        (ZOOM_IN, [], "ICON_MAGNIFYING_GLASS:ZOOM_IN", "zoom in"),
        (DRAWINGS["CHECK"], [], "ICON_CHECK", "done"),
        ([(0.5, 0.5, 0.5)], [], None, None),
    ],
)
def test_the_setting_gives_the_meaning(blank, window, strokes, others, icon, name):
    pixels = blank.screen.rgb.copy()
    pixels[300:324, 300:324] = drawn(strokes)
    scene = replace(blank, screen=replace(blank.screen, rgb=pixels))
    found = icons(scene, window(at("AXButton", 300, 300), *others)).children[0]
    assert (found.icon, found.name) == (icon, name)


def test_a_real_toolbar(screens, scene_of):
    image = screens / "Thunar" / "documents-list-light-1x.png"
    true = Node.load(image.with_suffix(".json"))
    boxes = [true.search(name, role="AXButton")[0].box for name in ("Back", "Forward", "Parent", "Home", "Search")]
    root = Node("AXWindow", true.box, children=tuple(Node("AXButton", box) for box in boxes))
    assert [node.name for node in icons(scene_of(image), root).children] == ["back", "forward", "up", "home", "search"]
