"""Look again and again, until something is there or is gone."""

from __future__ import annotations

import time
from collections.abc import Callable

from classic.apps.find import Match
from classic.core.errors import NoSuchWindow

PAUSE = 0.1  # seconds between looks, which leaves the app some of the processor


def wait_for(search: Callable[[], list[Match]], timeout: float, gone: bool) -> tuple[bool, list[Match]]:
    """Whether it came, or went, in time; and the last matches. It always looks once."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            matches = search()
        except NoSuchWindow:
            matches = []
        if bool(matches) is not gone or (left := deadline - time.monotonic()) <= 0:
            return bool(matches) is not gone, matches
        time.sleep(min(PAUSE, left))
