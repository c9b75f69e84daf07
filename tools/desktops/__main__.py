"""Record desktops with their windows, titles and open menus.

    python -m tools.desktops out/desktops && python -m bench.windows out/desktops

Needs the Debian packages in tools/desktops/debian-packages.txt.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from time import sleep
from typing import Any

import numpy as np
from PIL import ImageGrab
from Xlib.display import Display

from classic.apps.desktop.x11 import Desktop
from classic.core.geometry import Box
from tools.desktops.managers import Look, command_for, looks
from tools.xvfb import running, virtual_display

SIZE = 1440, 900
PANEL = 40  # px that stay clear at the top and the foot
SETTLE = 0.7  # seconds for a manager or an app to draw
TEXT = "/usr/share/common-licenses/GPL-3"
DARK = "env", "GTK_THEME=Adwaita:dark"
APPS = (
    ("xterm", "-T", "Build log", "-e", f"head -20 {TEXT}; sleep 1d"),
    ("lxterminal", "--no-remote", "-t", "Terminal", "-e", "sh -c 'ls -l /usr; sleep 1d'"),
    ("xcalc",),
    ("galculator",),
    ("l3afpad", TEXT),
    ("featherpad", "--standalone", TEXT),
    (*DARK, "engrampa"),
    ("pcmanfm", "/usr/share"),
    ("yad", "--no-escape", "--title=New contact", "--form", "--field=Name", "--field=Town", "--field=Subscribe:CHK"),
    (
        *DARK,
        "yad",
        "--no-escape",
        "--title=Choose a parcel",
        "--list",
        "--column=Town",
        "Lisbon",
        "Oslo",
        "--width=380",
        "--height=260",
    ),
)
COLOURS = "#008080", "#3a6ea5", "#555555", "#20242c", "#d8d8d8", "#2f4f4f", "#77216f"
WALLPAPERS = sorted(Path("/usr/share/backgrounds/mate").glob("*/*.jpg"))


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=30).stdout


@contextmanager
def managed(look: Look) -> Iterator[None]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {**os.environ, "HOME": home, "XDG_CONFIG_HOME": home, "GSETTINGS_BACKEND": "keyfile"}
        with running(command_for(look, Path(home)), env=settings, start_new_session=True) as manager:
            sleep(4 * SETTLE)
            if manager.poll() is not None:
                raise SystemExit(f"{look.manager} did not start in the theme {look.theme}")
            try:
                yield
            finally:
                os.killpg(manager.pid, signal.SIGTERM)
        sleep(SETTLE)


def numbers(display: Display, window: Any, name: str) -> list[int]:
    found = window.get_full_property(display.get_atom(name), 0)
    return list(found.value) if found else []


def frame_of(display: Display, number: int) -> Box:
    """What is drawn: some managers keep an unseen border around it."""
    window = display.create_resource_object("window", number)
    size, origin = window.get_geometry(), display.screen().root.translate_coords(window, 0, 0)
    left, right, top, bottom = numbers(display, window, "_NET_FRAME_EXTENTS") or [0] * 4
    return Box(origin.x - left, origin.y - top, origin.x + size.width + right, origin.y + size.height + bottom)


def arrange(display: Display, windows: list[int], rng: Random) -> list[int]:
    """Some of the windows are strewn over the screen, from the back to the front, and the others hidden."""
    shown = rng.sample(windows, rng.randint(2, 4))
    for window in windows:
        run("xdotool", "windowmap" if window in shown else "windowunmap", window)
    sleep(SETTLE)
    for window in shown:
        box = frame_of(display, window)
        x, y = (
            rng.randint(20, max(SIZE[0] - box.width - 20, 20)),
            rng.randint(PANEL, max(SIZE[1] - box.height - 2 * PANEL, PANEL)),
        )
        run("xdotool", "windowmove", window, x, y, "windowactivate", window, "windowraise", window)
        sleep(SETTLE / 4)
    return shown


def truth(display: Display, shown: list[int]) -> dict[str, Any]:
    root = display.screen().root
    with closing(Desktop()) as desktop:
        menus = [frame.box for frame in desktop.frames() if frame.is_popup and frame.box.shorter > PANEL]
    covered, windows = np.zeros(SIZE[::-1], bool), []
    for box in menus:
        covered[box.slices] = True
    for window in reversed(shown):
        box = frame_of(display, window).clipped(Box(0, 0, *SIZE))
        windows.insert(0, {
            "title": run("xdotool", "getwindowname", window).strip(),
            "bbox": box.xywh,
            "front": [window] == numbers(display, root, "_NET_ACTIVE_WINDOW")[:1],
            "visible_share": round(1 - float(covered[box.slices].mean()), 3),
            "title_visible": not covered[box._replace(bottom=box.top + PANEL // 2).slices].any(),
        })  # fmt: skip
        covered[box.slices] = True
    return {"size": SIZE, "windows": windows, "menus": [box.xywh for box in menus]}


def record(display: Display, windows: list[int], rng: Random, folder: Path, look: Look) -> None:
    is_photo, has_menu = rng.random() < 0.4, rng.random() < 0.4
    run(
        *(("xwallpaper", "--zoom", rng.choice(WALLPAPERS)) if is_photo else ("hsetroot", "-solid", rng.choice(COLOURS)))
    )
    shown = arrange(display, windows, rng)
    if has_menu:
        run("xdotool", "key", "F10", "sleep", SETTLE / 2, "key", *["Right"] * rng.randint(0, 2), "Down")
    sleep(SETTLE)
    folder.mkdir(parents=True, exist_ok=True)
    ImageGrab.grab().save(folder / ("x.jpg" if is_photo else "x.png"), quality=90, compress_level=3)
    about = {"window_manager": look.manager, "wm_theme": look.theme, **truth(display, shown)}
    (folder / "x.json").write_text(json.dumps(about, indent=1), "utf-8")
    run("xdotool", "key", "Escape", "Escape")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--desktops", type=int, default=2, help="in each theme")
    parser.add_argument("--managers", nargs="*", help="only these")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        os.environ |= {"DISPLAY": stack.enter_context(virtual_display(*SIZE)), "HOME": home, "NO_AT_BRIDGE": "1"}
        display = Display()
        run("xdotool", "mousemove", 0, SIZE[1] // 2)
        with managed(Look("openbox", "Clearlooks")):
            for app in APPS:
                stack.enter_context(running(app))
            sleep(len(APPS) * SETTLE * 2)
            windows = numbers(display, display.screen().root, "_NET_CLIENT_LIST")
        for look in (look for look in looks() if look.manager in (args.managers or [look.manager])):
            with managed(look):
                for number in range(args.desktops):
                    name = f"{look.manager}-{look.theme}-{number}"
                    record(display, windows, Random(f"{args.seed} {name}"), args.folder / name, look)


if __name__ == "__main__":
    main()
