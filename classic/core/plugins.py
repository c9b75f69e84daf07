"""A user's own code, named as `module:attribute`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from classic.core.errors import UnavailableError


@contextmanager
def blaming(message: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the user's code may fail in any way
        raise UnavailableError(f"{message}: {type(error).__name__}: {error}") from error


def load_named(name: str, *folders: Path) -> Any:
    """From an installed package, the current folder or one of `folders`."""
    # Last on the path, so that a stray file cannot stand in for an installed package.
    sys.path += [folder for folder in (str(path.resolve()) for path in (Path(), *folders)) if folder not in sys.path]
    return resolve_name(name)
