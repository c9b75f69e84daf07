"""A batch on a Dask cluster. Images go out as bytes and trees come back, so no disk need be shared."""

from __future__ import annotations

import logging
import warnings
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from classic.apps.batch.job import Job, Outcome
from classic.core.errors import ClassicError, InputError, UnavailableError, require
from classic.core.files import read_bytes
from classic.stages.screen.decode import MAX_STREAM_BYTES

AHEAD = 4  # images sent for each thread of the cluster: enough to hide the network, and no more in memory


def on_cluster(job: Job, images: Iterable[Path], address: str) -> Generator[tuple[Path, Outcome]]:
    distributed = require("distributed", "--scheduler", "dask")
    for name in ("distributed", "distributed.client"):  # they log a traceback for each fault that is told below
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(f"no Dask scheduler answers at {address}: {error}") from error
    try:
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            yield from _outcomes(distributed, client, job, deque(images))
    except (OSError, CancelledError) as error:
        raise UnavailableError(f"lost the Dask scheduler at {address}; --resume goes on from here") from error


def _outcomes(distributed: Any, client: Any, job: Job, waiting: deque[Path]) -> Generator[tuple[Path, Outcome]]:
    running: dict[Any, Path] = {}
    finished = distributed.as_completed(loop=client.loop)
    while waiting or running:
        # Asked again whenever half of the work is back, since workers come and go.
        room = AHEAD * max(sum(client.nthreads().values()), 1)
        while waiting and len(running) < room:
            image = waiting.popleft()
            try:
                future = client.submit(job.run, read_bytes(image, MAX_STREAM_BYTES), str(image), pure=False)
            except InputError as error:
                yield image, error
                continue
            running[future] = image
            finished.add(future)
        while len(running) > (room // 2 if waiting else 0):
            future = next(finished)
            image = running.pop(future)
            try:
                yield image, future.result()
            except distributed.KilledWorker:
                yield image, ClassicError(f"{image}: several workers died on this image, perhaps for lack of memory")
