"""The engine: settings and stages put together once, then used for any number of screens."""

from __future__ import annotations

import json
import logging
import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from time import perf_counter
from typing import Any

from classic.core.errors import SettingsError
from classic.core.forks import forks_held
from classic.core.frames import WINDOWS, Frame
from classic.core.node import SCHEMA_VERSION, Node
from classic.core.quoting import one_line
from classic.core.screen import Screen
from classic.engine.factories import default_stage, make_stage
from classic.engine.lesson_tables import tables_of
from classic.engine.pipeline import Pipeline, Trace
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.engine.rulesets import load_rule_set
from classic.engine.settings import resolve_params
from classic.stages.describe.words import with_words
from classic.stages.options import StageOptions
from classic.stages.screen import load_screen
from classic.stages.screen.decode import MAX_PIXELS, ImageSource, name_of
from classic.stages.taught.lessons import Lessons
from classic.stages.text.doubts import TOO_SMALL, has_too_small_text
from classic.stages.text.hints import hint_for
from classic.stages.text.languages import AUTO, parse_languages
from classic.stages.text.reader import Reader
from classic.stages.windows.choice import narrowed
from classic.version import VERSION

SCALE_RANGE = (0.5, 8)  # pixels per point
TEXTS_TO_TELL = 6

log = logging.getLogger("classic")


class Engine:
    """Turns screenshots into trees. One engine may serve many threads.

    `rules` is a rule set's name or file. Parameters come from it, then from the profile of `app`,
    then from the profile file `params`, then from `overrides`. Each stage is a name, a
    `module:Class` or an object, and replaces the rule set's choice. `lang` is language tags, for which
    a reader is picked unless `ocr` names one. `words` adds the lines and words of each text.
    `device` is where PyTorch models run. `explain` adds to each node its reasons, and the best claim that lost.
    `window` is "front" or a title, and narrows the tree of a desktop to that window.
    """

    _pipeline: Pipeline
    _lessons: str | None

    def __init__(
        self,
        *,
        rules: str | os.PathLike[str] = "default",
        app: str | None = None,
        params: str | os.PathLike[str] | None = None,
        overrides: Mapping[str, float] | None = None,
        scale: float | None = None,
        ocr: str | Reader | None = None,
        lang: str | Sequence[str] | None = None,
        words: bool = False,
        detector: str | Detector | None = None,
        classifier: str | Classifier | None = None,
        grouper: str | Grouper | None = None,
        captioner: str | Captioner | None = None,
        device: str = "cpu",
        max_pixels: int = MAX_PIXELS,
        explain: bool = False,
        window: str | None = None,
    ) -> None:
        if scale is not None and not SCALE_RANGE[0] <= scale <= SCALE_RANGE[1]:
            raise SettingsError(f"scale must be from {SCALE_RANGE[0]} to {SCALE_RANGE[1]}, not {scale}")
        self._scale, self._max_pixels = scale, max_pixels
        self._rule_set = load_rule_set(rules)
        self.params, _, lessons = resolve_params(self._rule_set, app, params, overrides)
        self._languages = parse_languages(lang or ())
        self._words, self._explains, self._window = words, explain, window
        self._hinted: dict[str, object] = {}  # each hint is given once
        options = StageOptions(self._rule_set, languages=self._languages, device=device, explain=explain)
        chosen: dict[str, object] = {
            "reader": ocr,
            "detector": detector,
            "classifier": classifier,
            "grouper": grouper,
            "captioner": captioner,
        }
        made = {
            kind: default_stage(kind, options) if choice is None else make_stage(kind, choice, options)
            for kind, choice in chosen.items()
        }
        self._stage_names = {kind: name for kind, (_, name) in made.items()}
        finds_windows = self._stage_names["grouper"] == "rules" and WINDOWS in self._rule_set.rules["group"]
        self._untaught = Pipeline(**{kind: stage for kind, (stage, _) in made.items()}, finds_windows=finds_windows)
        teach(self, lessons)

    def infer(self, image: ImageSource) -> Node:
        """The tree of a path, encoded bytes, a PIL image or an RGB array."""
        return trace(self, image).root


