"""One screenshot in, a macOS-style accessibility tree out. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from classic.apps.find import Match, find
from classic.apps.watch import Change, Watcher, diff
from classic.core.claims import Claim
from classic.core.errors import ClassicError, InputError, OutputError, SettingsError, UnavailableError
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Ink, Line, Scene, Word
from classic.core.screen import Screen
from classic.engine import Engine, infer
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.stages.classify.own import Layout, Unit
from classic.stages.text.reader import Reader
from classic.version import VERSION as __version__

if TYPE_CHECKING:
    from classic.apps.drive.assertions import expect
    from classic.apps.drive.desktop import Desktop, locate
    from classic.apps.drive.errors import LocatorError
    from classic.apps.drive.hands import Hands
    from classic.apps.drive.locator import Locator

__all__ = [
    "Box",
    "Captioner",
    "Change",
    "Claim",
    "ClassicError",
    "Classifier",
    "Desktop",
    "Detector",
    "Engine",
    "Grouper",
    "Hands",
    "Ink",
    "InputError",
    "Layout",
    "Line",
    "Locator",
    "LocatorError",
    "Match",
    "Node",
    "OutputError",
    "Params",
    "Reader",
    "Role",
    "Scene",
    "Screen",
    "SettingsError",
    "UnavailableError",
    "Unit",
    "Watcher",
    "Word",
    "__version__",
    "diff",
    "expect",
    "find",
    "infer",
    "locate",
]

# Loaded when first asked for, so that `infer` does not pay for them.
_DRIVING = {
    "Desktop": "desktop",
    "Hands": "hands",
    "Locator": "locator",
    "LocatorError": "errors",
    "expect": "assertions",
    "locate": "desktop",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _DRIVING:
            raise AttributeError(f"module 'classic' has no attribute {name!r}")
        return getattr(import_module(f"classic.apps.drive.{_DRIVING[name]}"), name)
