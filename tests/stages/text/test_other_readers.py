"""PP-OCR and Tesseract for real, and Apple Vision against a stand-in that follows ocrmac 1.0.1."""

import logging
import sys
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Engine, SettingsError, UnavailableError
from classic.apps.cli import run
from classic.engine import trace
from classic.stages.text.alphabet import UNREAD
from classic.stages.text.languages import parse_languages

FONT = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
LINES = {
    "en": ["Save the document", "Open recent files", "Print preview"],
    "de": ["Schriftgröße ändern", "Fenster öffnen", "Über diese Anwendung"],
    "ru": ["Сохранить документ", "Открыть файл", "Параметры страницы"],
    "ko": ["문서를 저장합니다", "최근 파일 열기", "시스템 환경 설정"],
    "zh": ["保存文件", "打开最近的文档", "系统设置"],
    "ja": ["ファイルを保存", "最近使った項目", "環境設定"],
}


def screen_of(lines):
    if not FONT.exists():
        pytest.skip("needs the Debian package fonts-noto-cjk")
    picture = Image.new("RGB", (520, 60 + 70 * len(lines)), (246, 246, 246))
    for row, line in enumerate(lines):
        ImageDraw.Draw(picture).text((40, 30 + 70 * row), line, (30, 30, 30), ImageFont.truetype(FONT, 26))
    return picture


def engine_for(**settings):
    try:
        return Engine(**{"scale": 2} | settings)
    except UnavailableError as error:
        pytest.skip(str(error))


def texts(root):
    return [leaf.text for leaf in root.leaves()]


@pytest.mark.parametrize(
    ("lang", "ocr", "picked"),
    [
        ("de", None, "builtin"),
        ("de", "ppocr", "ppocr"),
        ("de", "tesseract", "tesseract"),
        ("zh", None, "ppocr"),
        ("ja", None, "ppocr"),
        ("zh", "tesseract", "tesseract"),
        ("ru", None, "builtin"),
        ("ru", "tesseract", "tesseract"),
    ],
)
def test_a_language_is_read(lang, ocr, picked):
    root = engine_for(lang=lang, ocr=ocr).infer(screen_of(LINES[lang]))
    assert texts(root) == LINES[lang]
    assert root.extra["engines"]["reader"] in (picked, "vision")


def test_a_real_russian_screen(screens):
    root = engine_for(lang="ru_RU.UTF-8").infer(screens / "Caja" / "videos-list-ru-light-1x.png")
    assert {"Файл", "Изменить", "Закладки", "Справка"} <= set(" ".join(filter(None, texts(root))).split())


@pytest.mark.parametrize(
    ("lang", "titles"),
    [("zh", {"显示行号", "高亮当前行", "使用系统等宽字体"}), ("ja", {"行番号を表示する", "行を折り返す"})],
)
def test_a_real_chinese_or_japanese_screen_has_the_same_controls_read_or_unread(engine, lang, titles):
    shot = Path(__file__).with_name("screens") / f"mousepad-{lang}-1x.png"
    unread, read = engine.infer(shot), engine_for(lang=lang, scale=None).infer(shot)
    for root in (unread, read):
        assert root.scale == 1
        assert [box.value for box in root.search(role="AXCheckBox")] == [0] * 7 + [1]
    assert titles <= {box.name for box in read.search(role="AXCheckBox")}
    assert all(UNREAD in box.name and not any(map(str.isalpha, box.name)) for box in unread.search(role="AXCheckBox"))


