"""Score a whole set, here or in several processes, in the set's own order."""

from __future__ import annotations

import multiprocessing
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from classic.apps.batch.processes import _interrupts_held, _start_worker
from classic.core.errors import ClassicError, InputError
from classic.lab.datasets.sample import Unreadable
from classic.lab.datasets.sources import Read
from classic.lab.evaluation.scoring import Scored, Scorer

AHEAD = 4  # samples for each worker; a set may be far larger than memory

Outcome = Scored | Unreadable

_own_scorer: list[Scorer] = []  # a worker keeps the first that it is sent, and with it one engine


def score_all(scorer: Scorer, reads: Iterable[Read], jobs: int = 1) -> Generator[tuple[Read, Outcome]]:
    if jobs == 1:
        yield from ((read, _outcome(scorer, read)) for read in reads)
        return
    unused = replace(scorer)  # without its engine, which cannot be sent
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    running: deque[tuple[Read, Future[Outcome]]] = deque()
    try:
        for read in reads:
            with _interrupts_held():
                running.append((read, pool.submit(_in_worker, unused, read)))
            if len(running) >= AHEAD * jobs:
                oldest, future = running.popleft()
                yield oldest, future.result()
        yield from ((read, future.result()) for read, future in running)
    except BrokenProcessPool as error:
        raise ClassicError("a worker died, perhaps for lack of memory: use fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _in_worker(scorer: Scorer, read: Read) -> Outcome:
    if not _own_scorer:
        _own_scorer.append(scorer)
    return _outcome(_own_scorer[0], read)


def _outcome(scorer: Scorer, read: Read) -> Outcome:
    if isinstance(read, Unreadable):
        return read
    try:
        return scorer.score(read)
    except InputError as error:
        return Unreadable(read.name, str(error))
