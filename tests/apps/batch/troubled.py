"""A captioner that knows each test image by its width, notes that it saw it, and fails on some."""

import os
import signal
import time
from pathlib import Path

RAISES, DIES, WAITS = 201, 202, 104


class Captioner:
    def describe(self, scene, root):
        folder, width = Path(os.environ["TROUBLE"]), root.box.width
        with (folder / "seen").open("a") as seen:
            seen.write(f"{width} {os.getpid()}\n")
        if width == RAISES:
            raise ZeroDivisionError("on purpose")
        if width == DIES:
            os.kill(os.getpid(), signal.SIGKILL)
        while width == WAITS and (folder / "hold").exists():
            time.sleep(0.02)
        return root
