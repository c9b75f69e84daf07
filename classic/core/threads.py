"""One limit on threads for every library in the process."""

from __future__ import annotations

import os
import sys

import cv2

# Libraries that load later, and worker processes, read these.
_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
_limit: int | None = None


def limit_threads(count: int) -> None:
    global _limit
    _limit = count
    # On macOS, OpenCV runs on Grand Central Dispatch, which takes no count: it has every core, or with 0 none.
    cv2.setNumThreads(0 if sys.platform == "darwin" and count < (os.cpu_count() or 1) else count)
    os.environ.update(dict.fromkeys(_VARIABLES, str(count)))


def thread_limit() -> int:
    """For the libraries that take their limit as an argument. Until one is set, it is OpenCV's own."""
    return _limit or cv2.getNumThreads()
