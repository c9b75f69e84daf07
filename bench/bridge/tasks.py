"""Ten tasks in five apps that expose no tree, done with keys and what real Orca says, and judged by the app.

    python -m bench.bridge.tasks [TASK ...]

It needs Debian's orca, openbox, xdotool, tk, default-jdk, wine, g++, libfltk1.3-dev, libimgui-dev, libglfw3-dev and
libstb-dev. Wine's app is its own Notepad; the other four are in `apps/`.
"""

from __future__ import annotations

import argparse
import re
import select
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tools.screen_reader import Listener, Unheard, listening_desktop

APPS = Path(__file__).with_name("apps")
BACKENDS = Path("/usr/share/doc/libimgui-dev/examples/backends")
BUILT = Path(tempfile.gettempdir(), "classic-bridge-apps")
WANTED = 9
MAX_KEYS, ANSWER = 25, 12  # presses in search of one thing; seconds to wait for each answer


class User:
    def __init__(self, ears: Listener, *command: object) -> None:
        self.ears, self.app = ears, ears.start(*command)
        self.said = ears.hear(r"(frame|window|dialog)\W+\w")  # and then the first control

    def ask(self, key: str, pattern: str = ".") -> str:
        self.said = self.ears.ask(key, pattern, ANSWER)
        return self.said

    def go_to(self, words: str, key: str = "Tab") -> None:
        for _ in range(MAX_KEYS):
            if re.search(words, self.ask(key), re.IGNORECASE):
                return
        raise Unheard(f"{key} never led to {words!r}")

    def press(self, words: str, key: str = "Tab") -> None:
        self.go_to(words, key)
        self.ears.press("Return")

    def fill(self, label: str, text: str) -> None:
        self.go_to(f"Editing {label}|beside {label}.*Editing")
        self.ears.type(text)
        self.ears.hear(text, ANSWER)

    def tick(self, title: str) -> None:
        self.go_to(f"{title}.*check box not checked")
        self.ask("Return", r"(?<!not )checked")

    def choose(self, menu: str, item: str) -> None:
        self.ask("Home")
        if not re.search(menu, self.said, re.IGNORECASE):
            self.go_to(menu, "Down")
        self.ask("Return", "menu")
        if not re.search(item, self.said, re.IGNORECASE):
            self.go_to(item, "Down")
        self.ears.press("Return")

    def cell(self, row: str, column: str) -> str:
        self.ask("Home")
        self.go_to(row, "Down")
        self.go_to(f"column {column}", "Right")
        return self.said

    def answer(self, question: str, button: str) -> None:
        if not re.search(rf"\b{button}\b.*button", self.ears.hear(question, ANSWER)):
            self.go_to(rf"\b{button}\b.*button")
        self.ears.press("Return")

    def printed(self) -> str:
        """The first thing that the app says was done to it, so that a wrong press fails the task."""
        return self.app.stdout.readline().strip() if select.select([self.app.stdout], [], [], ANSWER)[0] else ""


def built(source: str, flags: str) -> Path:
    program = BUILT / Path(source).stem
    if not program.exists() or program.stat().st_mtime < (APPS / source).stat().st_mtime:
        BUILT.mkdir(exist_ok=True)
        subprocess.run(["g++", "-o", program, APPS / source, *shlex.split(flags)], check=True)
    return program


def tk(ears: Listener) -> User:
    return User(ears, "wish", APPS / "order.tcl")


def fltk(ears: Listener) -> User:
    return User(ears, built("playlist.cxx", "-lfltk"))


def swing(ears: Listener) -> User:
    return User(ears, "java", APPS / "Stock.java")


def imgui(ears: Listener) -> User:
    backends = f"{BACKENDS}/imgui_impl_glfw.cpp {BACKENDS}/imgui_impl_opengl2.cpp"
    return User(
        ears,
        built("render.cpp", f"{backends} -I/usr/include/imgui -I/usr/include/imgui/backends -limgui -lstb -lglfw -lGL"),
    )


def notepad(ears: Listener) -> User:
    (ears.home / "note.txt").write_text("")
    wine = "env", f"WINEPREFIX={BUILT}/wine", "WINEDLLOVERRIDES=mscoree,mshtml=", "wine"
    if not (BUILT / "wine").exists():
        BUILT.mkdir(exist_ok=True)
        subprocess.run(["env", "-u", "DISPLAY", *wine, "wineboot"], check=True, capture_output=True)
    return User(ears, *wine, "notepad", "note.txt")


def tk_send_a_form(ears: Listener) -> bool:
    (user := tk(ears)).fill("Customer", "Ada")
    user.press("Send.*button")
    ears.hear("on its way", ANSWER)
    return user.printed() == "sent Ada 0"


def tk_read_a_cell(ears: Listener) -> bool:
    return "140.25" in tk(ears).cell("Carpet", "Amount")


def fltk_tick(ears: Listener) -> bool:
    (user := fltk(ears)).tick("Repeat")
    return user.printed() == "repeat 1"


def fltk_choose_from_a_menu(ears: Listener) -> bool:
    (user := fltk(ears)).choose("Tracks", "Shuffle")
    return user.printed() == "menu Shuffle"


def swing_read_a_cell(ears: Listener) -> bool:
    return "1280" in swing(ears).cell("Rivets", "Count")


def swing_answer_a_dialog(ears: Listener) -> bool:
    (user := swing(ears)).press("Remove all")
    user.answer("Remove every part", "No")
    return user.printed() == "answer 1"


def imgui_tick(ears: Listener) -> bool:
    (user := imgui(ears)).tick("shadows")
    return user.printed() == "shadows 1"


def imgui_send_a_form(ears: Listener) -> bool:
    (user := imgui(ears)).fill("Scene", "harbour")
    user.press("Start")
    return user.printed() == "started harbour"


def _has_saved(ears: Listener, text: str) -> bool:
    time.sleep(ANSWER / 4)
    return (ears.home / "note.txt").read_text("utf-8-sig") == text


def wine_choose_from_a_menu(ears: Listener) -> bool:
    user = notepad(ears)
    ears.type("milk")
    user.choose("File", r"Save\b(?! as)")
    return _has_saved(ears, "milk")


def wine_answer_a_dialog(ears: Listener) -> bool:
    user = notepad(ears)
    ears.type("eggs")
    ears.press("alt+F4")
    user.answer("save", "Yes")
    return _has_saved(ears, "eggs")


TASKS: list[Callable[[Listener], bool]] = [
    *(tk_send_a_form, tk_read_a_cell, fltk_tick, fltk_choose_from_a_menu, swing_read_a_cell, swing_answer_a_dialog),
    *(imgui_tick, imgui_send_a_form, wine_choose_from_a_menu, wine_answer_a_dialog),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", metavar="TASK")
    parser.add_argument("--transcript", action="store_true", help="print every key, and all that was said")
    options = parser.parse_args()
    chosen, done = [task for task in TASKS if not options.tasks or task.__name__ in options.tasks], 0
    for task in chosen:
        with listening_desktop() as ears:
            ears.start_orca()
            ears.start_bridge()
            try:
                outcome = "done" if task(ears) else "the app disagrees"
            except Unheard as reason:
                outcome = str(reason)
        done += outcome == "done"
        print(
            f"{task.__name__:26}{outcome}", *(ears.transcript if options.transcript else ()), sep="\n    ", flush=True
        )
    print(f"{done} of {len(chosen)}")
    raise SystemExit(len(chosen) - done > len(TASKS) - WANTED)


if __name__ == "__main__":
    main()
