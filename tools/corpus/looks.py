"""Each toolkit's theme, font and scale, chosen by lot; and how its probe gets into an app."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

PROBES = Path(__file__).with_name("probes")
FONTS = "DejaVu Sans", "Liberation Sans", "Open Sans", "Cantarell"
GTK_THEMES = (
    *("Adwaita", "Adwaita-dark", "Arc", "Arc-Dark", "Materia-light", "Materia-dark-compact", "Yaru", "Yaru-dark"),
    *("TraditionalOk", "Blue-Submarine", "BlackMATE", "Bluebird"),
)
ICON_THEMES = "Adwaita", "gnome", "Tango"
QT_STYLES = "Fusion", "Fusion", "Windows", "Adwaita", "Adwaita-Dark", "plastique", "cleanlooks"
KVANTUM_THEMES = "KvArc", "KvYaru", "KvMojaveLight", "KvFlat", "KvAmbiance"
TK_THEMES = "default", "clam", "alt", "arc", "breeze", "plastik", "radiance", "winxpblue"
SWING_LOOKS = (
    "javax.swing.plaf.metal.MetalLookAndFeel",
    "javax.swing.plaf.nimbus.NimbusLookAndFeel",
    "com.sun.java.swing.plaf.motif.MotifLookAndFeel",
    "com.jgoodies.looks.plastic.Plastic3DLookAndFeel",
)
JARS = "/usr/share/java/jgoodies-looks.jar:/usr/share/java/jgoodies-common.jar"
WINE = "/usr/lib/wine/wine64"
RETINA = 0.12  # of the apps whose toolkit can


class Look(NamedTuple):
    name: str
    environment: dict[str, str]
    scale: int = 1


def _write(name: str, text: str) -> None:
    (Path.home() / name).parent.mkdir(parents=True, exist_ok=True)
    (Path.home() / name).write_text(text, "utf-8")


def _gtk(rng: Random, built: Path) -> Look:
    theme, icons, font = rng.choice(GTK_THEMES), rng.choice(ICON_THEMES), f"Sans {rng.randint(9, 11)}"
    settings = {"gtk-theme-name": theme, "gtk-icon-theme-name": icons, "gtk-font-name": font}
    _write(".gtkrc-2.0", "".join(f'{key}="{value}"\n' for key, value in settings.items()))
    lines = "".join(f"{key}={value}\n" for key, value in settings.items())
    for version in (3, 4):
        _write(f".config/gtk-{version}.0/settings.ini", f"[Settings]\ngtk-enable-animations=0\n{lines}")
    return Look(theme, {"GTK_MODULES": "gail:atk-bridge", "GSETTINGS_BACKEND": "memory", "GSK_RENDERER": "cairo"})


def _qt(rng: Random, built: Path) -> Look:
    style, scale = rng.choice(QT_STYLES + KVANTUM_THEMES), 1 + (rng.random() < RETINA)
    _write(".config/Kvantum/kvantum.kvconfig", f"[General]\ntheme={style}\n")
    environment = {
        "QT_STYLE_OVERRIDE": "kvantum" if style in KVANTUM_THEMES else style,
        "QT_SCALE_FACTOR": str(scale),
        "QT_FONT_DPI": str(rng.choice((96, 96, 108, 116))),
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "XDG_CURRENT_DESKTOP": "GNOME",  # for its icons
    }
    return Look(style, environment, scale)


def _tk(rng: Random, built: Path) -> Look:
    theme = rng.choice(TK_THEMES)
    return Look(theme, {"TK_LIBRARY": str(PROBES), "PROBE_THEME": theme})


def _swing(rng: Random, built: Path) -> Look:
    look = rng.choice(SWING_LOOKS)
    options = (
        f"-javaagent:{built}/swing.jar -Xbootclasspath/a:{JARS} -Dswing.defaultlaf={look} -Duser.home={Path.home()}"
    )
    quick = "-Dawt.useSystemAAFontSettings=on -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    return Look(look.rpartition(".")[2], {"JAVA_TOOL_OPTIONS": f"{options} {quick}"})


def _fltk(rng: Random, built: Path) -> Look:
    scheme = rng.choice(("none", "gtk+", "plastic", "gleam"))
    return Look(scheme, {"LD_PRELOAD": f"{built}/fltk.so", "FLTK_SCHEME": scheme})


def _wine(rng: Random, built: Path) -> Look:
    prefix, is_themed = Path.home() / ".wine", rng.random() < 0.6
    shutil.copytree(built / "wine", prefix, symlinks=True, copy_function=_link_programs)
    if not is_themed:
        settings = (prefix / "user.reg").read_text("utf-8")
        (prefix / "user.reg").write_text(settings.replace('"ThemeActive"="1"', '"ThemeActive"="0"'), "utf-8")
    environment = {
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINESERVER": "/usr/lib/wine/wineserver64",
    }
    return Look("light" if is_themed else "classic", environment)


def _link_programs(source: str, copy: str) -> None:
    (os.symlink if "/drive_c/" in source else shutil.copy)(source, copy)


LOOKS: dict[str, Callable[[Random, Path], Look]] = {
    "gtk": _gtk,
    "qt": _qt,
    "tk": _tk,
    "swing": _swing,
    "fltk": _fltk,
    "wine": _wine,
}


def dress(toolkit: str, rng: Random, built: Path) -> Look:
    """Writes its settings into the home folder."""
    alias = f"<alias binding='same'><family>sans-serif</family><prefer><family>{rng.choice(FONTS)}</family></prefer>"
    _write(".config/fontconfig/fonts.conf", f"<fontconfig>{alias}</alias></fontconfig>")
    return LOOKS[toolkit](rng, built)
