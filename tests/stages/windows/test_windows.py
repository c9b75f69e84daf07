import json
from pathlib import Path

import pytest

from classic import Engine
from classic.apps.cli import run
from tests.drawing import Sketch, near

CASES = Path(__file__).parents[2] / "cases"
BACK, FRONT = (80, 70, 640, 480), (420, 300, 860, 560)


def window(sketch, frame, title, bar):
    left, top, right, _ = frame
    sketch.face(*frame, "#ececec", "#404040", 0).fill(left + 1, top + 1, right - 1, top + 27, bar)
    sketch.text((left + right) / 2, top + 14, title, "white", anchor="mm")
    sketch.stroke((right - 19, top + 9), (right - 9, top + 19), colour="white")
    sketch.stroke((right - 19, top + 19), (right - 9, top + 9), colour="white")
    sketch.face(right - 43, top + 9, right - 33, top + 19, None, "white", 0)
    return sketch.fill(right - 67, top + 17, right - 57, top + 19, "white")


@pytest.fixture(scope="module")
def desktop():
    sketch = window(Sketch(1024, 640, "#3a6073"), BACK, "Holiday plans", "#8a8a8a")
    sketch.text(110, 130, "Pack the suitcases").button(110, 420, "Close").button(500, 400, "Hidden")
    window(sketch, FRONT, "Printer", "#2050b0").text(450, 370, "There is no paper left").button(750, 510, "Close")
    return sketch.image()


def test_each_window_has_its_title_and_its_own_content(engine, desktop):
    front, back = engine.infer(desktop).children
    assert [(w.role, w.name, w.extra.get("focused")) for w in (front, back)] == [
        ("AXWindow", "Printer", True),
        ("AXWindow", "Holiday plans", None),
    ]
    assert near(front.box, FRONT, 0.95)
    assert near(back.box, BACK, 0.95)
    assert (len(front.search("no paper")), len(back.search("no paper")), len(back.search("suitcases"))) == (1, 0, 1)
    assert not [leaf for leaf in back.leaves() if front.box.holds_centre(leaf.box)]


@pytest.mark.parametrize(("wanted", "title"), [("front", "Printer"), ("holiday", "Holiday plans")])
def test_one_window_is_chosen(desktop, wanted, title):
    assert Engine(window=wanted).infer(desktop).name == title


def test_the_front_window_wins_and_another_can_be_asked_for(desktop, tmp_path, capsys):
    desktop.save(path := str(tmp_path / "desktop.png"))
    for flags, top in (([], 510), (["--window", "Holiday"], 420), (["--within", "Holiday plans"], 420)):
        assert run(["find", path, "Close", "--unique", "--json", *flags]) == 0
        assert json.loads(capsys.readouterr().out)[0]["point"][1] == pytest.approx(top + 12, abs=2)
    assert run(["find", path, "Close", "--window", "Mail"]) == 1
    assert 'no window is titled "Mail": there are "Printer", "Holiday plans"' in capsys.readouterr().err


def test_a_real_desktop(engine):
    windows = [node for node in engine.infer(CASES / "close-tie.png").children if node.role == "AXWindow"]
    assert len(windows) > 1
    assert [window.at(579, 655).name for window in windows if window.extra.get("focused")] == ["Close"]


def test_a_single_window_sprouts_no_others(engine, screens):
    for shot in sorted(screens.rglob("*.png")):
        assert len(engine.infer(shot).search(role="AXWindow")) == 1, shot
