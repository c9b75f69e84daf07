"""The entry point of the `classic` command."""

from classic.apps.cli import main

__all__ = ["main"]
