"""Tuning, on drawn screens whose best `control_padding` is known: the detector here pads by just that."""

import io
import json
import shutil
import tomllib
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from classic import Box, Engine, Ink, Node, Word
from classic.core.params import SPECS
from classic.engine.profiles import read_profile, user_data_folder, user_profiles_folder
from classic.lab.datasets import read_dataset
from classic.lab.tuning import Plan, split, tune
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.rehearsal import Rehearsal
from tests.lab.evaluation.builders import classic, node, save, window

STORED = Path(__file__).parents[2] / "stored"
STAGES = "--ocr", "none", "--classifier", f"{__name__}:Padder", "--scale", 1
TRUE_PADDING = 18


class Padder:
    calls, interrupt_at = 0, None

    def classify(self, scene, proposals, params):
        Padder.calls += 1
        if Padder.calls == Padder.interrupt_at:
            raise KeyboardInterrupt
        rows, columns = np.nonzero(scene.screen.grey < 100)
        ink = Box(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
        return [Node("AXButton", ink.grown(params.control_padding))]


def draw(path, x, padding=TRUE_PADDING):
    save(path.with_suffix(".json"), window(node("Button", *Box(x, 60, x + 6, 66).grown(padding).xywh)))
    picture = Image.new("RGB", (200, 100), "white")
    ImageDraw.Draw(picture).rectangle((x, 60, x + 5, 65), "black")
    picture.save(path.with_suffix(".png"))


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr(Padder, "calls", 0)
    for x in (30, 70, 110, 150):
        draw(tmp_path / "data" / "Paint" / f"at-{x}", x)
    draw(tmp_path / "data" / "Other" / "x", 50, padding=0)
    return tmp_path / "data"


def tuned(capture, data, *flags, app="Paint"):
    return classic(capture, "tune", "--app", app, "--data", data, *STAGES, *flags)


def changed(app):
    start, now = asdict(Engine().params), asdict(Engine(app=app).params)
    return {name: value for name, value in now.items() if value != start[name]}


@pytest.mark.parametrize("method", ["bayes", "grid"])
def test_the_one_parameter_that_matters_is_changed_and_no_other(data, capsys, method):
    status, out, err = tuned(capsys, data, "--method", method, "--trials", 30, app="PAINT")
    assert status == 0
    assert "4 screens" in err
    assert list(changed("paint")) == ["control_padding"]
    assert changed("paint")["control_padding"] >= 12  # from where on the boxes match
    assert "Left out of the search: at-" in out
    assert "Changed control_padding" in out
    assert not list(user_data_folder().rglob("*.json"))


def test_a_search_that_cannot_gain_stops_early(data):
    (screens, start), trials = screens_of(data / "Paint"), []
    outcome = tune(screens, replace(start, control_padding=TRUE_PADDING), Plan(), Journal(), lambda: trials.append(1))
    assert not outcome.found
    assert len(trials) <= 2 * len(SPECS) + 1  # each parameter once each way, and the padding once more


def test_a_grid_says_its_size_and_covers_what_the_user_names(data, capsys):
    flags = "--method", "grid", "--search", "control_padding=0,1,18", "--search", "row_edge=5,9"
    _, _, err = tuned(capsys, data, *flags)
    assert "a grid of 6 points (3 control_padding x 2 row_edge): 6 trials" in err
    assert changed("Paint") == {"control_padding": 18}


def test_all_parameters_can_be_searched_and_a_grid_fits_its_trials():
    start = Engine().params
    space = Plan().space(start)
    assert list(space) == list(SPECS)
    assert all(
        len(values) > 10 and SPECS[name].low <= values[0] < values[-1] <= SPECS[name].high
        for name, values in space.items()
    )
    assert all(trials / 2 < Plan("grid", trials).size(start) <= trials for trials in (1, 5, 48, 100))


def test_a_value_that_the_user_sets_is_held(data, capsys):
    tuned(capsys, data, "--trials", 9, "--set", "control_padding=1")
    assert changed("Paint") == {"control_padding": 1}


def screens_of(folder, **stages):
    engine = Engine(**{"ocr": "none", "classifier": Padder(), "scale": 1, **stages})
    return [Rehearsal(engine, sample) for sample in read_dataset(folder)], engine.params


def test_a_gain_that_the_left_out_screens_do_not_share_is_refused(data):
    screens, start = screens_of(data / "Paint")
    plan = Plan("grid", axes={"control_padding": [TRUE_PADDING]})
    for name in tune(screens, start, plan, Journal()).left_out:
        draw(data / "Paint" / name, int(name.removeprefix("at-")), padding=start.control_padding)
    outcome = tune(screens_of(data / "Paint")[0], start, plan, Journal())
    assert (outcome.found, outcome.params) == ({"control_padding": TRUE_PADDING}, start)
    assert outcome.verdict.startswith("Kept the parameters")


def test_near_duplicates_are_never_split(screens, tmp_path):
    shutil.copytree(screens / "Thunar", tmp_path, dirs_exist_ok=True)
    for image in list(tmp_path.glob("*.png")):
        with Image.open(image) as picture:
            ImageDraw.Draw(picture).line((300, 300, 300, 315), "black")  # a caret
            picture.save(image.with_stem(f"{image.stem}.again"))
        shutil.copy(image.with_suffix(".json"), tmp_path / f"{image.stem}.again.json")
    rehearsals, _ = screens_of(tmp_path)
    for seed in range(3):
        searched, left_out = ({screen.name.split(".")[0] for screen in side} for side in split(rehearsals, 1 / 3, seed))
        assert (len(searched), len(left_out), searched & left_out) == (2, 1, set())


def test_no_line_is_read_twice(screenshot):
    class Counting:
        def read(self, screen, lines):
            times.update(lines)
            return [[Word(line.box, Ink.TEXT, "x")] for line in lines]

    times = Counter()
    (screen,), start = screens_of(screenshot, ocr=Counting())
    screen.figures(start)
    at_first = len(times)
    screen.figures(replace(start, merge_gap=2.5))
    screen.figures(replace(start, ink_contrast=30))
    assert len(times) > at_first > 20
    assert set(times.values()) == {1}


def test_an_interrupted_run_goes_on_to_the_same_profile(data, tmp_path, capsys, monkeypatch):
    tuned(capsys, data, "--trials", 18, "-o", tmp_path / "whole.toml")
    whole, Padder.calls = Padder.calls, 0
    monkeypatch.setattr(Padder, "interrupt_at", whole // 2)
    flags = "--trials", 18, "-o", tmp_path / "resumed.toml"
    assert tuned(capsys, data, *flags)[0] == 130
    assert not (tmp_path / "resumed.toml").exists()
    status, _, err = tuned(capsys, data, *flags)
    assert (status, "resuming" in err) == (0, True)
    assert Padder.calls < 1.3 * whole
    assert (tmp_path / "resumed.toml").read_text() == (tmp_path / "whole.toml").read_text()


def test_a_data_folder_that_cannot_be_written_costs_only_the_resuming(data, capsys, caplog, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(data / "Other" / "x.png"))
    assert tuned(capsys, data, "--trials", 1)[0] == 0
    assert "cannot be resumed" in caplog.text


def test_stored_journals_open_and_damaged_ones_start_anew(tmp_path, caplog):
    assert len(Journal(STORED / "tuning-journal-v1.json")) == 1
    assert len(Journal(save(tmp_path / "journal.json", {"version": 1, "scores": 5}))) == 0
    assert "starting anew" in caplog.text


def test_the_first_releases_profiles_open():
    profile = read_profile(STORED / "profile-v1.toml")
    assert (profile.app, profile.rules, profile.values["control_padding"], len(profile.values)) == (
        "Paint",
        "default",
        13,
        15,
    )


@pytest.mark.parametrize("app", ['../A "B"\n[params]', ".hidden", "100%2F", "Größe"])
def test_any_name_is_saved_in_the_config_folder_and_found_again(data, capsys, app):
    status, out, _ = tuned(capsys, data / "Other", app=app)
    (path,) = user_profiles_folder().iterdir()
    assert (status, changed(app.upper())) == (0, {})
    assert "two different screens are needed" in out
    stored = tomllib.loads(path.read_text("utf-8"))
    assert (stored["version"], stored["app"], len(stored["params"])) == (3, app, 15)


def test_tuning_again_in_another_case_replaces_the_profile(data, capsys):
    for app in ("Other", "OTHER"):
        tuned(capsys, data, app=app)
    assert sorted(path.name for path in user_profiles_folder().iterdir()) == ["Other.toml", "Other.toml.1"]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--app", "Pain"], 3, 'did you mean "Paint"'),
        (["--objective", "clicks"], 2, 'did you mean "click"'),
        (["--objective", "group"], 3, "no truth for group"),
        (["--search", "padding"], 2, "unknown parameter"),
        (["--search", "row_edge=1,900"], 2, "from 0 to 60"),
        (["-o", "Paint/at-30.json"], 2, "would be overwritten"),
    ],
)
def test_mistakes_are_named(data, capsys, monkeypatch, flags, status, message):
    monkeypatch.chdir(data)
    outcome = tuned(capsys, data, *flags)
    assert (outcome[0], message in outcome[2]) == (status, True)
    assert not user_profiles_folder().exists()


