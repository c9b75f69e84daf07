"""What the bridge costs: an idle window's share of a core, the wait after a press, and memory over an hour of frames.

    python -m bench.bridge.cost

The hour is 3,600 frames, each unlike the last, fed with no pause between them. It needs what `bench.bridge.tasks` does.
"""

from __future__ import annotations

import argparse
import gc
import time
from contextlib import closing
from statistics import median

import numpy as np
import psutil
from PIL import Image, ImageDraw, ImageFont

from bench.bridge.tasks import APPS
from classic import Box, Engine
from classic.apps.bridge.eyes import Eyes
from classic.apps.bridge.hands import Hands
from classic.apps.bridge.keys import read_keys
from classic.apps.bridge.session import Session
from classic.apps.bridge.systems import Windows, open_system
from classic.apps.bridge.target import Target
from classic.apps.desktop.stack import Listed
from classic.apps.drive.hands import SystemHands
from classic.capture import Capture
from classic.core.files import PACKAGE
from tools.screen_reader import listening_desktop
from tools.screens.words import COMMANDS

SCREEN = PACKAGE.parent / "examples/screens/Thunar/preferences-tab1-light-1x.png"
MAX_IDLE, MAX_GROWTH = 0.03, 1.05
IDLE_SECONDS, PRESSES, FRAMES_A_WINDOW = 30, 7, 50


class Drawn(Windows):
    def __init__(self, pixels: np.ndarray) -> None:
        self.pixels, self.number = pixels, 1

    def stack(self) -> list[Listed]:
        return [Listed(self.number, Box(0, 0, *self.pixels.shape[1::-1]), "Drawn", is_active=True)]

    def capture(self, area: Box) -> Capture:
        return Capture(self.pixels.copy(), area)


def idle_share() -> float:
    """With the caret blinking in a field."""
    with listening_desktop() as ears:
        ears.start_orca()
        bridge = psutil.Process(ears.start_bridge().pid)
        ears.start("wish", APPS / "order.tcl")
        ears.hear("Customer entry")
        ears.ask("Return", "Editing")
        time.sleep(5)
        before = sum(bridge.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        return (sum(bridge.cpu_times()[:2]) - before) / IDLE_SECONDS


def press_ratio(engine: Engine) -> float:
    """From the repaint to the view that has the new state, over the time of one whole tree."""
    off = np.array(Image.open(SCREEN).convert("RGB"))
    boxes = engine.infer(off).search(role="AXCheckBox")
    tick, ticked = (next(box for box in boxes if box.value == value) for value in (0, 1))
    on, side = off.copy(), min(tick.box.height, ticked.box.height)
    on[Box.from_xywh(*tick.box[:2], side, side).slices] = off[Box.from_xywh(*ticked.box[:2], side, side).slices]
    ratios = []
    for _ in range(PRESSES):
        eyes, views = Eyes(engine, window := Drawn(off), Target(None, lambda window: False)), []
        while not views:
            eyes.look(views.append)
        pressed = next(node for node in views[0].stops() if node.box == tick.box)
        window.pixels, started = on, time.process_time()
        eyes.hurry(pressed)
        while views[-1].find(pressed.ref)[1].value != 1:
            eyes.look(views.append)
        told = time.process_time()
        Engine().infer(on)
        ratios.append((told - started) / (time.process_time() - told))
    return median(ratios)


def memory_growth(engine: Engine, frames: int) -> tuple[float, float]:
    """Megabytes after a quarter of the frames, and at the end. Orca is listening, and the window is often replaced."""
    ground, font, sizes = Image.open(SCREEN).convert("RGB").crop((0, 0, 490, 200)), ImageFont.load_default(14), []
    with listening_desktop() as ears, closing(open_system(read_keys())) as system:
        ears.start_orca()
        eyes = Eyes(engine, window := Drawn(np.array(ground)), Target(None, lambda window: False))
        session = Session(system, eyes, Hands(engine, window, SystemHands()), read_keys())
        for number in range(1, frames + 1):
            words = f"{COMMANDS[number % len(COMMANDS)]} {number}"
            ImageDraw.Draw(picture := ground.copy()).text((260, 50 + number % 5), words, "black", font)
            window.pixels, window.number = np.array(picture), 1 + number // FRAMES_A_WINDOW
            eyes.hurry()
            for _ in range(2):
                eyes.look(session.handle)
            session.catch_up()
            if number in (frames // 4, frames):
                gc.collect()
                sizes.append(psutil.Process().memory_info().rss / 1e6)
        if "Drawn frame" not in ears.heard():
            raise SystemExit("Orca was not given the frames")
    return sizes[0], sizes[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--frames", type=int, default=3600)
    frames, engine = parser.parse_args().frames, Engine()
    print(f"idle: {(idle := idle_share()):.1%} of a core", flush=True)
    print(f"a tick is told in {(ratio := press_ratio(engine)):.2f} of the time of a whole tree", flush=True)
    early, late = memory_growth(engine, frames)
    print(f"memory: {early:.0f} MB after {frames // 4} frames, {late:.0f} MB after {frames}")
    raise SystemExit(idle > MAX_IDLE or ratio >= 1 or late > MAX_GROWTH * early)


if __name__ == "__main__":
    main()
