"""Whole screens and pages, whose every token is known."""

import json
import re
from pathlib import Path
from unicodedata import normalize

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Engine, Role
from classic.engine import trace
from classic.lab.evaluation.reading import reading
from classic.stages.text.alphabet import UNREAD
from tests.drawing import Sketch

HERE = Path(__file__).parent
CASE_FOLDER = HERE.parents[1] / "cases"
CASES = json.loads((CASE_FOLDER / "texts.json").read_text("utf-8"))
FONTS = Path("/usr/share/fonts/truetype/dejavu")


def drawn(lines, size, pitch=1.4, face="DejaVuSans.ttf", width=900):
    if not (FONTS / face).exists():
        pytest.skip("needs the Debian package fonts-dejavu-core")
    picture = Image.new("RGB", (width, round(40 + size * pitch * (len(lines) + 0.5))), "white")
    for row, line in enumerate(lines):
        ImageDraw.Draw(picture).text(
            (20, 20 + round(row * size * pitch)), line, "#111", ImageFont.truetype(FONTS / face, size)
        )
    return picture


def said(root):
    return " ".join(leaf.text for leaf in root.leaves() if leaf.text)


@pytest.mark.parametrize("name", CASES)
def test_a_case_has_each_of_its_texts(engine, name):
    texts = [
        normalize("NFKC", " ".join(leaf.text.split()))
        for leaf in engine.infer(CASE_FOLDER / name).leaves()
        if leaf.text
    ]
    patterns = {wanted: rf"(?<!\S){re.escape(normalize('NFKC', wanted))}(?!\S)" for wanted in CASES[name]}
    assert [wanted for wanted, pattern in patterns.items() if not any(re.search(pattern, t) for t in texts)] == []


@pytest.mark.parametrize(
    "page", sorted((HERE / "pages").rglob("*.png")), ids=lambda page: f"{page.parent.name}-{page.stem}"
)
def test_a_page_is_read_in_its_order(engine, page):
    assert reading(page.with_suffix(".txt").read_text("utf-8"), engine.infer(page)).part >= 0.96


@pytest.mark.parametrize(("size", "pitch", "exact"), [(13, 1.16, 1), (13, 0.97, 0.75), (26, 0.97, 1)])
def test_lines_whose_tails_touch_the_next_one_s_heads_stay_apart(engine, size, pitch, exact):
    lines = [
        "happy gypsy typing a query quickly",
        "little hills behold the daffodil field",
        "jolly puppy digging up the garden",
    ]
    found = trace(engine, drawn(lines, size, pitch))
    assert len(found.scene.texts) == len(lines)
    assert reading(" ".join(lines), found.root).part >= exact


@pytest.mark.parametrize("size", [8, 24, 40, 64, 120])
def test_text_of_any_size_is_only_text(engine, size):
    root = engine.infer(drawn(["Total due -$8,096.40"], size, width=1500))
    assert [(leaf.role, leaf.text) for leaf in root.leaves()] == [(Role.STATIC_TEXT, "Total due -$8,096.40")]


def test_a_monospaced_line_stays_whole_across_its_spaces(engine):
    lines = ["total = price * count + fee", "-rw-r--r--  1 root  wheel     42 notes.txt", "a = b | c"]
    root = engine.infer(drawn(lines, 14, face="DejaVuSansMono.ttf"))
    assert all(root.search(" ".join(line.split())) for line in lines)


def test_a_text_area_keeps_its_indents(engine):
    code, _ = engine.infer(HERE / "screens" / "text-areas-1x.png").search(role=Role.TEXT_AREA)
    assert code.value.splitlines() == [
        "def total(rows, tax=0):",
        "    for row in rows:",
        "        if row.price > 0 and row.kept:",
        "            yield row.price * (1 + tax)",
        "x   = total(rows)  # a running sum",
    ]


def test_a_grid_of_short_cells_is_read_row_by_row(engine):
    sketch, cells = Sketch(), [("Apples", "Spain"), ("Pears", "Italy"), ("Grapes", "Chile")]
    for row, (left, right) in enumerate(cells):
        sketch.text(30, 40 + 24 * row, left).text(200, 40 + 24 * row, right)
    assert said(engine.infer(sketch.image(2))).split() == [cell for row in cells for cell in row]


def test_an_unknown_sign_is_marked_in_place_and_named_as_the_cause(caplog):
    root = Engine().infer(drawn(["The fare is ₦450 each way"], 26))
    assert said(root) == f"The fare is {UNREAD}450 each way"
    assert root.leaves()[0].confidence == 0
    assert ["alphabet" in message and "--lang" not in message for message in caplog.messages] == [True]


