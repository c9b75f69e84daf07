"""One screenshot in, a macOS-style accessibility tree out. The names in `__all__` are the public API."""

from classic.engine import Engine, infer
from classic.errors import ClassicError, InputError, OutputError, SettingsError, UnavailableError
from classic.find import Match, find
from classic.geometry import Box
from classic.node import Node
from classic.protocols import Captioner, Classifier, Detector, Grouper, Reader
from classic.roles import Role
from classic.scene import Ink, Line, Scene, Word
from classic.screen import Screen
from classic.settings.params import Params
from classic.version import VERSION as __version__

__all__ = [
    "Box",
    "Captioner",
    "ClassicError",
    "Classifier",
    "Detector",
    "Engine",
    "Grouper",
    "Ink",
    "InputError",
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
    "Word",
    "__version__",
    "find",
    "infer",
]
