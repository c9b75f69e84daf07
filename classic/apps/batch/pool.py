"""The one process pool: workers that leave Ctrl-C to their parent, and end when it does."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from classic.core.errors import log_in_plain_lines
from classic.core.kernels import compile_kernels
from classic.core.threads import limit_threads

AHEAD = 2  # tasks handed to each worker, so that none waits while a result is written


@contextmanager
def workers(count: int) -> Iterator[Callable[..., Future[Any]]]:
    """Gives the function that hands them a task."""
    # Spawned, since a forked child would inherit OpenCV's thread pool without its threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    others = set(multiprocessing.active_children())

    def submit(task: Callable[..., Any], *arguments: object) -> Future[Any]:
        with _interrupts_held():
            return pool.submit(task, *arguments)

    try:
        yield submit
    except BaseException:
        # After Ctrl-C or a failed write, nobody wants the tasks under way, and a model may take long over them.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here does not see Ctrl-C, even while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    limit_threads(1)
    compile_kernels()
    log_in_plain_lines()
    gc.freeze()  # as the command itself does: what was imported stays
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """After `kill -9` of the parent, the pool's workers would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
