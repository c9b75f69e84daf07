"""The coloured pictures of classic toolbars, from Debian's tango-icon-theme and famfamfam-silk."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from classic.core.screen import Pixels
from tools.icons.sources import DRAWN_SIDE

THEMES = {"tango": "Tango/[123][26]x[123][26]/*/{}.png", "silk": "silk/16x16/{}.png"}
FOLDER = Path("/usr/share/icons")
TOOLBARS = 0xD9, 0xF4, 0x35  # grey levels; a picture's ink differs with what it lies on


def pictures() -> Iterator[tuple[str, str, Pixels]]:
    """The theme, shape and ink of each."""
    listed = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))["pictures"]
    for theme, pattern in THEMES.items():
        named = [
            (shape, path)
            for shape, names in listed.items()
            for name in names.split()
            for path in sorted(FOLDER.glob(pattern.format(name)))
        ]
        if not named:
            raise SystemExit(f"{FOLDER} lacks the {theme} icons: install tango-icon-theme and famfamfam-silk")
        for shape, path in named:
            picture = Image.open(path).convert("RGBA")
            for level in TOOLBARS:
                flat = Image.alpha_composite(Image.new("RGBA", picture.size, (level,) * 3), picture).convert("RGB")
                ink = np.abs(np.asarray(flat, int) - level).max(2).astype(np.uint8)
                # On a ground of its own shade only a picture's slot or shadow is ink, which would pass for a dash.
                if min(cv2.boundingRect((ink > ink.max() // 2).view(np.uint8))[2:]) > len(ink) / 2:
                    yield theme, shape, cv2.resize(ink, (DRAWN_SIDE, DRAWN_SIDE), interpolation=cv2.INTER_NEAREST)