@pytest.mark.parametrize("ocr", ["builtin", "tesseract"])
def test_an_unknown_script_keeps_its_boxes_and_gets_one_hint(ocr, caplog):
    engine, picture = engine_for(ocr=ocr), screen_of(LINES["ko"])
    with caplog.at_level(logging.WARNING):
        engine.infer(picture)
        root = engine.infer(picture)
    assert [(leaf.role, set(leaf.text.split())) for leaf in root.leaves()] == [("AXStaticText", {UNREAD})] * 3
    assert ["--lang auto" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("ocr", ["ppocr", "tesseract"])
def test_a_reader_that_does_not_know_cyrillic_leaves_it_to_the_built_in_one(ocr):
    assert texts(engine_for(ocr=ocr).infer(screen_of(LINES["ru"]))) == LINES["ru"]


def test_auto_sends_only_the_unread_lines_to_another_reader(monkeypatch, caplog):
    ppocr = pytest.importorskip("classic.stages.text.ppocr").PpocrReader
    engine_for(lang="zh")
    sent, transcribe = [], ppocr.transcribe
    monkeypatch.setattr(ppocr, "transcribe", lambda self, crops: sent.extend(crops) or transcribe(self, crops))
    lines = [LINES["en"][0], LINES["zh"][1], LINES["ru"][0], LINES["ja"][0]]
    root = engine_for(lang="auto").infer(screen_of(lines))
    assert texts(root) == lines
    assert len(sent) == 2 and root.extra["engines"]["reader"] == "auto" and not caplog.messages


def test_auto_loads_no_other_reader_for_a_latin_screen(engine, screenshot, monkeypatch):
    monkeypatch.setattr("classic.stages.text.auto.PpocrReader", None)
    assert Engine(lang="auto").infer(screenshot).children == engine.infer(screenshot).children


def test_auto_says_what_to_install_when_no_reader_knows_the_script(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    monkeypatch.setattr("classic.stages.text.ppocr.find_spec", lambda name: None)
    root = engine_for(lang="auto").infer(screen_of(LINES["ko"]))
    assert set("".join(texts(root))) <= {UNREAD, " "}
    assert ["install" in message and "--lang" not in message for message in caplog.messages] == [True]


def test_auto_is_not_for_a_named_reader():
    with pytest.raises(SettingsError, match="leave out --ocr"):
        Engine(ocr="tesseract", lang="auto")


@pytest.mark.parametrize("lang", ["ar", "auto"])
def test_arabic_controls_get_their_titles_from_the_other_side(lang):
    engine_for(lang="ar")
    root = engine_for(lang=lang).infer(Path(__file__).with_name("screens") / "form-ar-2x.png")
    assert [(box.name, box.value) for box in root.search(role="AXCheckBox")] == [
        ("حفظ كلمة المرور", 1),
        ("إظهار الملفات المخفية", 0),
        ("تحديث تلقائي", 0),
    ]
    assert [button.name for button in root.search(role="AXButton")] == ["موافق", "إلغاء الأمر"]
    assert [field.name for field in root.search(role="AXTextField")] == ["اسم المستخدم"]


def test_english_gets_no_hint(screenshot, caplog):
    Engine().infer(screenshot)
    assert not caplog.messages


def test_tags_as_people_write_them():
    tags = [language.tag for language in parse_languages("pt-BR, zh_TW.UTF-8,ZH,nb+deu,de")]
    assert tags == ["pt", "zh-Hant", "zh-Hans", "no", "de"]
    with pytest.raises(SettingsError, match='unknown language "xx"'):
        parse_languages(["en", "xx"])


def test_a_named_reader_that_cannot_read_the_language():
    with pytest.raises(SettingsError, match="ppocr cannot read ru"):
        Engine(ocr="ppocr", lang="ru")


@pytest.mark.skipif(sys.platform == "darwin", reason="Vision is installed there")
def test_missing_data_names_what_to_install(screenshot, tmp_path, monkeypatch, capsys):
    pytest.importorskip("tesserocr")
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert run(["infer", str(screenshot), "--lang", "he"]) == 5
    assert "tesseract-ocr-heb" in capsys.readouterr().err


class StandIn:
    """Answers for each band of ink with its width in heights, in two pieces, last first."""

    def __init__(self, image, framework="vision", recognition_level="accurate", language_preference=None):
        if not isinstance(image, str | Image.Image):
            raise ValueError("Invalid image format. Image must be a path or a PIL image.")
        self.image, self.languages = image, language_preference

    def recognize(self, px=False):
        supported = ["en-US", "de-DE", "ru-RU", "zh-Hans", "ja-JP"]
        if self.languages is not None and not (isinstance(self.languages, list) and {*self.languages} <= {*supported}):
            raise ValueError(f"Invalid language preference. Language preference must be a subset of {supported}.")
        width, height = self.image.size
        ink = cv2.dilate((np.asarray(self.image.convert("L")) < 128).view(np.uint8), np.ones((9, 41), np.uint8))
        found = []
        for x, y, w, h, _ in cv2.connectedComponentsWithStats(ink)[2][1:].tolist():
            for text, left in (("long" if w > 200 else "short", x), ("line", x + w / 2)):
                found.append((text, 0.5, [left / width, 1 - (y + h) / height, w / 2 / width, h / height]))
        corners = [
            (t, c, (x * width, (1 - y - h) * height, (x + w) * width, (1 - y) * height)) for t, c, (x, y, w, h) in found
        ]
        return (corners if px else found)[::-1]


@pytest.fixture
def vision(monkeypatch):
    monkeypatch.setitem(sys.modules, "ocrmac.ocrmac", SimpleNamespace(OCR=StandIn))


def test_vision_s_answers_land_on_their_own_lines_across_sheets(vision):
    is_long = [row in (0, 1, 4, 12) for row in range(15)]
    picture = screen_of(["Open the recent files" if long else "Help" for long in is_long])
    root = Engine(ocr="vision", lang="ja,en,zh-CN", scale=2).infer(picture)
    assert texts(root) == ["long line" if long else "short line" for long in is_long]


def test_a_line_is_as_sure_as_its_reader_said_however_many_words_it_has(vision, monkeypatch):
    monkeypatch.setattr(StandIn, "recognize", lambda self, px: [("Open the recent files", 0.5, (0, 10, 200, 50))])
    (text,) = trace(Engine(ocr="vision", scale=2), screen_of(["Open the recent files"])).scene.texts
    assert (len(text.words), text.confidence) == (4, pytest.approx(0.5))


def test_a_language_that_vision_lacks(vision):
    with pytest.raises(UnavailableError, match="vision cannot read el-"):
        Engine(ocr="vision", lang="el")


def test_vision_gets_chinese_first_and_its_failure_is_no_empty_screen(vision, monkeypatch):
    asked = []
    monkeypatch.setattr(StandIn, "recognize", lambda self, px: asked.append(self.languages) or [])
    with pytest.raises(UnavailableError, match="vision failed"):
        Engine(ocr="vision", lang="en,zh-CN", scale=2).infer(screen_of(["Open the recent files"]))
    assert asked[0] == ["zh-Hans", "en-US"]
