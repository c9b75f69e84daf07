"""The guard on real screens. A change that raises a figure raises its floor too."""

from dataclasses import replace
from pathlib import Path

import pytest

from bench.apps import UNSEEN
from bench.scores import Scores, labelled_screens
from classic import Engine
from classic.core.cache import new_cache
from classic.core.params import SPECS
from classic.engine import pipeline_of, screen_for
from tests import gallery
from tests.drawing import ACCENT, Sketch, poster
from tools.browser import chromium_path
from tools.screens import draw_screens

GENERATED_FLOORS = {"element": 87, "control": 92, "kind": 88, "word": 98, "group": 43}
FLOORS = {"element": 86, "control": 90, "kind": 84, "click": 89, "word": 88, "group": 61, "edge": 52, "state": 95}


def test_accuracy_on_real_apps_that_nothing_was_fitted_to(engine):
    scores, screens = Scores(), labelled_screens(Path(__file__).with_name("unseen"))
    assert {truth.sample.tags["app"] for truth in screens} == UNSEEN
    for truth in screens:
        scores.add(truth, engine.infer(truth.sample.screenshot))
    assert {name: scores[name] for name, floor in FLOORS.items() if scores[name] < floor} == {}


@pytest.mark.skipif(not chromium_path(), reason="needs Chromium")
def test_accuracy_on_generated_screens(engine, tmp_path):
    draw_screens(tmp_path, range(16))
    scores = Scores()
    for truth in labelled_screens(tmp_path):
        scores.add(truth, engine.infer(truth.sample.screenshot))
    assert {name: scores[name] for name, floor in GENERATED_FLOORS.items() if scores[name] < floor} == {}


@pytest.fixture(scope="module")
def loaded(screens):
    engine = Engine()
    captions = Sketch().icon(40, 100).text(50, 124, "Desktop").icon(200, 100).text(220, 116, "Projects").body()
    for row in range(5):
        captions.text(300 - 8 * row, 60 + 21 * row, "12.50 USD:")
    steps = Sketch().body()
    for row in range(5):
        left, top = 100 + 6 * row, 60 + 20 * row
        steps.face(left, top, left + 14, top + 14, radius=2).text(left + 20, top + 7, "Apply to all windows")
    images = [
        captions.image(),
        Sketch().icon(40, 100).text(50, 134, "Desktop").body().image(),
        steps.image(),
        poster(),
        Sketch()
        .face(180, 60, 228, 104, ACCENT, None)
        .icon(196, 74, "white")
        .text(204, 146, "Music", anchor="mm")
        .body()
        .image(),
        gallery.page().icon(400, 500).text(424, 516, "Timetables", ACCENT).image(),
        *(draw().image() for draw in (gallery.grids, gallery.groups)),
        Path(__file__).with_name("unseen") / "Ghex" / "screen.png",
        Path(__file__).with_name("stages") / "rules" / "screens" / "vlc-captions.png",
        *sorted(screens.rglob("*.png"), key=lambda path: path.stat().st_size),
    ]
    return engine, [(screen_for(engine, image), new_cache(64)) for image in images]


@pytest.mark.parametrize("name", SPECS)
def test_each_parameter_changes_some_tree_of_the_default_rules(loaded, name):
    engine, screens = loaded

    def tree(screen, memo, value):
        return pipeline_of(engine).run(screen, replace(engine.params, **{name: value}), memo).root

    assert any(tree(*screen, SPECS[name].low) != tree(*screen, SPECS[name].high) for screen in screens)
