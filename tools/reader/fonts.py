"""The open fonts and icons that the reader learns from, as Debian installs them (see docs/text.md)."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import accumulate, compress
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

SHARE = Path("/usr/share")
# File name prefix -> how often it is drawn. Interface faces count most. Those of `tools.text_pages` stay out.
TEXT_FAMILIES = {
    "Inter-": 10, "InterDisplay-": 2, "Roboto-": 6, "RobotoCondensed-": 1, "NotoSans-": 5, "OpenSans-": 4,
    "Cantarell-": 4, "DejaVuSans.": 4, "DejaVuSans-": 1, "DejaVuSansCondensed": 1, "LiberationSans-": 7,
    "texgyreheros-": 3, "Lato-": 2.5, "Carlito-": 2, "ClearSans-": 1, "Cabin-": 1.5, "Karla-": 1, "Manrope-": 1.5,
    "Oxygen-": 1, "PTS": 1.5, "PTC": 0.5, "Quicksand-": 0.7, "texgyreadventor-": 1, "Go-Regular": 1, "FreeSans": 1,
    "NotoSansCJK-": 2, "tahoma": 1.5, "Mplus1-": 1, "Mplus2-": 1, "Andika-": 0.7, "B612-": 0.5, "Play-": 0.5,
    "LeagueSpartan-": 0.7, "Comfortaa-": 0.4, "ComicNeue-": 0.4, "VeranaSans-": 0.5, "UniversalisADFStd-": 0.7,
    "cmunss.": 0.5, "cmunbmr": 0.4, "texgyreheroscn-": 0.4,
    "LiberationSerif-": 2.5, "DejaVuSerif.": 1, "NotoSerif-": 1.2, "Caladea-": 0.7, "RobotoSlab-": 0.6, "PTF": 0.8,
    "texgyrepagella-": 0.5, "texgyreschola-": 0.5, "texgyrebonum-": 0.3, "Vollkorn-": 0.6, "GentiumPlus-": 0.5,
    "EBGaramond12-": 0.8, "cmunrm": 0.3, "FreeSerif": 0.6, "BaskervaldADFStd-": 0.5, "IkariusADFStd-": 0.6,
    "TribunADFStd-": 0.5, "Cardo104": 0.6, "FanwoodText.": 0.4, "JunicodeTwoBeta-Regular": 0.7, "OldStandard-": 0.4,
    "Quattrocento-": 0.5, "AveriaSansGWF-": 0.6, "Dosis-": 0.6, "Junction": 0.7, "Jura-": 0.4,
    "SwitzeraADF-": 0.7, "NationalPark-Regular": 0.5,
    "routed-gothic.": 0.4, "tiresias_infofont.": 0.5, "Yrsa-": 0.6, "allerta_medium": 0.5, "wqy-microhei": 0.7,
}  # fmt: skip
CODE_FAMILIES = {
    "DejaVuSansMono": 6, "LiberationMono-": 4, "NotoSansMono-": 2, "NotoMono-": 1, "JetBrainsMono-": 2.5, "Hack-": 1.5,
    "Inconsolata": 2.5, "texgyrecursor-": 0.7, "FreeMono": 0.5, "Courier Prime": 1, "Go-Mono": 1, "PTM": 1,
    "OxygenMono": 1, "Anonymous Pro": 1, "FantasqueSansMono": 0.8, "LeagueMono-": 1.2, "MplusCodeLatin": 1.5,
    "D2Coding": 1, "agave": 0.5, "Hermit-": 0.4, "TerminusTTF": 0.7, "cmuntt": 0.4, "B612Mono-": 0.3,
    "monof55": 0.4, "Monoid-Regular": 0.5,
}  # fmt: skip
STYLE_WEIGHTS = {
    "Thin|Hair|Extra|Ultra|Black|Heavy": 0.04, "Italic|Oblique|italic|56F|76F| B?I\\.": 0.12, "Light": 0.3,
    "Cond|Narrow": 0.1, "[Bb]old|75F|bd\\.| B\\.": 0.4,
}  # fmt: skip
FOREIGN_FAMILIES = {
    "zh": ("NotoSansCJK-Regular", "NotoSansCJK-Bold", "NotoSerifCJK-Regular"),
    "ja": ("NotoSansCJK-Regular", "NotoSansCJK-Bold", "Mplus1-Regular"),
    "ko": ("NotoSansCJK-Regular", "NotoSansCJK-Bold"),
    "ar": ("NotoSansArabic-Regular", "NotoSansArabic-Bold", "NotoNaskhArabic-Regular", "DejaVuSans."),
    "he": ("NotoSansHebrew-Regular", "DejaVuSans.", "LiberationSans-Regular"),
    "hi": ("NotoSansDevanagari-Regular", "NotoSansDevanagari-Bold"),
    "bn": ("NotoSansBengali-Regular",),
    "ta": ("NotoSansTamil-Regular",),
    "th": ("NotoSansThai-Regular", "NotoLoopedThai-Regular"),
    "ka": ("NotoSansGeorgian-Regular", "DejaVuSans."),
    "hy": ("NotoSansArmenian-Regular", "DejaVuSans."),
}
ICON_FONTS = ("materialdesignicons-webfont.ttf", "MaterialIcons-Regular.ttf", "fontawesome-webfont.ttf")
ICON_THEMES = (
    "Tango/32x32",
    "Tango/16x16",
    "gnome/22x22",
    "oxygen/base/22x22/actions",
    "Adwaita/16x16",
    "Adwaita/32x32",
)
LETTER_LIKE_PICTURES = re.compile(r"text|font|char|spell|question|zoom-original|accessib")
BITMAPS = SHARE / "fonts" / "X11"
# What xterm, Motif and other old X programs draw with, each at its one size in pixels.
BITMAP_FACES = (
    *(("misc/6x13", 13),) * 3, ("misc/7x13", 13), ("misc/7x14", 14), ("misc/9x15", 15), ("misc/10x20", 20),
    ("75dpi/helvR12", 12), ("75dpi/helvB12", 12),
)  # fmt: skip
EMOJI_SIZE = 109  # px; the one size that the font holds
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
    return [path for root in ("fonts", "texmf/fonts", "wine/fonts") for path in (SHARE / root).rglob("*.[ot]t[fc]")]


@cache
def text_fonts(monospaced: bool, needs: str) -> tuple[list[Path], list[float]]:
    """The faces that have every letter of `needs`, and their running weights."""
    paths: list[Path] = []
    weights: list[float] = []
    for prefix, family_weight in (CODE_FAMILIES if monospaced else TEXT_FAMILIES).items():
        files = font_files(prefix)
        styles = [min([w for style, w in STYLE_WEIGHTS.items() if re.search(style, f.name)], default=1) for f in files]
        paths += files
        weights += [family_weight * style / sum(styles) for style in styles]
    able = [all(char in glyph_names(path) for char in needs) for path in paths]
    return list(compress(paths, able)), list(accumulate(compress(weights, able)))


@cache
def glyph_names(path: Path) -> dict[str, str]:
    if path.is_relative_to(BITMAPS):
        return {char: char for char in map(chr, range(ord(" "), ord("~") + 1))}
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
def colour_icons() -> list[Image.Image]:
    """The icons of desktop themes and some emoji, as grey with alpha."""
    found = (path for theme in ICON_THEMES for path in (SHARE / "icons" / theme).rglob("*.png"))
    files = sorted(path for path in found if not path.is_symlink() and not LETTER_LIKE_PICTURES.search(path.name))
    icons, emoji = [Image.open(path).convert("RGBA") for path in files], font_files("NotoColorEmoji")[0]
    for char in [char for char in glyph_names(emoji) if "\U0001f300" <= char < "\U0001f700"][::6]:
        icon = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(icon).text((0, 0), char, font=load(emoji, EMOJI_SIZE), embedded_color=True)
        icons.append(icon.resize((32, 32)))
    return [icon.convert("LA") for icon in icons]


@lru_cache(maxsize=400)
def load(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@lru_cache(maxsize=2000)
def advance(font: ImageFont.FreeTypeFont, char: str, features: tuple[str, ...]) -> float:
    return font.getlength(char, features=list(features))
