"""Many screenshots, each to its own file: here, in several processes, or on a cluster."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from contextlib import closing
from pathlib import Path

from classic.apps.batch.job import Job, Outcome
from classic.apps.batch.ledger import Ledger
from classic.apps.batch.plan import plan_outputs
from classic.core.errors import ClassicError
from classic.core.files import clear_partials
from classic.engine import Engine

__all__ = ["Job", "plan_outputs", "run_batch"]


def run_batch(
    engine: Engine, job: Job, plan: Mapping[Path, Path], ledger: Ledger, jobs: int = 1, scheduler: str | None = None
) -> Generator[ClassicError | None]:
    """Write each image's output, and yield None or the image's failure. Only this process writes."""
    clear_partials(plan.values())
    with closing(_outcomes(engine, job, list(plan), jobs, scheduler)) as outcomes:
        for image, outcome in outcomes:
            if isinstance(outcome, str):
                ledger.write(plan[image], outcome)
            yield None if isinstance(outcome, str) else outcome


def _outcomes(
    engine: Engine, job: Job, images: list[Path], jobs: int, scheduler: str | None
) -> Generator[tuple[Path, Outcome]]:
    if scheduler:
        from classic.apps.batch.cluster import on_cluster

        return on_cluster(job, images, scheduler)
    if jobs > 1:
        from classic.apps.batch.processes import in_processes

        return in_processes(job, images, jobs)
    return ((image, job.run(image, str(image), engine)) for image in images)
