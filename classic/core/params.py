"""The 15 hyperparameters: their units, their ranges, and the first stage that each one changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from classic.core.documents import unknown
from classic.core.errors import SettingsError


class Spec(NamedTuple):
    stage: str
    unit: str
    low: float
    high: float
    meaning: str


def _param(stage: str, unit: str, low: float, high: float, meaning: str) -> Any:
    return field(metadata={"spec": Spec(stage, unit, low, high, meaning)})


@dataclass(frozen=True, slots=True)
class Params:
    ink_contrast: float = _param("regions", "grey levels", 8, 80, "the faintest edge that counts as ink")
    mser_delta: float = _param("regions", "grey levels", 2, 30, "over how many levels an MSER region must hold")
    min_element_size: float = _param("detect", "points", 2, 30, "the longer side of the smallest element")
    control_padding: float = _param("classify", "points", 0, 20, "the hit area around a flat control's ink")
    merge_gap: float = _param("text", "text heights", 0.3, 2.5, "the widest gap inside one line of text")
    text_gap: float = _param("classify", "points", -15, 30, "the gap between grouped texts, beyond one's height")
    caption_x_overlap: float = _param("classify", "share", 0, 1, "how much a caption under a picture overlaps it")
    caption_y_overlap: float = _param("classify", "share", 0, 1, "how much a caption beside a picture overlaps it")
    caption_y_gap: float = _param("classify", "share of the window", 0, 0.1, "the gap to a caption underneath")
    caption_x_gap: float = _param("classify", "share of the window", 0, 0.1, "the gap to a caption beside")
    column_gap: float = _param("classify", "heights", 0, 4, "the gap between the things in a column")
    column_edge: float = _param("classify", "points", 0, 60, "how far the edges in a column may differ")
    row_edge: float = _param("classify", "points", 0, 60, "how far the edges in a row may differ")
    color_tolerance: float = _param("regions", "grey levels", 0, 12, "how much one flat colour may vary")
    color_min_area: float = _param("group", "share of the window", 0, 0.5, "the smallest coloured area that groups")


SPECS: dict[str, Spec] = {entry.name: entry.metadata["spec"] for entry in fields(Params)}


def checked(values: Mapping[str, object], source: object) -> dict[str, float]:
    """`values` as floats, or an error that names `source` and the first wrong one."""
    result = {}
    for name, value in values.items():
        if name not in SPECS:
            raise SettingsError(f"{source}: {unknown('parameter', name, SPECS)}")
        spec = SPECS[name]
        if isinstance(value, bool) or not isinstance(value, int | float) or not spec.low <= value <= spec.high:
            raise SettingsError(
                f"{source}: {name} must be a number from {spec.low} to {spec.high} ({spec.unit}), not {value!r}"
            )
        result[name] = float(value)
    return result
