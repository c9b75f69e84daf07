"""Which apps are fitted to together, and the blind set: those that nobody looks at or fits anything to."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path

from classic.core.files import visible_files
from classic.lab.datasets import read_dataset
from classic.lab.datasets.sample import Sample
from classic.stages.screen.decode import image_suffixes

_BLIND = """
AgGrid ElementPlus GovUk Javadoc MaterialDashboard PatternFly Redoc TinyMce Gitk HTMLDoc TtkBootstrap Bleachbit
Confclerk Dia Dvdisaster Easytag Geeqie Gnomint Gnusim8085 Gtimer Mcomix Noblenote Phototonic Qcomicbook
Searchmonkey Wxhexeditor Stisla Bootstrap2 Bulma Foundation GetBase Jodit JsGrid NiceForms NoVnc Uswds Picnic
BackgroundMusic KeyCastr JamfSync Nudge ProfileCreator Sparkle SyntaxHighlight TomatoBar
"""
BLIND = frozenset(_BLIND.split())
# The apps of one line share a design.
_FAMILIES = """
ChromiumDevTools ChromiumPages ChromiumSettings
Furo ReadTheDocs PythonDocs DocFlask DocDjango
SwingSet2 Metalworks FileChooserDemo
FossilArdoise FossilBlitz FossilDefault FossilEagle FossilXekri
XelAdwaita XelCupertino XelFluent
Dijit DijitNihilo
Fabric FabricJs
CoreUi Backstrap
DjangoAdmin DjangoDaisy Grappelli Jet Unfold CmsAdmin Kubi Lucus MaterialAdmin Bangla Glass Onyx
Obconf ObconfQt
SystemPreferences SystemSettings
"""
FAMILY_OF = {app: line.split()[0] for line in _FAMILIES.splitlines() for app in line.split()}
# Their screens in tests/unseen hold the floors of accuracy, so nothing is fitted to them.
UNSEEN = frozenset({"ComptonConf", "Fet", "Ghex", "Jfractionlab", "Seaview", "Tkcvs", "WineInetcpl"})
FOLDS = 5
NET_FOLD = 0  # the network never trains on it


def fold_of(app: str) -> int:
    """It follows from the name alone, so an app keeps its fold when others are added."""
    return zlib.crc32(FAMILY_OF.get(app, app).encode()) % FOLDS


def is_blind(screenshot: Path) -> bool:
    return screenshot.resolve().parent.name in BLIND


def screenshots(folder: Path) -> list[Path]:
    return [path for path in visible_files(folder) if path.suffix.lower() in image_suffixes() and not is_blind(path)]


def samples(folder: Path, blind: bool = False) -> Iterator[Sample]:
    """The samples outside the blind set, or those in it."""
    for read in read_dataset(folder):
        if not isinstance(read, Sample):
            raise SystemExit(read.reason)
        if (read.tags.get("app") in BLIND or is_blind(Path(read.image_name))) == blind:
            yield read
