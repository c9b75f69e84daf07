"""Words that many interfaces share. They are English, so each is only one reason among others."""

from __future__ import annotations

MENU_TITLES = frozenset("file edit view help tools window windows options format insert go menu".split())  # noqa: SIM905
COMMANDS = frozenset(
    """add apply back browse cancel choose clear close collapse confirm continue copy create delete dismiss done download
    edit expand export filter finish get hide import install learn load log login logout more new next no ok open preview
    previous print quit read refresh remove rename reset retry run save see select send share show sign skip start stop
    submit try undo update upload view yes""".split()  # noqa: SIM905
)
PROMPTS = frozenset("enter filter find search type write your".split())  # noqa: SIM905


def first_word(title: str) -> str:
    return title.partition(" ")[0].casefold().strip(".…+")
