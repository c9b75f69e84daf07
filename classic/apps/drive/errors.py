"""How driving fails."""

from __future__ import annotations

from classic.core.errors import ClassicError


class LocatorError(ClassicError):
    """An action did not happen, or did not have its result. The message says what was sought, and what was seen."""


class Stopped(KeyboardInterrupt):
    """The user put the pointer in a corner of the screen. Like Ctrl-C, it ends a whole run of tests."""


class NotYet(Exception):
    """A condition does not hold at this look; the message says why."""


class Ambiguous(NotYet):
    """Several nodes match, which waiting rarely mends."""