def infer(image: ImageSource, **settings: Any) -> Node:
    """The tree of one screenshot; `settings` are those of `Engine`."""
    return (Engine(**settings) if settings else default_engine()).infer(image)


@cache
def default_engine() -> Engine:
    return Engine()


# The functions below serve the rest of the package. They are not methods, so that they stay out of the public API.


def pipeline_of(engine: Engine) -> Pipeline:
    """Without what a profile has taught it."""
    return engine._untaught


def teach(engine: Engine, lessons: Lessons) -> None:
    engine._lessons, engine._pipeline = json.dumps(tables_of(lessons)) if lessons else None, engine._untaught
    if lessons:
        from classic.engine.teaching import taught  # which imports the rules, though other stages may be in use

        engine._pipeline = taught(engine._untaught, lessons)


def lessons_of(engine: Engine) -> str | None:
    """As JSON, for a process that lacks the profile's file."""
    return engine._lessons


def screen_for(engine: Engine, image: ImageSource, name: str | None = None, last: Trace | None = None) -> Screen:
    """The scale of the `last` frame holds, if it had text enough to tell."""
    is_known = last and (engine._scale or len(last.scene.texts) >= TEXTS_TO_TELL)
    return load_screen(
        image, engine._scale, engine._max_pixels, name, last.kept["screen"] if last and is_known else None
    )


def provenance(engine: Engine) -> dict[str, Any]:
    """What a result must say for someone else to get it again."""
    return {
        "version": VERSION,
        "rules": engine._rule_set.name,
        "params": asdict(engine.params),
        "engines": dict(engine._stage_names),
        **({"languages": [language.tag for language in engine._languages]} if engine._languages else {}),
        **({"with_words": True} if engine._words else {}),
        **({"lessons": f"{zlib.crc32(engine._lessons.encode()):08x}"} if engine._lessons else {}),
        **({"window": engine._window} if engine._window else {}),
        **({"explained": True} if engine._explains else {}),
    }


@forks_held()
def trace(
    engine: Engine,
    image: ImageSource,
    name: str | None = None,
    frames: Sequence[Frame] | None = None,
    last: Trace | None = None,
) -> Trace:
    """`last` is this engine's trace of the frame before; what has not changed since is not read again."""
    started = perf_counter()
    screen = screen_for(engine, image, name, last)
    loading = perf_counter() - started
    found = engine._pipeline.run(screen, engine.params, frames=frames, last=last)
    hint = hint_for(found.scene, found.root, tried_every_reader=AUTO in engine._languages)
    if hint and engine._hinted.setdefault(hint, screen_id := object()) is screen_id:  # one thread alone wins
        log.warning(hint)
    about = {"schema_version": SCHEMA_VERSION, **provenance(engine)}
    about["image_size"] = [screen.grey.shape[1], screen.grey.shape[0]]
    if not found.scene.regions.complete:
        about["truncated"] = True
    root = replace(
        with_words(found.scene, found.root) if engine._words else found.root, scale=float(screen.scale), extra=about
    )
    if lack := _lack(found):
        log.warning("%s: %s", one_line(name_of(image, name)), lack)
    root = root if engine._window is None else narrowed(root, engine._window)
    return replace(found, root=root, seconds={"screen": loading, **found.seconds})


def _lack(found: Trace) -> str | None:
    """Most formats have no place to say this."""
    if not found.scene.regions.complete:
        return "the tree is truncated: the screen holds more than the engine looks at; read it in parts"
    if found.root.children:
        return TOO_SMALL if has_too_small_text(found.scene) else None
    if not found.scene.screen.grey.any():
        return "the tree is empty: the image is all black, as a capture of a locked or protected screen is"
    return "the tree is empty: no text or control was found"
