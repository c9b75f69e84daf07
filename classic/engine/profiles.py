"""Profiles: parameter values and lessons in a TOML file, usually for one app."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from classic.core.documents import MAX_DOCUMENT_BYTES, read_document, unknown
from classic.core.errors import SettingsError, require
from classic.core.files import bundled, read_bytes, write_atomically
from classic.core.params import checked
from classic.engine.lesson_tables import SHAPE, lessons_in, tables_of
from classic.engine.weights import migrated
from classic.stages.taught.lessons import Lessons

PROFILE_VERSION = 3
ABOUT = "app", "rules", "note"
_SHORT_LIST = re.compile(r'(?<== )\[\n((?: +(?:-?[\d.]+|"[0-9a-f]{,16}"),\n)+)\]')
_NUDGES_TABLE = re.compile(r"\n\[nudges\.(\w+)\]\n((?:.+\n)+)")
MAX_NAME_BYTES = 200  # of the 255 that disks allow


@dataclass(frozen=True)
class Profile:
    values: Mapping[str, float]
    app: str | None = None
    rules: str | None = None  # the rule set that it was tuned for
    note: str | None = None
    lessons: Lessons = field(default_factory=Lessons)


def read_profile(path: Path) -> Profile:
    document = read_document(path, PROFILE_VERSION, {**dict.fromkeys(ABOUT, str), "params": dict, **SHAPE})
    about = {key: document.get(key) for key in ABOUT}
    lessons = lessons_in(document, path)
    if document["version"] < PROFILE_VERSION:
        lessons = replace(lessons, weights=migrated(lessons.weights, path, are_changes=True))
    return Profile(checked(document.get("params", {}), path), **about, lessons=lessons)


def write_profile(path: Path, profile: Profile) -> None:
    about = {key: text for key in ABOUT if (text := getattr(profile, key))}
    values = {name: int(value) if value == int(value) else value for name, value in profile.values.items()}
    document = {"version": PROFILE_VERSION, **about, "params": values, **tables_of(profile.lessons)}
    text = require("tomli_w", "saving a profile").dumps(document)
    # The writer gives each number of a box or a nudge a line of its own.
    text = _SHORT_LIST.sub(lambda found: f"[{' '.join(found[1].split()).rstrip(',')}]", text)
    text = _NUDGES_TABLE.sub(lambda found: f"{found[1]} = {{ {', '.join(found[2].splitlines())} }}\n", text)
    write_atomically(path, text, private=True)


def keep_copy(path: Path) -> Path | None:
    """Of a profile that is about to be replaced: `NAME.toml.1`, then `.2`, and so on."""
    if not (path.is_file() and path.stat().st_size):
        return None
    content = read_bytes(path, MAX_DOCUMENT_BYTES, SettingsError)
    copies = (path.with_name(f"{path.name}.{number}") for number in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    write_atomically(copy, content, private=True)
    return copy


def app_key(app: str) -> str:
    """App names match in any letter case, and however a file system stores their accents."""
    return unicodedata.normalize("NFC", app).casefold()


def file_name(app: str) -> str:
    """The app's name, with what a file name cannot hold, or would be hidden by, written as in a URL."""
    name = re.sub(r'^\.|[\x00-\x1f/\\:*?"<>|%]', lambda match: f"%{ord(match[0]):02X}", app)
    if not app.strip() or len(name.encode(errors="replace")) > MAX_NAME_BYTES:
        raise SettingsError(f"--app needs a name of 1 to {MAX_NAME_BYTES} bytes")
    return name


def app_of(path: Path) -> str:
    return unquote(path.stem)


def user_profiles_folder() -> Path:
    return Path(require("click", "finding your profiles").get_app_dir("classic"))  # the slim install has click


def user_data_folder() -> Path:
    return Path(require("platformdirs", "finding your samples").user_data_dir("classic", appauthor=False))


def user_profile_path(app: str) -> Path:
    return _in_any_case(user_profiles_folder() / f"{file_name(app)}.toml")


def user_samples_folder(app: str) -> Path:
    """Where `classic record` keeps an app's screens."""
    return _in_any_case(user_data_folder() / "samples" / file_name(app))


def _in_any_case(path: Path) -> Path:
    return next((found for found in sorted(path.parent.glob("*")) if app_key(found.name) == app_key(path.name)), path)


def known_profiles() -> dict[str, Path]:
    """Each app's profile by `app_key`. The user's own hide the bundled ones."""
    rule_sets_own = {bundled("params") / path.name for path in bundled("rules").glob("*.toml")}
    paths = (
        path for folder in (bundled("params"), user_profiles_folder()) for path in sorted(folder.glob("[!.]*.toml"))
    )
    return {app_key(app_of(path)): path for path in paths if path not in rule_sets_own}


def find_profile(app: str) -> Path:
    profiles = known_profiles()
    if app_key(app) not in profiles:
        names = list(map(app_of, profiles.values()))
        problem = unknown("app profile", app, names) if names else f'unknown app profile "{app}"'
        raise SettingsError(f"{problem} (`classic tune --app NAME` makes one)")
    return profiles[app_key(app)]
