"""One screenshot in, a macOS-style accessibility tree out. The names in `__all__` are the public API."""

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
from classic.stages.rules.own import Layout, Unit
from classic.stages.text.reader import Reader
from classic.version import VERSION as __version__

__all__ = [
    "Box",
    "Captioner",
    "Change",
    "Claim",
    "ClassicError",
    "Classifier",
    "Detector",
    "Engine",
    "Grouper",
    "Ink",
    "InputError",
    "Layout",
    "Line",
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
    "find",
    "infer",
]
