"""What a person corrects comes back, and nothing else changes. The screens are real."""

import os
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from classic import Engine, Node
from classic.engine import teach
from classic.engine.profiles import Profile, read_profile, write_profile
from classic.lab.datasets import read_dataset
from classic.lab.datasets.trees import tree_sample
from classic.lab.evaluation.figures import PER_SCREEN
from classic.lab.evaluation.matching import Comparison, Truth
from classic.lab.tuning import OBJECTIVE, Plan, tune
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.taught.corrections import corrected
from classic.stages.taught.lessons import Lessons
from tests.conftest import SCREENS
from tests.lab.tuning.editing import Hands, nodes, shape

SEEDS = int(os.environ.get("SEEDS", 2))  # more, for a longer search
NAMES = "Thunar/preferences-tab1-light-1x", "Thunar/documents-list-light-1x", "Geany/notes-de-light-1x"


@cache
def untaught(name):
    engine, image = Engine(), SCREENS / f"{name}.png"
    return Rehearsal(engine, tree_sample(name, engine.infer(image).to_dict(), image, {}))


def inferred(name, lessons):
    found = untaught(name).reading(Engine().params, Lessons()).found
    return corrected(found.scene, found.root, lessons.corrections)


def learned(name, tree, known=None):
    engine = Engine()
    teach(engine, known or Lessons())
    screen = Rehearsal(engine, tree_sample(name, tree, SCREENS / f"{name}.png", {}))
    screen.reading = lambda params, lessons: untaught(name).reading(params, replace(lessons, samples=()))  # read once
    return tune([screen], engine.params, Plan(), Journal()).lessons


@pytest.mark.parametrize("name", NAMES)
def test_no_edits_teach_nothing(name):
    assert not learned(name, inferred(name, Lessons()).to_dict())


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", NAMES)
def test_any_edits_come_back_and_a_second_round_keeps_the_first(name, seed, tmp_path):
    lessons = Lessons()
    for turn in range(2):
        tree = Hands(inferred(name, lessons).to_dict(), f"{seed} {turn}").edit(8)
        write_profile(tmp_path / "x.toml", Profile({}, lessons=learned(name, tree, lessons)))
        lessons = read_profile(tmp_path / "x.toml").lessons
        assert shape(inferred(name, lessons)) == shape(Node.from_dict(tree))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_edits_to_one_view_leave_another_view_of_the_app_alone(seed):
    dialog, files = NAMES[:2]
    for name, other in ((dialog, files), (files, dialog)):
        lessons = learned(name, Hands(inferred(name, Lessons()).to_dict(), seed).edit(8))
        assert shape(inferred(other, lessons)) == shape(inferred(other, Lessons()))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_right_corrections_cost_no_other_screen_of_the_app_a_point(seed):
    truths = {f"Thunar/{sample.name}": Truth(sample, sample.truth) for sample in read_dataset(SCREENS / "Thunar")}

    def score(name, lessons):
        compared = Comparison(truths[name], inferred(name, lessons))
        return 100 * fmean(PER_SCREEN[figure](compared).part for figure in (*OBJECTIVE, "edge"))

    name = sorted(truths)[seed % len(truths)]
    tree = Hands(inferred(name, Lessons()).to_dict(), seed).mend(truths[name].layout.leaves)
    assert (lessons := learned(name, tree))
    assert all(score(other, lessons) >= score(other, Lessons()) - 1 for other in truths)


def test_a_rename_changes_one_name_here_and_in_a_like_view():
    files, menu = "Thunar/documents-list-light-1x", "Thunar/view-menu-light-1x"
    tree = inferred(files, Lessons()).to_dict()
    next(node for node in nodes(tree) if node["text"] == "File")["name"] = "Files"
    lessons = learned(files, tree)
    for name in (files, menu):
        pairs = zip(inferred(name, Lessons()).walk(), inferred(name, lessons).walk(), strict=True)
        assert [(a.name, b.name) for a, b in pairs if (a.role, a.box, a.name) != (b.role, b.box, b.name)] == [
            ("File", "Files")
        ]


def test_a_second_round_that_began_without_the_profile_keeps_the_firsts_names():
    name = NAMES[2]
    first, second = (inferred(name, Lessons()).to_dict() for _ in range(2))
    for role in ("AXToolbar", "AXTextArea", "AXStaticText"):
        next(node for node in nodes(first) if node["role"] == role)["name"] = f"My {role}"
    next(node for node in nodes(second) if node["role"] == "AXButton")["name"] = "My AXButton"
    root = inferred(name, learned(name, second, learned(name, first)))
    assert sorted(node.role for node in root.search("My AX")) == ["AXButton", "AXStaticText", "AXTextArea", "AXToolbar"]


def test_an_old_sample_does_not_undo_a_later_one():
    name, lessons, trees = NAMES[0], Lessons(), []
    for said in ("First", "Second"):
        trees.append(inferred(name, lessons).to_dict())
        next(node for node in nodes(trees[-1]) if node["text"] == "Close")["name"] = said
        lessons = learned(name, trees[-1], lessons)
    assert [correction.name for correction in learned(name, trees[0], lessons).corrections] == ["Second"]


def test_what_the_inspector_did_not_mark_is_not_learned():
    """As when an earlier release made the tree that was corrected."""
    tree = inferred(NAMES[0], Lessons()).to_dict() | {"removed": []}
    next(node for node in nodes(tree) if node["text"] == "Help")["role"] = "AXLink"
    next(node for node in nodes(tree) if node["text"] == "Close").update(name="Done", rule="corrected")
    assert [(c.name, c.role) for c in learned(NAMES[0], tree).corrections] == [("Done", None)]
