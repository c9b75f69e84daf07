"""Images that nobody would call a screenshot, but that someone will pass."""

from __future__ import annotations

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

SCREENS = Path(__file__).parent.parent / "examples" / "screens"
DENSE = SCREENS / "Thunar" / "documents-list-light-1x.png"
RETINA = SCREENS / "Nautilus" / "home-grid-light-2x.png"


def noise(width: int, height: int, peak: int = 256) -> Image.Image:
    return Image.fromarray(np.random.default_rng(0).integers(0, peak, (height, width, 3), np.uint8))


def photo(width: int, height: int) -> Image.Image:
    """Detail everywhere and no flat colour, as in a photograph."""
    return noise(width // 6, height // 6, 200).resize((width, height), Image.Resampling.BICUBIC)


def tiled(path: Path, width: int, height: int) -> Image.Image:
    tile = np.asarray(Image.open(path).convert("RGB"))
    return Image.fromarray(np.tile(tile, (height // len(tile) + 1, width // tile.shape[1] + 1, 1))[:height, :width])


def white_on_transparency() -> Image.Image:
    image = Image.new("RGBA", (400, 120), (255, 255, 255, 0))
    ImageDraw.Draw(image).text((20, 40), "Nothing behind", "white", ImageFont.load_default(18))
    return image


def dots() -> Image.Image:
    cell = Image.new("L", (18, 18), 255)
    ImageDraw.Draw(cell).ellipse((4, 4, 12, 12), 0)
    return Image.fromarray(np.tile(np.asarray(cell), (150, 200)))


def animation() -> Image.Image:
    first, encoded = Image.open(DENSE).convert("RGB"), io.BytesIO()
    first.save(encoded, "GIF", save_all=True, append_images=[first.rotate(180)])
    return Image.open(encoded)


ODD_IMAGES: dict[str, Callable[[], Image.Image]] = {
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "sliver": lambda: Image.new("RGB", (2, 4000), "white"),
    "transparent": lambda: Image.new("RGBA", (300, 200)),
    "white on transparency": white_on_transparency,
    "no text": lambda: Image.linear_gradient("L"),
    "strip": lambda: tiled(DENSE, 1800, 60),
    "long page": lambda: tiled(DENSE, 1280, 20_000),
    "three monitors": lambda: tiled(RETINA, 3 * 5120, 2880),
    "noise": lambda: noise(1920, 1080),
    "30,000 dots": dots,
    "photograph": lambda: photo(1600, 1200),
    "animated GIF": animation,
}
