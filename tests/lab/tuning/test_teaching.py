"""A profile's lessons, from one corrected screenshot."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from classic import Engine, SettingsError
from classic.engine import trace
from classic.engine.profiles import find_profile, read_profile, user_profile_path, write_profile
from classic.stages.taught.controls import Memory
from classic.stages.taught.lessons import Control
from classic.stages.taught.pieces import Pieces, digest_of
from tests.drawing import settings_form
from tests.lab.evaluation.builders import classic
from tests.lab.tuning.editing import nodes

STORED = Path(__file__).parents[2] / "stored" / "profile-v2.toml"


def corrected(tree, text, **changes):
    node = next(node for node in nodes(tree) if node["text"] == text)
    node.update(changes, rule="corrected")
    return node


def told(root):
    return [(node.role, node.name, node.value, node.box) for node in root.leaves()]


def teach(capsys, folder, app, tree):
    (folder / "x.json").write_text(json.dumps(tree))
    assert classic(capsys, "tune", "--app", app, "--data", folder)[0] == 0
    return Engine(app=app)


@pytest.fixture
def taught(engine, tmp_path, capsys):
    settings_form(typed="Secret street").save(tmp_path / "x.png")
    tree = engine.infer(tmp_path / "x.png").to_dict()
    link = corrected(tree, "Keyboard", role="AXLink", value=None)
    link["bbox"] = [side + by for side, by in zip(link["bbox"], (-4, -4, 8, 8), strict=True)]
    corrected(tree, "Save", name="Save the address")
    return teach(capsys, tmp_path, "Form", tree)


def test_a_corrected_screenshot_comes_back_as_corrected(engine, screenshot, tmp_path, capsys):
    shutil.copy(screenshot, tmp_path / "x.png")
    tree = engine.infer(screenshot).to_dict()
    corrected(tree, "Help", role="AXLink")
    corrected(tree, "Close", name="Close the preferences")["bbox"][2] -= 9
    root = teach(capsys, tmp_path, "Files", tree).infer(screenshot)
    assert told(root) == told(type(root).from_dict(tree))
    assert [node.text for node in root.leaves() if node.rule == "profile"] == ["Help", "Close"]


@pytest.mark.parametrize(
    "change",
    [
        lambda: settings_form(ticked=True, scale=2),
        lambda: ImageOps.invert(settings_form(ticked=True)),
        lambda: ImageOps.expand(settings_form(ticked=True), (70, 40, 0, 0), "#ececec"),
    ],
    ids=["scale", "theme", "move"],
)
def test_its_controls_are_found_again_and_values_are_read_afresh(taught, change):
    root = taught.infer(change())
    assert [(node.role, node.name) for node in root.leaves() if node.rule == "profile"] == [
        ("AXButton", "Save the address"),
        ("AXLink", "Keyboard"),
    ]
    assert [root.search(role=role)[0].value for role in ("AXTextField", "AXCheckBox")] == ["Lisbon", 1]


def test_a_pop_up_stays_around_a_button_that_is_known_in_it(engine, screenshot):
    found = trace(engine, screenshot)
    pop_up = next(node for node in found.elements if node.role == "AXPopUpButton")
    glyphs = Pieces(found.scene, found.proposals, found.elements).glyphs
    arrow = next(piece for piece in glyphs if piece.owner is pop_up)
    lesson = Control("AXButton", look=arrow.look, size=arrow.box.xywh[2:], at=arrow.at, area=(-4, -4, 4, 4))
    recalled = Memory([lesson]).recalled(found.scene, found.proposals, found.elements)
    assert [node.role for node in recalled if node.box.holds_centre(arrow.box)] == ["AXPopUpButton", "AXButton"]


def test_a_field_that_was_made_much_shorter_comes_back_once(engine, tmp_path, capsys):
    settings_form().save(tmp_path / "x.png")
    tree = engine.infer(tmp_path / "x.png").to_dict()
    box = corrected(tree, "Lisbon")["bbox"]
    box[2] = round(0.4 * box[2])
    root = teach(capsys, tmp_path, "Form", tree).infer(settings_form())
    assert [list(field.box.xywh) for field in root.search(role="AXTextField")] == [box]


def test_a_profile_holds_nothing_that_was_typed(taught):
    text = user_profile_path("Form").read_text("utf-8")
    assert "Save the address" in text
    assert "Secret" not in text


def bill(folder, name, payee):
    """With a toolkit's tree, which has buttons where the engine sees text."""
    picture, texts = (
        Image.new("RGB", (420, 260), "white"),
        ["Account overview", f"Pay {payee}", "PIN 4821", "Sign out now"],
    )
    draw, buttons = ImageDraw.Draw(picture), []
    for row, text in enumerate(texts):
        draw.text((30, 30 + 50 * row), text, "black", ImageFont.load_default(15))
        buttons.append(
            {"role": "AXPopUpButton" if row == 0 else "AXCheckBox", "bbox": [10, 18 + 50 * row, 300, 42], "text": text}
        )
    picture.save(folder / f"{name}.png")
    (folder / f"{name}.json").write_text(
        json.dumps({"role": "AXWindow", "bbox": [0, 0, 420, 260], "children": buttons})
    )


