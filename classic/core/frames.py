"""What lies on a desktop."""

from __future__ import annotations

from typing import NamedTuple

from classic.core.geometry import Box

WINDOWS = "windows"  # the rule, listed with those that group, by which a desktop is taken apart


class Frame(NamedTuple):
    """A list of them runs from the front to the back."""

    box: Box
    """With its title bar, and with the parts that others cover."""
    title: str | None = None
    is_active: bool = False
    """These two are known only where the system was asked."""
    is_popup: bool = False
    """An open menu or list, which has no title bar."""
    is_modal: bool = False
    """A sheet or dialog that dims, and blocks, the rest of its window."""
