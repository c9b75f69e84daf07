import pytest

from classic.core.direction import other_order
from classic.core.geometry import Box
from classic.core.scene import Ink, Text, Word
from classic.stages.text.alphabet import UNREAD, shapes_of
from classic.stages.text.numbers import DIGIT_LIKE, as_numbers
from classic.stages.text.scripts import in_the_screens_script
from classic.stages.text.spelling import Letter, spelled


def spell(line, **rivals):
    """Each shape named in `rivals` has that rival close behind it."""
    words = [
        [Letter(s, 0.6, rivals[s], 0.4, 0) if s in rivals else Letter(s, 1, "\0", 0, 0) for s in word]
        for word in line.split()
    ]
    return " ".join(text for text, _ in spelled(words))


@pytest.mark.parametrize(
    "text",
    [
        "Открыть файл report.pdf",
        "Привет, сосед",
        "ещё один",
        "Ελληνικά και Γράμμα",
        "Tiếng Việt",
        "Größe ändern",
        "5 µs",
        "x ≠ 3",
    ],
)
def test_shapes_become_the_text_again(text):
    assert spell(shapes_of(text)) == text


@pytest.mark.parametrize(
    ("read", "rivals", "wanted"),
    [
        ("APl", {"l": "I"}, "API"),
        ("lnbox", {"l": "I"}, "Inbox"),
        ("Iist", {"I": "l"}, "list"),
        ("heIlo", {"I": "l"}, "hello"),
        ("l agree", {"l": "I"}, "I agree"),
        ("2O26", {"O": "0"}, "2026"),
        ("l92", {"l": "1"}, "192"),
        ("TOD0", {"0": "O"}, "TODO"),
        ("1920×1080", {"×": "x"}, "1920×1080"),
        ("bo× ne×t", {"×": "x"}, "box next"),
        ("windoW", {"W": "w"}, "window"),
    ],
)
def test_the_rest_of_the_word_settles_letters_that_look_alike(read, rivals, wanted):
    assert spell(read, **rivals) == wanted


@pytest.mark.parametrize("text", ["getId", "utf1", "0x80", "3f9a0c1e", "v1.10", "sha1", "b0a1", "H2O"])
def test_an_identifier_is_never_made_a_word(text):
    assert spell(text, **{"0": "o", "1": "l", "I": "l", "O": "0"}) == text


def test_a_sure_letter_is_left_alone():
    assert spell("APl 2O26") == "APl 2O26"


def test_a_run_of_unread_shapes_is_one_mark():
    assert spell(f"to {UNREAD * 3} on") == f"to {UNREAD} on"


@pytest.mark.parametrize(
    ("shown", "read"),
    [
        ("عالم مرحبا", "مرحبا عالم"),
        ("جديد Wi Fi اتصال ضبط", "ضبط اتصال Wi Fi جديد"),
        ("They all said عالم مرحبا to us", "They all said مرحبا عالم to us"),
    ],
)
def test_words_that_run_leftwards_are_put_in_reading_order(shown, read):
    assert other_order(shown.split(), str) == read.split()
    assert other_order(read.split(), str) == shown.split()


@pytest.mark.parametrize(
    ("read", "wanted"),
    [
        ("-l 260,00 €", "-1 260,00 €"),
        ("IO:53", "10:53"),
        ("v14.3.I", "v14.3.1"),
        ("#838of7", "#8380f7"),
        ("ls -l 2 files", "ls -l 2 files"),
        ("I/O 3", "I/O 3"),
    ],
)
def test_a_number_keeps_its_digits(read, wanted):
    letters = [Letter(shape, 0.9, DIGIT_LIKE.get(shape, "\0"), 0.1, 8 * x) for x, shape in enumerate(read)]
    assert "".join(letter.shape for letter in as_numbers(letters)) == wanted


@pytest.mark.parametrize(("beside", "wanted"), [("Apply", "OK"), ("Отмена", "ок")])
def test_a_word_that_fits_two_scripts_follows_the_screen(beside, wanted):
    texts = [Text.of([Word(Box(0, 0, 9, 9), Ink.TEXT, word)]) for word in ("ок", beside, "Wi-Fi", "USB", "Help")]
    assert in_the_screens_script(texts)[0].content == wanted
