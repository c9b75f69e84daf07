"""A whole set exported: split by app, into a folder that appears complete or not at all."""

from __future__ import annotations

import logging
import os
import random
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from classic.core.errors import InputError, OutputError, SettingsError
from classic.core.quoting import one_line
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import NO_SCREENSHOT, Sample, Unreadable
from classic.lab.datasets.training import SPLITS, Exporter, labels_of

log = logging.getLogger("classic")


def export(
    data: Path, images: Path | None, output: Path, form: str, val_share: float, seed: int
) -> tuple[list[str], list[Unreadable]]:
    """Lines that say what was written, and the samples that were left out."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise SettingsError(f"{output} is already there: -o must name a new or empty folder")
    unit_of = _units(data, images)
    validation = _held_out(set(unit_of.values()), val_share, seed)
    unreadable = []
    with _staged(output) as folder:
        exporter = Exporter(folder, form)
        for read in tqdm(read_dataset(data, images), total=len(unit_of), unit="screen", disable=None, leave=False):
            if isinstance(read, Unreadable):
                unreadable.append(read)
            elif read.name in unit_of:
                try:
                    exporter.add(read, SPLITS[unit_of[read.name] in validation])
                except InputError as error:
                    unreadable.append(Unreadable(read.name, str(error)))
            else:
                unreadable.append(Unreadable(read.name, _obstacle(read) or ""))
        if not exporter.screens:
            raise InputError(unreadable[0].reason)
        exporter.finish()
    lines = [
        f"{output / name} {split}: {count} screens, {exporter.boxes[name, split]} boxes"
        for (name, split), count in sorted(exporter.screens.items())
    ]
    return [*map(one_line, [*lines, f"in val: {', '.join(sorted(validation))}"])], unreadable


def _obstacle(read: Sample | Unreadable) -> str | None:
    if isinstance(read, Unreadable):
        return read.reason
    if not labels_of(read):
        return f"{read.name}: it has no roles and no groups to export"
    return None if read.image else f"{read.name}: {NO_SCREENSHOT}"


def _units(data: Path, images: Path | None) -> dict[str, str]:
    """What must not be split, for each sample: its app. One app's screens are too alike to validate each other."""
    apps, first_obstacle = {}, None
    for read in read_dataset(data, images):
        if obstacle := _obstacle(read):
            first_obstacle = first_obstacle or obstacle
        elif isinstance(read, Sample):
            apps[read.name] = read.tags.get("app", "unknown")
    if len(apps) < len(SPLITS):
        reason = f"; {first_obstacle}" if first_obstacle else ""
        raise InputError(f"{data}: two screens are needed, one to train on and one to validate on{reason}")
    if len(set(apps.values())) > 1:
        return apps
    log.warning("the set names one app or none, so it is split by screen, which flatters a model")
    return {name: name for name in apps}


def _held_out(units: Collection[str], share: float, seed: int) -> set[str]:
    """At least one, and never all."""
    count = min(max(round(share * len(units)), 1), len(units) - 1)
    return set(random.Random(seed).sample(sorted(units), count))


@contextmanager
def _staged(output: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(output))
    staging = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        staging.mkdir(parents=True)
        yield staging
        if target.is_dir():  # Windows renames nothing onto a folder, even an empty one
            for part in list(staging.iterdir()):
                shutil.move(part, target / part.name)
        else:
            staging.rename(target)
    except OSError as error:
        raise OutputError(f"{output}: cannot be written: {error.strerror}") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
