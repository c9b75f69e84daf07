"""A desktop with real Orca on it, and a user who has only keys and what Orca says."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import psutil

from tools.xvfb import running, virtual_display

LAUNCHER = Path("/usr/libexec/at-spi-bus-launcher")
NEEDED = "Xvfb", "openbox", "xdotool", "dbus-daemon", "dbus-send", "orca", "wish"
PATIENCE = 60  # seconds, for a busy machine
LULL = 0.4  # seconds of silence after which Orca has finished
SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=|\{|$)", re.MULTILINE)
LINE_BUFFERED = "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"


def is_available() -> bool:
    return all(map(shutil.which, NEEDED)) and LAUNCHER.exists()


def is_orca_running() -> bool:
    """It will not start a second time for one user."""
    return any(
        p.info["name"] == "orca" and p.info["status"] != "zombie" for p in psutil.process_iter(["name", "status"])
    )


class Unheard(Exception):
    """Orca did not say what was waited for."""


class Listener:
    def __init__(self, home: Path, programs: ExitStack) -> None:
        self.home, self._programs, self._log, self._read = home, programs, home / "orca.log", 0
        self.transcript: list[str] = []

    def start(self, *command: object, **options: object) -> subprocess.Popen[str]:
        return self._programs.enter_context(running(command, cwd=self.home, **options))

    def start_bridge(self, *flags: object) -> subprocess.Popen[str]:
        bridge = self.start(sys.executable, "-m", "classic", "bridge", *flags, stderr=subprocess.PIPE)
        if "bridging" not in (said := bridge.stderr.readline()):
            raise Unheard(f"the bridge did not start: {said}")
        return bridge

    def start_orca(self) -> None:
        if is_orca_running():
            raise Unheard("another Orca is running")
        (self.home / "orca").mkdir()
        (self.home / "orca" / "orca-customizations.py").write_text(LINE_BUFFERED)
        orca = self.start("orca", "-u", self.home / "orca", "--disable", "braille", "--debug-file", self._log)
        self._programs.callback(orca.kill)  # it outlives SIGTERM
        self.hear("Screen reader on")

    def heard(self) -> str:
        """What was said since the last call."""
        written = self._log.read_bytes() if self._log.exists() else b""
        new = written[self._read : written.rfind(b"\n") + 1]
        self._read += len(new)
        said = " ".join(filter(None, map(str.strip, SPEECH.findall(new.decode(errors="replace")))))
        self.transcript += [said] if said else []
        return said

    def hear(self, pattern: str = ".", patience: float = PATIENCE) -> str:
        """All that is said up to these words, and on until a lull."""
        said, deadline, last = "", time.monotonic() + patience, time.monotonic()
        while not (is_heard := re.search(pattern, said, re.IGNORECASE)) or time.monotonic() - last < LULL:
            if not is_heard and time.monotonic() > deadline:
                raise Unheard(f"{pattern!r} was not said; the last words were {self.transcript[-6:]}")
            time.sleep(0.05)
            if new := self.heard():
                said, last = f"{said} {new}".strip(), time.monotonic()
        return said

    def press(self, keys: str) -> None:
        self.transcript.append(f"<{keys}>")
        subprocess.run(["xdotool", "key", keys], check=True)

    def ask(self, keys: str, pattern: str = ".", patience: float = PATIENCE) -> str:
        self.heard()
        self.press(keys)
        return self.hear(pattern, patience)

    def type(self, text: str) -> None:
        self.transcript.append(f"<{text}>")
        subprocess.run(["xdotool", "type", "--delay", "40", text], check=True)


@contextmanager
def listening_desktop() -> Iterator[Listener]:
    """With a home, a display and buses of its own."""
    with virtual_display(1024, 768) as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        own = {"DISPLAY": display, "HOME": home, "XDG_RUNTIME_DIR": home, "XDG_CONFIG_HOME": f"{home}/.config"}
        plain = {"GSETTINGS_BACKEND": "memory", "SPEECHD_CMD": "/bin/false", "LANG": "C.UTF-8", "GDK_BACKEND": "x11"}
        with patch.dict(os.environ, own | plain), ExitStack() as programs:
            for name in ("AT_SPI_BUS_ADDRESS", "NO_AT_BRIDGE", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
                os.environ.pop(name, None)
            user = Listener(Path(home), programs)
            bus = user.start("dbus-daemon", "--session", "--nofork", "--print-address")
            os.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            user.start("openbox")
            status = "string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true"
            ask = (
                "dbus-send",
                "--print-reply",
                "--dest=org.a11y.Bus",
                "/org/a11y/bus",
                "org.freedesktop.DBus.Properties.Set",
            )
            subprocess.run([*ask, *status], check=True, capture_output=True)  # which starts the launcher
            yield user
