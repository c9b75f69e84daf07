"""The icon sets: fetched with npm, named by their files, drawn by resvg."""

from __future__ import annotations

import re
import subprocess
import tarfile
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py

from classic.core.screen import Pixels

DRAWN_SIDE = 96  # px; several times any size that a screen shows
UNKNOWN = ""


class IconSet(NamedTuple):
    name: str
    package: str
    files: str
    """Which of the package's paths to take; the first group is the icon's name."""


INDEXED = (
    IconSet("ant", "@ant-design/icons-svg@4.6.0", r"inline-namespaced-svg/(?:filled|outlined)/(.+)"),
    IconSet("awesome", "@fortawesome/fontawesome-free@7.3.1", r"svgs/(?:regular|solid)/(.+)"),
    IconSet("codicons", "@vscode/codicons@0.0.45", r"src/icons/(.+)"),
    IconSet("bootstrap", "bootstrap-icons@1.13.2", r"icons/(.+)"),
    IconSet("fluent", "@fluentui/svg-icons@1.1.343", r"icons/([^/]+)_(?:16|24)_(?:regular|filled)"),
    IconSet("hero", "heroicons@2.2.0", r"(?:16|24)/\w+/(.+)"),
    IconSet("iconoir", "iconoir@7.12.1", r"icons/\w+/(.+)"),
    IconSet("ion", "ionicons@8.1.1", r"dist/svg/(.+)"),
    IconSet("lucide", "lucide-static@1.94.0", r"icons/(.+)"),
    IconSet("material", "@material-design-icons/svg@0.14.15", r"(?:filled|outlined|round)/(.+)"),
    IconSet("mdi", "@mdi/svg@7.4.47", r"svg/(.+)"),
    IconSet("octicons", "@primer/octicons@19.42.0", r"build/svg/(.+)-(?:16|24)"),
    IconSet("phosphor", "@phosphor-icons/core@2.1.1", r"assets/(?:regular|fill|bold|thin)/(.+?)(?:-bold|-thin)?"),
    IconSet("tabler", "@tabler/icons@3.57.0", r"icons/\w+/(.+)"),
)
KEPT_OUT = IconSet("remix", "remixicon@4.6.0", r"icons/[^/]+/(.+)")

_STYLE = re.compile(
    r"(-(fill|filled|outline|outlined|line|solid|sharp|simple|rounded|border|thick|lg|[1-4])|(?<=[a-z])[2-4])+$"
)


class Icon(NamedTuple):
    source: str
    name: str
    shape: str
    svg: str

    def draw(self) -> Pixels:
        """Its ink, from 0 to 255."""
        png = resvg_py.svg_to_bytes(self.svg, width=DRAWN_SIDE, height=DRAWN_SIDE, skip_system_fonts=True, dpi=96)
        return cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_UNCHANGED)[..., 3].copy()


def icons_of(icon_set: IconSet, downloads: Path) -> Iterator[Icon]:
    """In the order of their paths."""
    pattern, found = re.compile(rf"package/{icon_set.files}\.svg"), {}
    with tarfile.open(_archive(icon_set.package, downloads)) as archive:
        for member in archive:
            if (match := pattern.fullmatch(member.name)) and (file := archive.extractfile(member)):
                found[member.name] = match[1].replace("_", "-"), file.read().decode()
    for _, (name, svg) in sorted(found.items()):
        yield Icon(icon_set.name, name, _shape(icon_set.name, name), svg)


def _archive(package: str, downloads: Path) -> Path:
    path = downloads / (re.sub("[@/]", "-", package.removeprefix("@")) + ".tgz")
    if not path.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", package], cwd=downloads, check=True)
    return path


def _shape(source: str, name: str) -> str:
    plain, shapes = _STYLE.sub("", name), _shapes_by_name()
    keys = (f"{source}:{name}", f"{source}:{plain}", name, plain)
    return next((shapes[key] for key in keys if key in shapes), UNKNOWN)


@cache
def _shapes_by_name() -> dict[str, str]:
    table = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
    shapes = {name: shape for shape, names in table["shapes"].items() for name in names.split()}
    return shapes | dict.fromkeys(table["lookalikes"].split(), UNKNOWN)
