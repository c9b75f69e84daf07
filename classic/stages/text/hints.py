"""Why some text was left unread, in words for the user."""

from __future__ import annotations

from classic.core.node import Node
from classic.core.scene import Ink, Scene
from classic.stages.text.alphabet import UNREAD

MIN_FOREIGN_TEXT = 5  # line heights of ink; a logo or two may look like another script
MIN_FOREIGN_SHARE = 0.04  # of all text; so may a few faint lines among hundreds

OTHER_SCRIPT = f"some text is in a script that the reader does not know, and is given as {UNREAD}"
NAME_IT = f"{OTHER_SCRIPT}: add --lang auto, or name its language, as in --lang ja"
INSTALL_IT = (
    f'{OTHER_SCRIPT}: install the "ppocr" extra for Chinese and Japanese, or Tesseract\'s data for its language'
)
ILLEGIBLE = f"a sign or word is not in the reader's alphabet, or is illegible, and is given as {UNREAD}"


def hint_for(scene: Scene, root: Node, tried_every_reader: bool) -> str | None:
    secrets = [leaf.box for leaf in root.leaves() if leaf.subrole == "AXSecureTextField"]  # their dots are no script
    shown = (text for text in scene.texts if not any(box.holds_centre(text.box) for box in secrets))
    words = [word for text in shown for word in text.words]
    foreign = sum(word.box.aspect for word in words if word.kind is Ink.OTHER_SCRIPT)
    if foreign >= max(MIN_FOREIGN_TEXT, MIN_FOREIGN_SHARE * sum(word.box.aspect for word in words)):
        return INSTALL_IT if tried_every_reader else NAME_IT
    return ILLEGIBLE if any(UNREAD in (word.text or "") for word in words) else None