def test_a_profile_is_private_and_holds_nothing_of_what_changes_or_has_digits(tmp_path, capsys):
    bill(tmp_path, "a", "Alice Moreau")
    bill(tmp_path, "b", "Bob Tanaka")
    status, out, _ = classic(capsys, "tune", "--app", "Bank", "--data", tmp_path, "--trials", 1, "--scale", 1)
    path = user_profile_path("Bank")
    text = path.read_text("utf-8")
    assert (status, path.stat().st_mode & 0o777) == (0, 0o600)
    assert digest_of("Sign out now") in text and "Sign out" not in text and '"Sign out now"' in out
    for secret in ("Pay Alice Moreau", "Pay Bob Tanaka", "PIN 4821"):
        assert digest_of(secret) not in text and secret not in text + out


def test_a_corrected_node_is_known_without_its_digits(engine, tmp_path, capsys):
    bill(tmp_path, "x", "Alice")
    tree = engine.infer(tmp_path / "x.png").to_dict()
    corrected(tree, "PIN 4821", name="Your code")
    assert teach(capsys, tmp_path, "Bank", tree).infer(tmp_path / "x.png").search("Your code")
    assert digest_of("PIN 4821") not in user_profile_path("Bank").read_text("utf-8")


def test_tuning_builds_on_the_bundled_profile_and_on_its_own_until_told_to_start_again(engine, tmp_path, capsys):
    settings_form().save(tmp_path / "x.png")
    bundled, path = read_profile(find_profile("Nautilus")).lessons, user_profile_path("Nautilus")

    def rename(text, name, *flags):
        tree = engine.infer(tmp_path / "x.png").to_dict()
        corrected(tree, text, name=name)
        (tmp_path / "x.json").write_text(json.dumps(tree))
        out = classic(capsys, "tune", "--app", "Nautilus", "--data", tmp_path, *flags)[1]
        assert f'"{name}"' in out
        return [node.name for node in Engine(app="Nautilus").infer(tmp_path / "x.png").search("My ")]

    assert rename("Save", "My save") == ["My save"]
    assert sorted(rename("Keyboard", "My keys")) == ["My keys", "My save"]
    kept = read_profile(path).lessons
    assert bundled and (kept.habits, kept.nudges) == (bundled.habits, bundled.nudges)
    before = path.read_bytes()
    assert rename("Save", "My other", "--fresh") == ["My other"]
    assert not (read_profile(path).lessons.habits or read_profile(path).lessons.nudges)
    assert path.with_name("Nautilus.toml.2").read_bytes() == before


def test_a_stored_profile_opens_whole_and_still_teaches(tmp_path):
    write_profile(tmp_path / "again.toml", read_profile(STORED))
    assert read_profile(tmp_path / "again.toml") == read_profile(STORED)
    assert Engine(params=STORED).infer(settings_form()).search("Save the address")
    assert not Engine(params=STORED).infer(Image.new("RGB", (99, 99), "white")).children


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[[controls]]\nrole = "AXBlob"\ntext = "a"', "control 1.*role"),
        ('[[controls]]\nrole = "AXButton"', "needs a"),
        ("[[nudges]]\nadd = { AXBlob = 1 }", 'nudge 1: "add"'),
        ('[weights.buttons]\nbase = "high"', "table of numbers"),
    ],
)
def test_a_wrong_lesson_is_named(tmp_path, table, cause):
    (tmp_path / "x.toml").write_text(f"version = 2\n{table}")
    with pytest.raises(SettingsError, match=cause):
        Engine(params=tmp_path / "x.toml")
