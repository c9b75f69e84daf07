import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Engine, Role
from classic.stages.text import builtin
from classic.stages.text.frames import MODEL
from tests.drawing import Sketch


@pytest.mark.parametrize("words", ["Save As", "report_2031.pdf", "(42%) $17.50", "/usr/share/fonts"])
@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("#202020", "#909090")])
def test_interface_strings_are_read_in_both_polarities(engine, words, ground, ink):
    root = engine.infer(Sketch(300, 200, ground).text(30, 120, words, ink).image(2))
    assert [node.text for node in root.leaves()] == [words]


def test_three_dots_are_one_ellipsis(engine):
    (title,) = engine.infer(Sketch(300, 200).text(30, 120, "Loading...").image(2)).leaves()
    assert title.text in ("Loading…", "Loading...")


def test_accents_are_read_on_a_real_screen(engine, screens):
    assert engine.infer(screens / "Geany" / "notes-de-light-1x.png").search("öffnet")


def test_an_icon_beside_its_label_is_not_read_as_a_letter(engine):
    root = engine.infer(Sketch().icon(30, 112).text(52, 120, "Desktop").body().image(2))
    assert [(node.role, node.text) for node in root.leaves()[:2]] == [(Role.IMAGE, None), (Role.STATIC_TEXT, "Desktop")]


def test_russian_is_read_on_a_real_screen(engine, screens):
    items = engine.infer(screens / "Caja" / "videos-list-ru-light-1x.png").search(role=Role.MENU_ITEM)
    assert {"Файл", "Изменить", "Закладки", "Справка"} <= {item.text for item in items}


def test_the_model_stays_small():
    assert MODEL.stat().st_size < 2_000_000


def test_no_reader_keeps_the_boxes_and_reads_nothing(engine, screenshot):
    read, unread = engine.infer(screenshot).leaves(), Engine(ocr="none").infer(screenshot).leaves()
    assert all(node.text is None for node in unread)
    assert sum(any(a.role == b.role and a.box.iou(b.box) > 0.7 for b in unread) for a in read) >= 0.8 * len(read)


def test_the_cache_is_bounded_spares_the_network_and_never_changes_a_tree(screens, monkeypatch):
    monkeypatch.setattr(builtin, "CACHED_LINES", 150)
    first, second = screens / "Thunar" / "documents-list-light-1x.png", screens / "Thunar" / "view-menu-light-1x.png"
    reader = builtin.BuiltinReader()
    warmed = Engine(ocr=reader)
    warmed.infer(first)
    tree = warmed.infer(second)
    assert tree.children == Engine().infer(second).children
    warmed.infer(screens / "WidgetFactory" / "page1-light-1x.png")
    assert reader._cache.cache_info().currsize == 150
    warmed.infer(second)
    monkeypatch.setattr(reader._network, "_forward", None)
    assert warmed.infer(second) == tree


def test_a_tight_table_is_cut_at_its_columns(engine):
    sketch = Sketch()
    rows = (
        ("61 kB", "Word document"),
        ("9 kB", "Plain text"),
        ("120 kB", "Picture"),
        ("4 kB", "Drawing"),
        ("18 kB", "Plain text"),
    )
    for row, (size, kind) in enumerate(rows):
        sketch.text(100, 100 + 24 * row, size, anchor="rm").text(108, 100 + 24 * row, kind)
    assert [node.text for node in engine.infer(sketch.image(2)).leaves()] == [cell for row in rows for cell in row]


@pytest.mark.parametrize(("word", "size"), [("Typography", 13), ("Text", 13), ("Type", 16)])
def test_a_kerned_capital_is_not_dropped(engine, word, size):
    image = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(image).text((30, 100), word, "black", ImageFont.load_default(size))
    assert [node.text for node in engine.infer(image).leaves()] == [word]
