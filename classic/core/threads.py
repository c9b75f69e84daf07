"""One limit on threads for every library in the process, and the use of a second core within it."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import cv2

# Libraries that load later, and worker processes, read these.
_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
_limit: int | None = None

A = TypeVar("A")
B = TypeVar("B")


def limit_threads(count: int) -> None:
    global _limit
    _limit = count
    # On macOS, OpenCV runs on Grand Central Dispatch, which takes no count: it has every core, or with 0 none.
    cv2.setNumThreads(0 if sys.platform == "darwin" and count < (os.cpu_count() or 1) else count)
    os.environ.update(dict.fromkeys(_VARIABLES, str(count)))


def thread_limit() -> int:
    """For the libraries that take their limit as an argument. Until one is set, it is OpenCV's own."""
    return _limit or cv2.getNumThreads()


def side_by_side(own: Callable[[], A], other: Callable[[], B]) -> tuple[A, B]:
    """Both results, on two cores where two may be used. It pays only for work that is mostly OpenCV's."""
    if thread_limit() < 2:
        return own(), other()
    done: list[B] = []

    def attempt() -> None:
        with suppress(Exception):  # it fails again below, where the caller can catch it
            done.append(other())

    # A bare thread: a pool's would not survive a fork, and its lock is held while a fork waits for this screen.
    helper = threading.Thread(target=attempt)
    helper.start()
    try:
        result = own()
    finally:
        helper.join()
    return result, done[0] if done else other()
