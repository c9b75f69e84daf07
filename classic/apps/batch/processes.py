"""A batch on this machine's cores."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path

from classic.apps.batch.job import Job, Outcome
from classic.apps.batch.pool import AHEAD, workers
from classic.core.errors import ClassicError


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
    running: dict[Future[Outcome], Path] = {}
    with suppress(BrokenProcessPool), workers(count) as submit:
        while waiting or running:
            while waiting and len(running) < AHEAD * count:
                future = submit(job.run, waiting[0], str(waiting[0]))
                running[future] = waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running[future], future.result()
                del running[future]
    return list(running.values())
