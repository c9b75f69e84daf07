"""Make a fork wait for the screens that other threads are reading.

A forked child gets every lock as it was, but none of the threads that would release it. The reader, OpenCV and
`cached_property` all take locks, so a child forked in the middle of a screen would hang on its own first one.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Gate:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.changed = threading.Condition()
        self.working: set[int] = set()
        self.forking: set[int] = set()

    def before_fork(self) -> None:
        with self.changed:
            self.forking.add(threading.get_ident())
            self.changed.notify_all()
            # A stage may itself fork, and must not wait for its own screen.
            self.changed.wait_for(lambda: self.working <= self.forking)

    def after_fork(self) -> None:
        with self.changed:
            self.forking.discard(threading.get_ident())
            self.changed.notify_all()


_gate = _Gate()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_gate.before_fork, after_in_parent=_gate.after_fork, after_in_child=_gate.reset)


@contextmanager
def forks_held() -> Iterator[None]:
    thread = threading.get_ident()
    if thread in _gate.working:  # a stage that runs an engine of its own
        yield
        return
    with _gate.changed:
        _gate.changed.wait_for(lambda: not _gate.forking)
        _gate.working.add(thread)
    try:
        yield
    finally:
        with _gate.changed:
            _gate.working.discard(thread)
            _gate.changed.notify_all()
