"""The window managers, their installed themes, and how each is started in one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

THEMES = Path("/usr/share/themes")
# Themes that are kept for scoring are never recorded, and neither are mere recolourings and sizes of another theme.
LEFT_OUT = ("Menta", "NanoBlue", "Greybird", "hdpi", "compact", "Nightmare-", "Darker", "Lighter", "Green", "-light")


class Look(NamedTuple):
    manager: str
    theme: str


def looks() -> Iterator[Look]:
    folders = {
        "openbox": (path.parent for path in THEMES.glob("*/openbox-3")),
        "marco": (path.parent for path in THEMES.glob("*/metacity-1")),
        "xfwm4": (path.parent for path in THEMES.glob("*/xfwm4")),
        "icewm": Path("/usr/share/icewm/themes").glob("*"),
    }
    for manager, paths in folders.items():
        yield from (Look(manager, p.name) for p in sorted(paths) if not any(part in p.name for part in LEFT_OUT))
    yield from (Look(manager, "default") for manager in ("fluxbox", "jwm", "pekwm"))


def command_for(look: Look, config: Path) -> list[str]:
    """`config` is the manager's XDG_CONFIG_HOME, into which its settings are written."""

    def written(name: str, text: str) -> str:
        (config / name).parent.mkdir(parents=True, exist_ok=True)
        (config / name).write_text(text, "utf-8")
        return str(config / name)

    match look:
        case "openbox", theme:
            settings = f"<theme><name>{theme}</name></theme>"
            written("openbox/rc.xml", f'<openbox_config xmlns="http://openbox.org/3.4/rc">{settings}</openbox_config>')
        case "marco", theme:
            written("glib-2.0/settings/keyfile", f"[org/mate/marco/general]\ntheme='{theme}'\nreduced-resources=true\n")
            return ["env", f"GTK_THEME={theme}", "marco"]  # its themes take their colours from GTK's
        case "xfwm4", theme:
            setting = f'<property name="theme" type="string" value="{theme}"/>'
            general = f'<property name="general" type="empty">{setting}</property>'
            channel = f'<channel name="xfwm4" version="1.0">{general}</channel>'
            written("xfce4/xfconf/xfce-perchannel-xml/xfwm4.xml", channel)
            return ["dbus-run-session", "--", "xfwm4", "--vblank=off"]
        case "icewm", theme:
            return ["icewm", f"--theme={theme}/default.theme"]
    return [look.manager]
