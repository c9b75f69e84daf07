import json
import random

import numpy as np
import pytest

import classic
from classic import Watcher
from classic.apps.cli import run
from classic.formats import render
from tests.drawing import Sketch, settings_form


def kinds(changes):
    return [(change.change, (change.after or change.before).role) for change in changes]


def placeless(node):
    data = node.to_dict()
    return {
        key: data[key] for key in data.keys() - {"ref", "confidence", "bbox", "visible_bbox", "labelled_by", "children"}
    }


def listing(first):
    sketch = Sketch(300, 260, "white")
    for row, word in enumerate(
        ["Apple", "Banana", "Cherry", "Damson", "Elder", "Grape", "Hazel", "Lemon", "Mango"][first : first + 7]
    ):
        sketch.text(20, 30 + 30 * row, word)
    return sketch.image()


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({}, []),
        ({"caret": True}, []),
        ({"ticked": True}, [("changed", "AXCheckBox")]),
        ({"typed": "Lisbon harbour"}, [("changed", "AXTextField")]),
        ({"note": ""}, [("removed", "AXStaticText")]),
    ],
)
def test_one_action_is_one_change(after, expected):
    assert kinds(classic.diff(settings_form(), settings_form(**after))) == expected


def test_a_scrolled_row_is_the_same_row(engine):
    watcher = Watcher(engine)
    before, after = ({leaf.text: leaf.ref for leaf in watcher.update(listing(first)).leaves()} for first in (0, 1))
    assert [(c.change, [*(c.after or c.before).walk()][-1].text) for c in watcher.changes] == [
        ("removed", "Apple"),
        ("added", "Lemon"),
    ]
    assert after.pop("Lemon") not in before.values()
    assert after.items() < before.items()


def test_refs_last_while_ids_count_on(engine):
    watcher = Watcher(engine)
    [before], [after] = (watcher.update(settings_form(note=note)).search("Save") for note in ("Nothing is sent", ""))
    assert before.ref == after.ref
    assert before.id > after.id
    assert f'"Save" [ref={after.ref}]' in render(watcher.update(settings_form(note="")), "aria")
    assert watcher.changes == []


def test_a_frame_drawn_into_the_same_memory_is_read_anew(engine):
    watcher, pixels = Watcher(engine), np.array(settings_form())
    watcher.update(pixels)
    pixels[:] = settings_form(ticked=True)
    assert watcher.update(pixels).search(role="AXCheckBox")[0].value == 1


@pytest.mark.parametrize("scale", [1, 2])
def test_a_watchers_trees_are_a_fresh_engines_to_within_two_points(engine, scale):
    watcher, chance, state = Watcher(engine), random.Random(scale), {}
    options = {"ticked": (0, 1), "caret": (0, 1), "typed": ("", "Li", "Lisbon harbour"), "note": ("", "All is well")}
    for key in chance.choices(list(options), k=14):
        state[key] = chance.choice(options[key])
        frame = settings_form(**state, scale=scale)
        for watched, fresh in zip(watcher.update(frame).walk(), engine.infer(frame).walk(), strict=True):
            assert placeless(watched) == placeless(fresh)
            assert tuple(watched.box) == pytest.approx(tuple(fresh.box), abs=2 * scale)


def test_diff_takes_images_and_trees(tmp_path, engine, capsys):
    before, after, tree = (str(tmp_path / name) for name in ("before.png", "after.png", "before.json"))
    settings_form().save(before)
    settings_form(ticked=True).save(after)
    (tmp_path / "before.json").write_text(engine.infer(before).to_json(), "utf-8-sig")
    for first in (before, tree):
        assert run(["diff", first, after, "--json"]) == 0
        [change] = json.loads(capsys.readouterr().out)
        assert (change["change"], change["before"]["value"], change["after"]["value"]) == ("changed", 0, 1)
    assert run(["diff", after, after, "--json"]) == 0
    assert capsys.readouterr().out == "[]\n"


def test_a_stored_value_may_be_a_list():
    ranges = (
        {"role": "AXSlider", "name": "Range", "value": value, "bbox": [0, 0, 90, 9]} for value in ([1, 2], [1, 3])
    )
    trees = (classic.Node.from_dict({"role": "AXWindow", "bbox": [0, 0, 99, 99], "children": [n]}) for n in ranges)
    assert [change.change for change in classic.diff(*trees)] == ["changed"]
