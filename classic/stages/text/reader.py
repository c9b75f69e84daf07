"""What a text reader must do to be swapped in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from classic.core.scene import Line, Word
from classic.core.screen import Screen


@runtime_checkable
class Reader(Protocol):
    def read(self, screen: Screen, lines: Sequence[Line]) -> Sequence[Sequence[Word]]:
        """For each line, its words and icons from left to right."""
