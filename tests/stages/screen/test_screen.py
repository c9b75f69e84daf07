from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from bench.odd_images import photo
from classic import Box, Role
from classic.stages.screen import load_screen
from tests.drawing import Sketch


def test_the_window_is_found_inside_its_shadow_and_boxes_stay_in_input_pixels(engine):
    window = Sketch().button(40, 80, "Cancel").body().image()
    shadow = Image.new("L", (540, 420))
    shadow.paste(150, (60, 60, 480, 380))
    capture = Image.new("RGBA", shadow.size)
    capture.putalpha(shadow.filter(ImageFilter.GaussianBlur(15)))
    capture.paste(window, (60, 40))
    root = engine.infer(capture)
    assert root.box == Box(60, 40, 480, 340)
    assert [n.box for n in root.leaves()] == [n.box.moved(60, 40) for n in engine.infer(window).leaves()]


@pytest.mark.parametrize("ink", ["white", "black"])
def test_text_on_transparency_is_read_in_either_polarity(engine, ink):
    picture = Image.new("RGBA", (420, 100), ink)
    picture.putalpha(Sketch(420, 100, "black").text(20, 50, "Nothing behind", "white", 16).image().convert("L"))
    assert [node.text for node in engine.infer(picture).search(role=Role.STATIC_TEXT)] == ["Nothing behind"]


def test_the_scale_of_each_real_screen(screens):
    for path in screens.rglob("*.png"):
        assert f"{load_screen(path).scale:g}x" == path.stem[-2:], path


def test_only_a_compressed_screen_is_lossy_and_it_keeps_its_check_boxes(engine, screens, tmp_path):
    clean = screens / "Thunar" / "preferences-tab1-light-1x.png"
    Image.open(clean).convert("RGB").save(tmp_path / "x.jpg", quality=85)
    assert (load_screen(clean).lossy, load_screen(tmp_path / "x.jpg").lossy) == (False, True)
    values = [
        [box.value for box in engine.infer(path).search(role=Role.CHECK_BOX)] for path in (clean, tmp_path / "x.jpg")
    ]
    assert values[0] and values[0] == values[1]


def test_a_phone_that_shows_only_a_photo_is_still_a_phone():
    assert (load_screen(photo(1080, 1920)).scale, load_screen(Image.new("RGB", (1920, 1080))).scale) == (3, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda image: Image.fromarray((np.asarray(image) * (1, 0.88, 0.72)).round().astype(np.uint8)),
        lambda image: image.point(lambda level: round(0.6 * level + 90)),
        lambda image: image.point(lambda level: min(level, 244)).convert("P"),
        lambda image: Image.merge("RGBA", [*image.split(), Image.new("L", image.size)]),
    ],
    ids=["night light", "washed out", "dithered", "alpha all zero"],
)
def test_a_form_keeps_its_controls_as_it_really_comes(engine, change):
    image = Image.open(Path(__file__).parents[2] / "cases" / "form.png").convert("RGB")
    plain, changed = (
        [(n.role, n.name, n.value) for n in engine.infer(i).interactive().children] for i in (image, change(image))
    )
    assert changed == plain and len(plain) == 8
