"""A profile's correction to the judge."""

import numpy as np
import pytest

from classic import Engine
from classic.engine.profiles import Profile, read_profile, write_profile
from classic.lab.datasets.trees import tree_sample
from classic.lab.tuning.boosting import Rows, fitted, of_chances
from classic.lab.tuning.learning import with_nudges
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.taught.lessons import Lessons
from tests.conftest import SCREENS
from tests.lab.tuning.editing import nodes

FILES, PREFERENCES = (SCREENS / f"Thunar/{name}-light-1x.png" for name in ("documents-list", "preferences-tab1"))


def rehearsal(engine, image, tree):
    return Rehearsal(engine, tree_sample(image.stem, tree, image, {}))


def test_a_nudge_closes_in_on_the_rows_that_are_misjudged():
    width = np.linspace(0, 1, 200, dtype=np.float32)
    columns = {f"width {copy}": width for copy in range(12)}
    wanted = (width > 0.5)[:, None]
    first, *_ = fitted([Rows(columns, np.full((200, 1), -4.0), wanted, np.ones((200, 1)))], of_chances, ["control"])
    assert first.add["control"] > 0
    assert (list(first.over.values()), first.at_most) == ([pytest.approx(0.5, abs=0.01)], {})


def test_an_apps_way_is_learned_on_one_screen_and_holds_on_another(engine, tmp_path):
    tree = engine.infer(FILES).to_dict()
    for node in nodes(tree):
        node.update(rule="", role="AXLink" if node["role"] == "AXButton" else node["role"])
    lessons = with_nudges([rehearsal(engine, FILES, tree)], engine.params, Lessons())
    write_profile(tmp_path / "x.toml", Profile({}, lessons=lessons))
    assert read_profile(tmp_path / "x.toml").lessons == lessons
    other = SCREENS / "Thunar/view-menu-light-1x.png"
    before, after = (
        len(own.infer(other).search(role="AXLink")) for own in (engine, Engine(params=tmp_path / "x.toml"))
    )
    assert after >= before + 4


def test_what_a_person_left_alone_nudges_nothing(engine):
    screen = rehearsal(engine, PREFERENCES, engine.infer(PREFERENCES).to_dict())
    assert screen.is_corrected and not with_nudges([screen], engine.params, Lessons())


def test_a_nudge_is_among_the_reasons(tmp_path):
    (tmp_path / "x.toml").write_text("version = 3\n[[nudges]]\nadd = { control = 9 }\nover = { width = 0 }")
    (button,) = Engine(params=tmp_path / "x.toml", explain=True).infer(PREFERENCES).search("Help", role="AXButton")
    assert button.extra["explanation"]["reasons"]["width"] > 7
