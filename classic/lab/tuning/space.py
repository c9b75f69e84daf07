"""The values that a search may try."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from classic.core.errors import SettingsError
from classic.core.params import SPECS, Params, checked

Space = Mapping[str, Sequence[float]]
"""For each parameter that is searched, its values in rising order."""
Changes = dict[str, float]

STEPS = 20  # at least, across a range: round numbers make readable profiles, and let trials share stages
WHOLE_UNITS = ("grey levels",)
COARSE = ("control_padding", "merge_gap", "min_element_size", "column_gap")  # the most telling first
MOST_LEVELS = 7  # on one axis; closer values seldom change a tree
MAX_GRID = 100_000  # points


def ladder(name: str, start: float) -> list[float]:
    """Round values across the parameter's range, and the one that it starts from."""
    spec = SPECS[name]
    widest = (spec.high - spec.low) / STEPS
    decade = 10.0 ** math.floor(math.log10(widest))
    step = max(size * decade for size in (1, 2, 5) if size * decade <= widest)
    step = max(step, 1) if spec.unit in WHOLE_UNITS else step
    rungs = (round(count * step, 6) for count in range(math.floor(spec.low / step), math.ceil(spec.high / step) + 1))
    return sorted({start, *(float(value) for value in rungs if spec.low <= value <= spec.high)})


def parse_axes(texts: Iterable[str]) -> dict[str, list[float]]:
    """`NAME` or `NAME=1,2,3`; a name alone gets no values yet."""
    axes: dict[str, list[float]] = {}
    for text in texts:
        names, _, listed = text.partition("=")
        try:
            values = sorted({float(value) for value in listed.split(",")}) if listed else []
        except ValueError:
            raise SettingsError(f'--search: "{text}" is not NAME or NAME=NUMBER,NUMBER') from None
        for name in map(str.strip, names.split(",")):
            for value in values or [SPECS[name].low if name in SPECS else 0]:
                checked({name: value}, "--search")
            axes[name] = values
    return axes


def bayes_space(start: Params, axes: Space, fixed: Iterable[str] = ()) -> Space:
    free = axes or {name: [] for name in SPECS if name not in fixed}
    return {
        name: sorted({getattr(start, name), *values}) if values else ladder(name, getattr(start, name))
        for name, values in free.items()
    }


def grid_space(start: Params, axes: Space, trials: int, fixed: Iterable[str] = ()) -> Space:
    """Axes with no values of their own take turns to gain a level, while the grid stays within `trials`."""
    axes = axes or {name: [] for name in COARSE if name not in fixed}
    levels = {name: len(values) or 1 for name, values in axes.items()}
    for name in [name for name, values in axes.items() if not values] * (MOST_LEVELS - 1):
        if math.prod(levels.values()) // levels[name] * (levels[name] + 1) <= trials:
            levels[name] += 1
    return {name: values or _spread(name, getattr(start, name), levels[name]) for name, values in axes.items()}


def _spread(name: str, start: float, count: int) -> list[float]:
    """The start, and then values on alternate sides of it, as far as there is room; the more, the closer."""
    rungs = ladder(name, start)
    at, stride = rungs.index(start), max(len(rungs) // (count + 1), 1)
    offsets = (side * distance * stride for distance in range(count + 1) for side in (1, -1))
    places = dict.fromkeys(min(max(at + offset, 0), len(rungs) - 1) for offset in offsets)
    return sorted(rungs[place] for place in list(places)[:count])


def grid_size(space: Space) -> int:
    return math.prod(map(len, space.values()))


def grid_points(space: Space, trials: int, seed: int) -> list[Changes]:
    """All of them, or a random `trials`. Early stages change least often, so that their results are reused."""
    if grid_size(space) > MAX_GRID:
        raise SettingsError(f"the grid has {grid_size(space):,} points, over the limit of {MAX_GRID:,}")
    names = [name for block in blocks(space) for name in block]
    points = [dict(zip(names, values, strict=True)) for values in product(*(space[name] for name in names))]
    chosen = sorted(random.Random(seed).sample(range(len(points)), min(trials, len(points))))
    return [points[index] for index in chosen]


def blocks(space: Space) -> list[list[str]]:
    """The parameters of the pixel stages, of the element stages, and of the rest."""
    rank = {"regions": 0, "text": 0, "detect": 1, "classify": 1}
    found = ([name for name in space if rank.get(SPECS[name].stage, 2) == block] for block in range(3))
    return [block for block in found if block]
