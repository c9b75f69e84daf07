"""A labelled screen's table, with what each of its rows truly is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from bench.apps import fold_of
from bench.scores import labelled_screens
from classic.core.classes import KIND_OF
from classic.core.files import write_atomically
from classic.core.geometry import areas, corner_array, iou_table, overlap_table
from classic.core.pairing import boxes_of, centres_within
from classic.core.roles import Role
from classic.engine import default_engine, pipeline_of
from classic.lab.evaluation.matching import Truth
from classic.stages.classify import measured
from classic.stages.judge.roles import CONTROLS
from classic.stages.layout.page import Page
from classic.stages.measure import Offers, Table
from classic.stages.measure.arrays import Column, Corners
from tools.judge.scenes import PIXEL_STAGES, kept, scene_of

NOTHING, IMAGE = -2, -1  # beside the places in `CONTROLS`
AIMED = 0.4  # of a candidate lies in the true box, for a click on it to do
NEARLY_BEST, GOOD = 0.75, 0.6  # of the best candidate's IoU; and an IoU that is enough whatever the best
EVERY, JPEG_QUALITY = 3, 75
OTHER_NAMES = {"AXMenuButton": Role.BUTTON, "AXComboBox": Role.POP_UP_BUTTON}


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
    leaves = [leaf for leaf in truth.layout.leaves if leaf.role in KIND_OF or leaf.role == Role.IMAGE]
    if not leaves or not (found := kept(cache, stages, truth, lambda: measured(page_of(cache, truth)))):
        return None
    offers, table = found
    true, inks = boxes_of(leaves), list(offers)
    # A candidate is a true leaf if a click on it would do, and no other covers that leaf much better.
    aimed = centres_within(true, inks) & (overlap_table(true, inks) >= AIMED * areas(inks))
    fit = iou_table(true, inks) * aimed
    fit *= (fit >= NEARLY_BEST * fit.max(1, keepdims=True)) | (fit > GOOD)
    roles = (OTHER_NAMES.get(leaf.role, leaf.role) for leaf in leaves)
    places = np.array([IMAGE if role == Role.IMAGE else CONTROLS.index(role) for role in roles])
    labels = np.where(fit.max(0) > 0, places[fit.argmax(0)], NOTHING)
    known = np.tile(~centres_within(truth.sample.ignore, inks).any(0)[:, None], 2)
    # Some toolkits fold a row's icon into its text, and few give the triangle before it a node.
    is_glyph = (table.columns.get("is one glyph", 0) > 0) & (labels == NOTHING)
    known[:, 1] &= ~(is_glyph & centres_within(truth.texts, inks).any(0))
    is_triangle = table.columns.get("proposed by disclosure_triangles", 0) > 0
    known[:, 0] &= ~(is_glyph & is_triangle & ~aimed.any(0) & (table.columns["gap to the piece on its left"] > 3))
    enabled = np.array([leaf.enabled is not False for leaf in leaves])[fit.argmax(0)]
    part = "/".join(Path(truth.sample.image_name).resolve().parts[-4:-2])
    return Example(truth, part, is_drawn, offers, table, labels, known, corner_array(true)[fit.argmax(0)], enabled)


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