def test_with_no_samples_it_says_how_to_get_some(capsys):
    status, _, err = classic(capsys, "tune", "--app", "System Settings")
    assert status == 3
    assert "classic record --app 'System Settings'" in err
    assert "classic view" in err


def test_at_a_terminal_it_offers_to_record_first(data, capsys, monkeypatch):
    terminal = io.StringIO("y\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    monkeypatch.setattr("classic.lab.recording.why_impossible", lambda: None)
    monkeypatch.setattr("classic.lab.commands.record.record_into", lambda app, to: shutil.copytree(data / app, to))
    status, _, err = classic(capsys, "tune", "--app", "Paint", "--trials", 1, *STAGES)
    assert (status, "Record some now?" in err, "4 screens" in err) == (0, True, True)


def test_params_lists_values_sources_and_profiles(capsys):
    user_profiles_folder().mkdir(parents=True)
    (user_profiles_folder() / "Mine.toml").write_text("[params]\nrow_edge = 3\ntext_gap = 4\n")
    (user_profiles_folder() / "Broken.toml").write_text("[params")
    arguments = "params", "--rules", "paper", "--app", "mine", "--set", "text_gap=5"
    status, out, err = classic(capsys, *arguments, "--json")
    listed = json.loads(out)
    assert (status, list(listed["params"]), "Broken.toml" in err) == (0, list(SPECS), True)
    sources = [
        (listed["params"][name]["value"], Path(listed["params"][name]["source"]).name)
        for name in ("column_edge", "row_edge", "text_gap")
    ]
    assert sources == [(20, "rule set paper"), (3, "Mine.toml"), (5, "--set")]
    assert "Mine" in listed["profiles"]
    assert {"default", "paper"}.isdisjoint(listed["profiles"])
    assert all(spec.meaning in classic(capsys, *arguments)[1] for spec in list(SPECS.values())[:2])
