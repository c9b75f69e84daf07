"""Failures that a user can act on. Each message names the thing at fault and the cause."""

from __future__ import annotations

import importlib
import logging
import warnings
from types import ModuleType


class ClassicError(Exception):
    """Base of every deliberate failure; `exit_status` is what the command line exits with."""

    exit_status = 1


class SettingsError(ClassicError, ValueError):
    """A flag, parameter, profile or rule set is wrong."""

    exit_status = 2


class InputError(ClassicError, ValueError):
    """An image, tree or data set cannot be read."""

    exit_status = 3


class NoSuchWindow(InputError):
    """As when `find` finds nothing."""

    exit_status = 1


class NotNow(Exception):
    """The desktop cannot be read at this moment; the message tells the user why."""


class OutputError(ClassicError):
    """A result cannot be written."""

    exit_status = 4


class UnavailableError(ClassicError):
    """A package, model or service that was asked for is missing or does not work."""

    exit_status = 5


def require(module: str, purpose: str, extra: str | None = None) -> ModuleType:
    """Import an optional package, or say what to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        remedy = f'the "{extra}" extra of classic-ax' if extra else "it, or classic-ax with its dependencies"
        raise UnavailableError(f"{purpose} needs {module} ({error}): install {remedy}") from error


def log_in_plain_lines() -> None:
    """For a process that is all ours: the command line's, or one of its workers."""
    logging.basicConfig(format="classic: %(message)s")
    # Pillow remarks on odd metadata and large images. What matters of that, `decode` says in one line.
    warnings.filterwarnings("ignore", module="PIL")
    logging.getLogger("PIL").setLevel(logging.CRITICAL)
