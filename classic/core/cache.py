"""The one cache: room for the results that were asked for last."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

Cache = Callable[[Hashable], list[Any]]
"""Gives a key's slot: a list that is empty until the caller puts the result in it."""


def new_cache(size: int) -> Cache:
    """Slots, and not a cached function, so that many missing results can be worked out in one batch."""
    return lru_cache(size)(lambda key: [])
