import pytest

from classic.core.direction import other_order
from classic.stages.text.alphabet import UNREAD, shapes_of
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
