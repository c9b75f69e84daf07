"""Build classic/stages/describe/shapes.npz from open icon sets: `python -m tools.icons.build`.

It needs npm, and the two Debian packages that pictures.py names.
"""

from __future__ import annotations

import argparse
import io
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from classic.core.files import write_atomically
from classic.core.screen import Pixels
from classic.stages.describe.glyph import features, glyph_in
from classic.stages.describe.shapes import INDEX
from tools.icons.fit import DRAWN, Drawing, fit
from tools.icons.pictures import pictures
from tools.icons.samples import drawn_shapes, settled, shown, styles
from tools.icons.sources import INDEXED, UNKNOWN, Icon, icons_of

SEED = 0
DOWNLOADS = Path("build/icon-sets")
SAMPLES, UNKNOWN_SAMPLES = 4, 2  # of each drawing
UNKNOWN_PER_SET = 900
MAX_UNKNOWN_WORDS = 2  # longer names are variants of a known icon, such as "folder-lock-open"


def chosen(icons: Iterable[Icon], random: np.random.Generator) -> list[Icon]:
    """Every icon of a known shape, and a sample of the rest."""
    icons = list(icons)
    others = [icon for icon in icons if icon.shape == UNKNOWN and icon.name.count("-") < MAX_UNKNOWN_WORDS]
    sample = random.permutation(len(others))[:UNKNOWN_PER_SET]
    return [icon for icon in icons if icon.shape != UNKNOWN] + [others[index] for index in sample]


def drawings_of(source: str, shape: str, ink: Pixels, random: np.random.Generator) -> Iterator[Drawing]:
    for style in styles(shape, ink):
        crops = (shown(style, random) for _ in range(UNKNOWN_SAMPLES if shape == UNKNOWN else SAMPLES))
        glyphs = [glyph for crop in crops if (glyph := glyph_in(crop))]
        for framed, inks in ((False, [g.whole for g in glyphs]), (True, [g.inner for g in glyphs])):
            if samples := [ink for ink in inks if ink is not None]:
                yield Drawing(source, shape, framed, features(samples))


def all_drawings(downloads: Path) -> list[Drawing]:
    random = np.random.default_rng(SEED)
    found = [drawing for shape, ink in drawn_shapes() for drawing in drawings_of(DRAWN, shape, ink, random)]
    for icon_set in tqdm(INDEXED, disable=None):
        for icon in chosen(icons_of(icon_set, downloads), random):
            if (ink := icon.draw()).max() > 127:
                found += drawings_of(icon.source, settled(icon.shape, ink), ink, random)
    for theme, shape, ink in pictures():
        found += drawings_of(theme, shape, ink, random)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--downloads", type=Path, default=DOWNLOADS, help="where the icon sets are kept")
    parser.add_argument("--output", type=Path, default=INDEX)
    arguments = parser.parse_args()
    index, stored = fit(all_drawings(arguments.downloads)), io.BytesIO()
    np.savez(stored, **asdict(index))
    write_atomically(arguments.output, stored.getvalue())
    print(f"{arguments.output}: {len(index.shapes) - 1} shapes, {len(index.rows):,} rows, {stored.tell():,} bytes")


if __name__ == "__main__":
    main()
