import json
import logging
from dataclasses import replace
from pathlib import Path

import pytest

from classic import Engine, SettingsError
from classic.engine.rulesets import load_rule_set
from classic.engine.weights import REASONS

STORED = Path(__file__).parents[1] / "stored" / "rule-set-v1.toml"
TEXT = STORED.read_text()


def test_a_rule_set_of_version_1_still_opens_and_decides_what_runs(screenshot):
    root = Engine(rules=STORED).infer(screenshot)
    assert (root.extra["rules"], root.extra["engines"]["reader"]) == ("rule-set-v1", "none")
    assert {node.rule for node in root.walk() if node.children} <= {"window", "column", "row"}
    assert root.search(role="AXButton")
    assert not root.search(role="AXCheckBox")
    assert Engine(rules=STORED).params == Engine(rules="paper").params


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("version = 1", "# größer\nversion = 1.0").replace('"', "'").rstrip().encode(),
        TEXT.replace("version = 1", "").encode(),
    ],
    ids=["bom", "crlf", "retyped", "no version"],
)
def test_a_rule_set_as_people_save_it(saved, tmp_path):
    (tmp_path / STORED.name).write_bytes(saved)
    assert replace(load_rule_set(tmp_path / STORED.name), path=STORED) == load_rule_set(STORED)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"version = 4", "format version is 4, and this release reads 3: upgrade"),
        (b"[stages]\nreader = 'bultin'", 'did you mean "builtin"'),
        (b"[stage]", 'unknown key "stage": did you mean "stages"'),
        (b'[stages]\nreeder = "none"', 'did you mean "reader"'),
        (b'[rules]\ngroup = "row"', '"group" must be a list'),
        (b'[rules]\ngroup = ["colum"]', 'did you mean "column"'),
        (b'params = "papr"', 'did you mean "paper"'),
        (b'params = "gone.toml"', r"gone\.toml, which is no file"),
        (b'params = "\\u0000.toml"', "which is no file"),
        ("params = “paper”".encode(), "not valid TOML.*line 1"),
        (TEXT.encode("utf-16"), "save it as UTF-8"),
        (b"version = " + b"9" * 5000, "not valid TOML"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"#" * 4_000_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_rule_set_is_named_with_the_cause(saved, cause, tmp_path):
    (tmp_path / "mine.toml").write_bytes(saved)
    with pytest.raises(SettingsError, match=rf"mine(\.toml)?: .*{cause}"):
        Engine(rules=tmp_path / "mine.toml")


def test_later_sources_of_parameters_win(tmp_path, monkeypatch):
    monkeypatch.setattr("classic.engine.profiles.user_profiles_folder", lambda: tmp_path)
    (tmp_path / "own.toml").write_text("[params]\ntext_gap = 1\nrow_edge = 1\ncolumn_edge = 1\ncolumn_gap = 1")
    (tmp_path / "Notes.toml").write_text("[params]\nrow_edge = 2\ncolumn_edge = 2\ncolumn_gap = 2")
    (tmp_path / "file.toml").write_bytes("[params]\r\ncolumn_edge = 3\r\ncolumn_gap = 3".encode("utf-8-sig"))
    (tmp_path / "mine.toml").write_text('params = "own.toml"')
    engine = Engine(
        rules=tmp_path / "mine.toml", app="notes", params=tmp_path / "file.toml", overrides={"column_gap": 4}
    )
    params = engine.params
    assert (params.text_gap, params.row_edge, params.column_edge, params.column_gap) == (1, 2, 3, 4)
    assert params.ink_contrast == Engine().params.ink_contrast


def test_a_profile_for_another_rule_set_gets_a_warning(tmp_path, caplog):
    (tmp_path / "file.toml").write_text('rules = "paper"')
    with caplog.at_level(logging.WARNING):
        Engine(params=tmp_path / "file.toml")
    assert 'tuned for the rule set "paper", not "default"' in caplog.text


@pytest.mark.parametrize(
    ("listed", "ordered"), [('"menus", "cards", "caption"', set()), ('"cards", "menus"', {"group"})]
)
def test_a_list_of_version_1_is_an_order_only_where_it_is_its_own(tmp_path, listed, ordered):
    (tmp_path / "mine.toml").write_text(f"version = 1\nrules.group = [{listed}]")
    assert load_rule_set(tmp_path / "mine.toml").ordered == ordered


def test_a_stored_weight_of_a_built_in_reason_moves_to_base(tmp_path, caplog):
    weight, mean = json.loads(REASONS.read_text())["buttons"]["centred"]
    (tmp_path / "own.toml").write_text(f"version = 2\n[weights.buttons]\ncentred = {weight - 4}")
    with caplog.at_level(logging.WARNING):
        assert load_rule_set(tmp_path / "own.toml").weights == {"buttons": {"base": round(-4 * mean, 2)}}
    assert 0 < mean < 1 and len(caplog.records) == 1 and "added to `base` for buttons" in caplog.text
