"""Words that many interfaces share. They are English, so each is only one reason among others."""

from __future__ import annotations

from collections.abc import Sequence

MENU_TITLES = frozenset("file edit view help tools window windows options format insert go menu".split())  # noqa: SIM905
COMMANDS = frozenset(
    """add apply back browse cancel choose clear close collapse confirm continue copy create delete dismiss done
    download edit expand export filter finish get hide import install learn load log login logout more new next no ok
    open preview previous print quit read refresh remove rename reset retry run save see select send share show sign
    skip start stop submit try undo update upload view yes""".split()  # noqa: SIM905
)
SECRETS = frozenset({"password", "passphrase", "passcode"})
PROMPTS = frozenset("enter filter find search type write your".split())  # noqa: SIM905


def opens_menu_bar(words: Sequence[str]) -> bool:
    """Whether a line starts as a menu bar does, wherever in the picture its window is."""
    known = [first_word(word) in MENU_TITLES for word in words]
    return all(known) or (first_word(words[0]) == "file" and sum(known) > 2 and all(map(str.istitle, words)))


def first_word(title: str) -> str:
    return title.partition(" ")[0].casefold().strip(".…+")
