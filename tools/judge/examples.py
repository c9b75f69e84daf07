"""A labelled screen's table, with what each of its rows truly is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from bench.apps import fold_of
from bench.scores import labelled_screens
from classic.core.files import write_atomically
from classic.engine import default_engine, pipeline_of
from classic.lab.evaluation.matching import Truth
from classic.lab.tuning.labels import labelled_rows, true_elements
from classic.stages.classify import measured
from classic.stages.layout.page import Page
from classic.stages.measure import Offers, Table
from classic.stages.measure.arrays import Column, Corners
from tools.judge.scenes import PIXEL_STAGES, kept, scene_of

EVERY, JPEG_QUALITY = 3, 75


@dataclass(frozen=True, eq=False)
class Example:
    truth: Truth
    part: str
    """The folder that its app is in."""
    is_drawn: bool
    offers: Offers
    table: Table
    labels: Column
    known: Column
    """For each row and each sort, whether the truth can tell."""
    areas: Corners
    enabled: Column

    @property
    def app(self) -> str:
        return self.truth.sample.tags["app"]

    @property
    def fold(self) -> int | None:
        """Generated screens are in no fold: they are always fitted to, and never scored."""
        return None if self.is_drawn else fold_of(self.app)


def page_of(cache: Path, truth: Truth) -> Page:
    engine, scene = default_engine(), scene_of(cache, truth)
    return Page(scene, pipeline_of(engine).detector.detect(scene, engine.params), engine.params)


def example_of(cache: Path, truth: Truth, is_drawn: bool) -> Example | None:
    stages = (*PIXEL_STAGES, "detect", "layout", "rules", "measure")
    if not true_elements(truth) or not (found := kept(cache, stages, truth, lambda: measured(page_of(cache, truth)))):
        return None
    offers, table = found
    part = "/".join(Path(truth.sample.image_name).resolve().parts[-4:-2])
    return Example(truth, part, is_drawn, offers, table, *labelled_rows(truth, table))


def compressed(work: Path, folder: Path) -> Path:
    """A folder with some of its screens as JPEG, which blurs the borders that the judge would else rely on."""
    copies = work / "jpeg" / folder.name
    for truth in labelled_screens(folder)[::EVERY]:
        original, picture = Path(truth.sample.image_name), Image.open(truth.sample.screenshot)
        copy = copies / original.relative_to(folder).with_suffix(".jpg")
        if not copy.exists() and not picture.has_transparency_data:
            write_atomically(copy.with_suffix(".json"), original.with_suffix(".json").read_bytes())
            picture.convert("RGB").save(copy, quality=JPEG_QUALITY)
    return copies
