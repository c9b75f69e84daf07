"""A desktop with no screen, for the programs that tests and tools start."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any


@contextmanager
def running(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    """The program, which is ended afterwards."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True} | options
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_display(width: int, height: int) -> Iterator[str]:
    """Its name, for DISPLAY."""
    screen = "-screen", "0", f"{width}x{height}x24"
    with running(["Xvfb", "-displayfd", "1", *screen, "-dpi", "96", "-nolisten", "tcp", "-noreset"]) as server:
        yield f":{server.stdout.readline().strip()}"
