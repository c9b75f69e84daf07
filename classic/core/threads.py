"""One limit on threads for every library in the process."""

from __future__ import annotations

import os

import cv2

# Libraries that load later, and worker processes, read these.
_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")


def limit_threads(count: int) -> None:
    cv2.setNumThreads(count)
    os.environ.update(dict.fromkeys(_VARIABLES, str(count)))


def thread_limit() -> int:
    """For the libraries that take their limit as an argument."""
    return cv2.getNumThreads()
