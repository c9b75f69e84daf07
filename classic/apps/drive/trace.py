"""The trace: one HTML file, to which each step is added as it ends, so that a run that is killed leaves it whole."""

from __future__ import annotations

import html
from pathlib import Path

from PIL import Image

from classic.apps.drive.page import Page
from classic.core.errors import OutputError
from classic.core.files import write_atomically
from classic.core.node import Node

FILE_NAME = "trace.html"


class Trace:
    def __init__(self, place: Path) -> None:
        self.path = place.absolute() if place.suffix.lower() in (".html", ".htm") else place.absolute() / FILE_NAME
        self._steps = 0
        # It shows whatever was on the screen.
        write_atomically(self.path, Path(__file__).with_name("trace.html").read_text("utf-8"), private=True)

    def add(self, title: str, page: Page, target: Node | None, failure: str | None) -> None:
        from classic.apps.inspector import inspector_page

        self._steps += 1
        screen = page.view.sight.screen
        inspector = (
            inspector_page(Image.fromarray(screen.rgb), page.root, f"step-{self._steps}", target) if screen else ""
        )
        entry = (
            f'<details name="step"{" class=failed open" * bool(failure)}>'
            f"<summary>{self._steps}. {'Failed: ' * bool(failure)}<code>{html.escape(title)}</code></summary>"
            + (f"<pre>{html.escape(failure)}</pre>" if failure else "")
            + f'<template><iframe title="Step {self._steps}" srcdoc="{html.escape(inspector)}"></iframe></template>'
            "</details>\n"
        )
        try:
            with self.path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(entry)
        except OSError as error:
            raise OutputError(f"{self.path}: cannot be written: {error.strerror}") from error
