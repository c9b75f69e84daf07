"""A virtual desktop with a window manager, on which tasks and tests start real apps."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from tools.xvfb import running, virtual_display

SETTLE = 0.35  # seconds


class Agent:
    def __init__(self, home: Path, programs: ExitStack) -> None:
        self.home, self._programs = home, programs

    def start(self, *command: object) -> subprocess.Popen[str]:
        """It is ended with the desktop, and so are its children."""
        app = self._programs.enter_context(running(command, cwd=self.home, start_new_session=True))
        self._programs.callback(_end_group, app.pid)
        return app


def _end_group(leader: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


@contextmanager
def agent_on_a_desktop() -> Iterator[Agent]:
    """With a home folder of its own, so that every app starts as it was installed."""
    with virtual_display(1280, 800) as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        own = {"DISPLAY": display, "HOME": home, "XDG_CONFIG_HOME": f"{home}/.config", "XDG_DATA_HOME": f"{home}/.data"}
        plain = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "LANG": "C.UTF-8"}
        with (
            patch.dict(os.environ, own | plain | {"XDG_RUNTIME_DIR": home, "GSETTINGS_BACKEND": "memory"}),
            ExitStack() as programs,
        ):
            programs.enter_context(running(["openbox"]))
            time.sleep(SETTLE)
            yield Agent(Path(home), programs)
