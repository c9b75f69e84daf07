"""A batch on this machine's cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path

from classic.apps.batch.job import Job, Outcome
from classic.core.errors import ClassicError, log_in_plain_lines
from classic.core.threads import limit_threads

AHEAD = 2  # images handed to each worker, so that none waits while a result is written


def in_processes(job: Job, images: Iterable[Path], count: int) -> Generator[tuple[Path, Outcome]]:
    waiting = deque(images)
    while waiting:
        suspects = yield from _until_a_worker_dies(job, waiting, count)
        # Any of the images under way may have been the cause. Alone, only the guilty one fails again.
        for image in suspects:
            if (yield from _until_a_worker_dies(job, deque([image]), 1)):
                yield image, ClassicError(f"{image}: the worker died on this image, perhaps for lack of memory")


def _until_a_worker_dies(
    job: Job, waiting: deque[Path], count: int
) -> Generator[tuple[Path, Outcome], None, list[Path]]:
    """Take images from `waiting`; return those that were under way if a worker dies."""
    # Spawned, since a forked child would inherit OpenCV's thread pool without its threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    others = set(multiprocessing.active_children())
    running: dict[Future[Outcome], Path] = {}
    try:
        while waiting or running:
            while waiting and len(running) < AHEAD * count:
                with _interrupts_held():
                    future = pool.submit(job.run, waiting[0], str(waiting[0]))
                running[future] = waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running[future], future.result()
                del running[future]
    except BrokenProcessPool:
        pass
    finally:
        # After Ctrl-C or a failed write, nobody wants the images under way, and a model may take long over them.
        for worker in set(multiprocessing.active_children()) - others if running else ():
            worker.terminate()
        pool.shutdown(cancel_futures=True)
    return list(running.values())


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
    log_in_plain_lines()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """After `kill -9` of the parent, the pool's workers would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
