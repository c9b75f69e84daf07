"""The open fonts and icons that the reader learns from, as Debian installs them (see docs/text.md)."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

SHARE = Path("/usr/share")
# File name prefix -> how often it is drawn. Interface faces count most.
TEXT_FAMILIES = {
    "Inter-": 10, "InterDisplay-": 2, "Roboto-": 6, "RobotoCondensed-": 1, "NotoSans-": 6, "OpenSans-": 4,
    "Cantarell-": 5, "DejaVuSans.": 4, "DejaVuSans-": 1, "DejaVuSansCondensed": 1, "LiberationSans-": 6,
    "texgyreheros-": 3, "Lato-": 2, "Carlito-": 2, "ClearSans-": 1, "Cabin-": 1, "Karla-": 1, "Manrope-": 1,
    "Oxygen-": 1, "PTS": 1, "Quicksand-": 0.5, "texgyreadventor-": 0.5, "Go-Regular": 1,
    "DejaVuSansMono": 3, "LiberationMono-": 2, "NotoSansMono-": 1, "JetBrainsMono-": 0.7, "Hack-": 0.7,
    "Inconsolata": 0.5, "texgyrecursor-": 0.3, "LiberationSerif-": 1.5, "DejaVuSerif.": 0.7,
    "NotoSerif-": 0.7, "Caladea-": 0.4, "RobotoSlab-": 0.3,
}  # fmt: skip
STYLE_WEIGHTS = {"Thin|Hair|Extra|Black|Heavy": 0.0, "Italic|Oblique|italic": 0.12, "Light": 0.25, "[Bb]old": 0.4}
FOREIGN_FAMILIES = {
    "ru": ("Inter-Regular", "Roboto-Regular", "NotoSans-Regular", "NotoSans-Bold", "DejaVuSans.", "Cantarell-Regular",
           "LiberationSans-Regular", "OpenSans-Regular"),
    "el": ("Roboto-Regular", "NotoSans-Regular", "DejaVuSans."),
    "zh": ("NotoSansCJK-Regular", "NotoSansCJK-Bold", "NotoSerifCJK-Regular"),
    "ja": ("NotoSansCJK-Regular", "NotoSansCJK-Bold"),
    "ko": ("NotoSansCJK-Regular", "NotoSansCJK-Bold"),
    "ar": ("NotoSansArabic-Regular", "NotoNaskhArabic-Regular", "DejaVuSans."),
    "he": ("NotoSansHebrew-Regular", "DejaVuSans."),
    "hi": ("NotoSansDevanagari-Regular",),
}  # fmt: skip
ICON_FONTS = ("materialdesignicons-webfont.ttf", "MaterialIcons-Regular.ttf", "fontawesome-webfont.ttf")
LETTER_LIKE_ICONS = re.compile(
    r"alpha|numeric|roman|format-(header|letter|text|title)|currency|language|blank$|^[a-z_0-9]$"
)
# The glyphs that stand beside text most often, and are the easiest to take for letters.
COMMON_ICONS = re.compile(
    r"^(chevron|menu|arrow|caret|angle|check|radiobox|close|plus|magnify|search|folder|file$|dots|star)[-a-z]{0,14}$"
)


@cache
def font_files(prefix: str) -> list[Path]:
    found = sorted(path for path in _installed() if path.name.startswith(prefix))
    if not found:
        raise SystemExit(f"no font named {prefix}*: run `make reader-fonts`")
    return found


@cache
def _installed() -> list[Path]:
    return [path for root in ("fonts", "texmf/fonts") for path in (SHARE / root).rglob("*.[ot]t[fc]")]


@cache
def text_fonts() -> tuple[list[Path], list[float]]:
    paths: list[Path] = []
    weights: list[float] = []
    for prefix, family_weight in TEXT_FAMILIES.items():
        files = font_files(prefix)
        styles = [min([w for style, w in STYLE_WEIGHTS.items() if re.search(style, f.name)], default=1) for f in files]
        paths += files
        weights += [family_weight * style / sum(styles) for style in styles]
    return paths, weights


@cache
def glyph_names(path: Path) -> dict[str, str]:
    return {chr(code): name for code, name in TTFont(path, fontNumber=0, lazy=True).getBestCmap().items()}


@cache
def icon_glyphs(common: bool) -> list[tuple[Path, str]]:
    return [
        (path, char)
        for path in (font_files(name)[0] for name in ICON_FONTS)
        for char, name in glyph_names(path).items()
        if ord(char) >= 0xE000 and not LETTER_LIKE_ICONS.search(name) and (not common or COMMON_ICONS.search(name))
    ]


@cache
def colour_icons() -> list[Path]:
    return sorted(path for path in (SHARE / "icons/Tango/32x32").rglob("*.png") if not path.is_symlink())


@lru_cache(maxsize=3000)
def load(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
