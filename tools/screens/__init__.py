"""Draw screens with their exact truth, in random layouts and themes. Needs Chromium.

python -m tools.screens out/screens --count 40 && classic eval out/screens --by app
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from tools.browser import chromium
from tools.screens.pages import screen
from tools.screens.parts import Parts
from tools.screens.theme import LOOKS, random_theme

FONTS = ("DejaVu Sans",)
TRUTH = Path(__file__).with_name("truth.js")


def draw_screens(folder: Path, seeds: Iterable[int], fonts: Sequence[str] = FONTS) -> None:
    """Each goes in the folder of its look, as `SEED-1x.png` beside `SEED-1x.json`."""
    with chromium() as browser:
        pages = {}
        for seed in seeds:
            rng = Random(seed)
            theme = random_theme(rng, fonts, LOOKS[seed % len(LOOKS)])
            body, width, height = screen(Parts(rng, theme))
            if theme.scale not in pages:
                pages[theme.scale] = browser.new_page(device_scale_factor=theme.scale)
            page = pages[theme.scale]
            page.set_viewport_size({"width": width // 4 * 4, "height": height // 4 * 4})  # whole pixels at any scale
            page.set_content(f"<!doctype html><style>{theme.css}</style><body>{body}</body>")
            stem = folder / theme.look / f"{seed}-{theme.scale:g}x"
            page.screenshot(path=f"{stem}.png")
            tags = {
                "app": theme.look,
                "platform": "drawn",
                "scale": theme.scale,
                "theme": ("light", "dark")[theme.dark],
            }
            Path(f"{stem}.json").write_text(json.dumps(page.evaluate(TRUTH.read_text("utf-8")) | tags), "utf-8")
