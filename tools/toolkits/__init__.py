"""Random dialogs, drawn by Tk and Swing in many themes, with the toolkit's own account of each widget.

    python -m tools.toolkits out/toolkits --count 60 && classic eval out/toolkits --by app

It needs Xvfb, wish, a JDK, and Debian's tcl-ttkthemes and libjgoodies-looks-java.
"""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from random import Random

from PIL import ImageGrab

from classic import Box, Node, Role
from classic.core.roles import INPUTS, SECURE
from tools.screens.words import COMMANDS, LABELS, OPTIONS, PLACES, VALUES, sentences, some
from tools.xvfb import running, virtual_display

HERE = Path(__file__).parent
JARS = "/usr/share/java/jgoodies-looks.jar", "/usr/share/java/jgoodies-common.jar"
TK_THEMES = (
    *("plain", "default", "clam", "alt", "classic"),
    *("arc", "breeze", "clearlooks", "equilux", "plastik", "radiance", "winxpblue", "elegance", "yaru", "black"),
)
SWING_LOOKS = {
    "metal": "javax.swing.plaf.metal.MetalLookAndFeel",
    "nimbus": "javax.swing.plaf.nimbus.NimbusLookAndFeel",
    "motif": "com.sun.java.swing.plaf.motif.MotifLookAndFeel",
    "plastic": "com.jgoodies.looks.plastic.Plastic3DLookAndFeel",
}
LOOKS = (*TK_THEMES, *SWING_LOOKS)
KINDS = {"field": 5, "secret": 1, "spin": 1.5, "choice": 2, "combo": 1, "checks": 3, "radios": 2, "slider": 1.5}
KINDS |= {"area": 0.7, "list": 0.7, "table": 0.7}


def dialog(rng: Random, look: str) -> Iterator[tuple[object, ...]]:
    """One line for each row: its kind, label, a number, and its texts."""
    colon = rng.choice((":", ""))
    yield "form", SWING_LOOKS.get(look, look), rng.randint(12, 15), rng.choice(("left", "left", "right", "above"))
    if rng.random() < 0.6:
        titles = some(rng, PLACES, 2, 4)
        yield "tabs", "", rng.randrange(len(titles)), *titles
    labels = some(rng, LABELS, 4, 7)
    for label, kind in zip(labels, rng.choices(list(KINDS), list(KINDS.values()), k=len(labels)), strict=True):
        if kind in ("checks", "radios"):
            yield kind, rng.choice(("", label + colon)), rng.randrange(16), *some(rng, OPTIONS, 2, 3)
        elif kind == "area":
            yield kind, label + colon, 0, rng.choice(("", sentences(rng, 2)))
        elif kind in ("list", "table"):
            yield kind, "", rng.randrange(4), *some(rng, VALUES, 4, 4)
        else:
            text = "" if kind in ("field", "combo") and rng.random() < 0.4 else rng.choice(VALUES)
            yield kind, label + colon, rng.choice((6, 12, 20, 30)), text
            if kind == "field" and rng.random() < 0.3:
                yield kind, rng.choice(LABELS) + colon, 3, rng.randint(1, 99)
    yield "buttons", "", rng.randrange(1000), *some(rng, COMMANDS, 1, 3)


def tree_of(lines: list[str]) -> Node:
    """Each line: role, x, y, width, height, text, value, the line of its label, and whether it has the focus."""
    nodes: list[Node] = []
    for line in lines:
        role, *box, text, value, label, focused = line.split("\t")
        node = Node(role, Box.from_xywh(*map(int, box)), text or None, text=text or None)
        if role == SECURE:
            node = Node(Role.TEXT_FIELD, node.box, subrole=SECURE)
        node = replace(node, value=int(value) if value else node.text if role in INPUTS else None)
        extra = {"focused": True} if focused == "1" else {}
        nodes.append(replace(node, labelled_by=nodes[int(label)].box if label else None, extra=extra))
    return replace(nodes[0], children=tuple(nodes[1:]))


def draw_dialogs(folder: Path, seeds: Iterable[int], looks: tuple[str, ...] = LOOKS) -> None:
    with virtual_display(1200, 1000) as display, tempfile.TemporaryDirectory() as scratch:
        if not SWING_LOOKS.keys().isdisjoint(looks):
            subprocess.run(["javac", "-d", scratch, HERE / "Dialog.java"], check=True)
        for seed in seeds:
            look, spec = looks[seed % len(looks)], Path(scratch, "dialog.tsv")
            spec.write_text("".join("\t".join(map(str, row)) + "\n" for row in dialog(Random(seed), look)), "utf-8")
            swing = ["java", "-Dawt.useSystemAAFontSettings=on", "-cp", os.pathsep.join((scratch, *JARS)), "Dialog"]
            command = swing if look in SWING_LOOKS else ["wish", HERE / "dialog.tcl"]
            with running([*command, spec], env=os.environ | {"DISPLAY": display}, stderr=None) as shown:
                root = tree_of([line.rstrip("\n") for line in takewhile(str.strip, shown.stdout)])
                picture = ImageGrab.grab(root.box, xdisplay=display)
            (folder / look).mkdir(parents=True, exist_ok=True)
            picture.save(folder / look / f"{seed}-1x.png")
            root = replace(root, scale=1, extra={"app": look, "platform": "drawn"})
            (folder / look / f"{seed}-1x.json").write_text(root.to_json(), "utf-8")
