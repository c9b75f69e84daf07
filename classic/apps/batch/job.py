"""What is done to each screenshot of a batch, in a form that can be sent to another process."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from classic.core.errors import ClassicError
from classic.engine import Engine, lessons_of, teach, trace
from classic.engine.lesson_tables import lessons_in
from classic.formats import render

Outcome = str | ClassicError
"""The text to write, or why there is none."""


@dataclass(frozen=True)
class Job:
    settings: str  # the arguments of `Engine` as JSON, by which a worker knows the engine that it has made
    format: str
    interactive: bool
    rows: bool = False
    lessons: str | None = None

    @classmethod
    def like(
        cls, engine: Engine, settings: Mapping[str, Any], format: str, interactive: bool, rows: bool = False
    ) -> Job:
        """With the parameters' values and the lessons in place of their files, which another machine would not have."""
        portable = {**settings, "app": None, "params": None, "overrides": asdict(engine.params)}
        return cls(json.dumps(portable, default=str), format, interactive, rows, lessons_of(engine))

    def run(self, image: Path | bytes, name: str, engine: Engine | None = None) -> Outcome:
        """Whatever goes wrong with one image is returned. Wrong settings would fail them all, and are raised."""
        engine = engine or _engine(self.settings, self.lessons)
        try:
            root = trace(engine, image, name).root
            return render(root.interactive(rows=self.rows) if self.interactive else root, self.format) + "\n"
        except ClassicError as error:
            return error if str(error).startswith(name) else type(error)(f"{name}: {error}")
        except Exception as error:
            return ClassicError(f"{name}: {type(error).__name__}: {error}")


@lru_cache(maxsize=1)
def _engine(settings: str, lessons: str | None) -> Engine:
    engine = Engine(**json.loads(settings))
    teach(engine, lessons_in(json.loads(lessons or "{}"), "the profile"))
    return engine
