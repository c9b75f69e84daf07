"""Score a whole set, here or in several processes, in the set's own order."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from classic.apps.batch.pool import AHEAD, workers
from classic.core.errors import ClassicError, InputError
from classic.lab.datasets.sample import Unreadable
from classic.lab.datasets.sources import Read
from classic.lab.evaluation.scoring import Scored, Scorer

Outcome = Scored | Unreadable

_own_scorer: list[Scorer] = []  # a worker keeps the first that it is sent, and with it one engine


def score_all(scorer: Scorer, reads: Iterable[Read], jobs: int = 1) -> Generator[tuple[Read, Outcome]]:
    if jobs == 1:
        yield from ((read, _outcome(scorer, read)) for read in reads)
        return
    unused = replace(scorer)  # without its engine, which cannot be sent
    running: deque[tuple[Read, Future[Outcome]]] = deque()
    try:
        with workers(jobs) as submit:
            for read in reads:
                running.append((read, submit(_in_worker, unused, read)))
                if len(running) > AHEAD * jobs:  # a set may be far larger than memory
                    oldest, future = running.popleft()
                    yield oldest, future.result()
            yield from ((read, future.result()) for read, future in running)
    except BrokenProcessPool as error:
        raise ClassicError("a worker died, perhaps for lack of memory: use fewer --jobs") from error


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