def test_no_latin_cyrillic_or_greek_screen_gets_the_language_hint(screens, caplog):
    engine = Engine()
    for path in [*screens.rglob("*.png"), *(HERE / "pages").rglob("*.png")]:
        engine.infer(path)
    assert not [message for message in caplog.messages if "--lang" in message]


def test_a_blurred_line_is_less_sure_than_a_sharp_one(engine):
    sharp = drawn(["Quarterly billing statement"], 14, width=300)
    blurred = sharp.resize((120, round(sharp.height * 0.4))).resize(sharp.size)
    (sure,), (unsure,) = (Engine(scale=1).infer(picture).leaves() for picture in (sharp, blurred))
    assert unsure.confidence < 0.5 < 0.8 < sure.confidence


def test_a_word_of_small_letters_alone_is_not_read_as_capitals(engine):
    root = engine.infer(Sketch().body().button(40, 40, "cos").button(200, 90, "xor").button(40, 140, "SOS").image(2))
    assert [node.name for node in root.search(role=Role.BUTTON)] == ["cos", "xor", "SOS"]


def texts_of(engine, picture):
    return [text.content for text in trace(engine, picture).scene.texts]


def test_close_cells_stay_apart(engine):
    assert {"invoice_0171.pdf", "701"} <= set(texts_of(engine, CASE_FOLDER / "xarchiver-cells.png"))


@pytest.mark.parametrize("angle", [90, 270])
def test_text_turned_either_way_is_read(engine, angle):
    assert texts_of(engine, drawn(["Monthly revenue"], 14, width=200).rotate(angle, expand=True)) == ["Monthly revenue"]


@pytest.mark.parametrize("before", ["month", "monthly bud", "monthly budget"])
def test_a_caret_between_letters_is_no_letter(engine, before):
    picture = drawn(["monthly budget plan"], 14, width=300)
    x = 20 + round(ImageFont.truetype(FONTS / "DejaVuSans.ttf", 14).getlength(before))
    ImageDraw.Draw(picture).line((x, 20, x, 36), "#111")
    assert texts_of(engine, picture) == ["monthly budget plan"]


def test_a_typed_bar_is_no_caret(engine):
    assert texts_of(engine, drawn(["answer|excuse"], 16, width=300)) == ["answer|excuse"]


@pytest.mark.parametrize("bar", ["#111", "#ccc"])
def test_a_bar_with_room_beside_it_parts_two_titles(engine, bar):
    sketch = Sketch(ground="white").body().text(84, 40, "Keyboard", anchor="rm").text(99, 40, "Shortcuts")
    words = said(engine.infer(sketch.fill(91, 33, 92, 47, bar).image(2))).split()
    assert {"Keyboard", "Shortcuts"} <= set(words)


def test_a_line_that_the_edge_cuts_is_doubtful_and_no_cause_for_a_warning(caplog):
    picture = drawn(["Save and add another", "Save and continue editing"], 14, 2, width=300)
    whole, cut = Engine().infer(picture.crop((0, 0, 300, 58))).leaves()
    assert (whole.extra.get("doubtful"), cut.extra.get("doubtful"), caplog.messages) == (None, True, [])


def test_a_selected_label_beside_its_icon_keeps_its_highlight(engine):
    picture = Sketch().body().icon(20, 32).fill(40, 32, 108, 48, "#1a6fe0").text(42, 40, "Documents", "white").image()
    assert trace(engine, picture).scene.screen.rgb[33, 60].tolist() == [0x1A, 0x6F, 0xE0]


def test_text_that_is_too_small_is_marked_and_the_user_is_told(caplog):
    root = Engine().infer(CASE_FOLDER / "tiny-text.png")
    assert [bool(leaf.extra.get("doubtful")) for leaf in root.leaves()] == [False, True, True, False]
    assert ["too small" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(("shown", "is_secret"), [("2000", False), ("8888", False), ("•", True), ("•••", True)])
def test_dots_are_a_password_and_digits_are_not(engine, shown, is_secret):
    picture = drawn([shown, "", "Typography", "Displays", "Keyboard"], 14, width=300)
    ImageDraw.Draw(picture).rectangle((12, 14, 220, 43), outline="#888")
    (field,) = engine.infer(picture).search(role=Role.TEXT_FIELD)
    assert (field.subrole == "AXSecureTextField", field.value) == (is_secret, None if is_secret else shown)
