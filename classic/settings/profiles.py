"""Profiles: parameter values in a TOML file, usually for one app."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from classic.errors import SettingsError, require
from classic.files import bundled
from classic.settings.documents import read_document, unknown
from classic.settings.params import checked

PROFILE_VERSION = 1


@dataclass(frozen=True)
class Profile:
    values: Mapping[str, float]
    app: str | None = None
    rules: str | None = None  # the rule set that it was tuned for
    note: str | None = None


def read_profile(path: Path) -> Profile:
    document = read_document(path, PROFILE_VERSION, {"app": str, "rules": str, "note": str, "params": dict})
    return Profile(checked(document.pop("params", {}), path), **document)


def app_key(app: str) -> str:
    """App names match in any letter case, and however a file system stores their accents."""
    return unicodedata.normalize("NFC", app).casefold()


def user_profiles_folder() -> Path:
    return Path(require("platformdirs", "finding your profiles").user_config_dir("classic", appauthor=False))


def known_profiles() -> dict[str, Path]:
    """Each app's profile by `app_key`. The user's own hide the bundled ones."""
    folders = bundled("params"), user_profiles_folder()
    return {app_key(path.stem): path for folder in folders for path in sorted(folder.glob("[!.]*.toml"))}


def find_profile(app: str) -> Path:
    profiles = known_profiles()
    if app_key(app) not in profiles:
        names = [path.stem for path in profiles.values()]
        raise SettingsError(f"{unknown('app profile', app, names)} (`classic tune --app NAME` makes one)")
    return profiles[app_key(app)]
