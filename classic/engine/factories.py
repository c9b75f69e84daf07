"""Turn a stage's name into the stage. Nothing is imported until it is named."""

from __future__ import annotations

import sys
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from classic.core.documents import unknown
from classic.core.errors import SettingsError, UnavailableError
from classic.core.plugins import blaming, load_named
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.stages.options import StageOptions
from classic.stages.text.languages import AUTO, unreadable
from classic.stages.text.reader import Reader

PROTOCOLS: dict[str, type] = {
    "reader": Reader,
    "detector": Detector,
    "classifier": Classifier,
    "grouper": Grouper,
    "captioner": Captioner,
}

# Each entry names a callable that takes a `StageOptions`.
FACTORIES: dict[str, dict[str, str]] = {
    "reader": {
        "builtin": "classic.stages.text.builtin:BuiltinReader",
        "vision": "classic.stages.text.vision:VisionReader",
        "ppocr": "classic.stages.text.ppocr:PpocrReader",
        "tesseract": "classic.stages.text.tesseract:TesseractReader",
        "none": "classic.stages.text.unread:NoReader",
    },
    "detector": {
        "regions": "classic.stages.detect.proposals:RegionDetector",
        "mser": "classic.stages.detect.paper:MserDetector",
        "yolo": "classic.learned.yolo:YoloDetector",
    },
    "classifier": {
        "rules": "classic.stages.classify:RuleClassifier",
        "paper": "classic.stages.classify.paper:PaperClassifier",
        "net": "classic.learned.net:NetClassifier",
        "yolo": "classic.learned.yolo:YoloClassifier",
        "llm": "classic.learned.roles:LlmClassifier",
    },
    "grouper": {
        "rules": "classic.stages.group:RuleGrouper",
        "yolo": "classic.learned.yolo:YoloGrouper",
    },
    "captioner": {
        "rules": "classic.stages.describe:RuleCaptioner",
        "blip": "classic.learned.blip:BlipCaptioner",
    },
}
TAKE_MODELS = frozenset({"yolo", "llm", "blip"})
# The order in which readers are tried for a language: the fastest that is accurate in it first.
READERS_BY_PREFERENCE = ("builtin", *(("vision",) if sys.platform == "darwin" else ()), "ppocr", "tesseract")


def make_stage(kind: str, choice: object, options: StageOptions) -> tuple[Any, str]:
    """The stage, and the name that results give it. `choice` is a name, `module:Class` or the stage itself."""
    if not isinstance(choice, str):
        return _checked(kind, choice), f"{type(choice).__module__}:{type(choice).__qualname__}"
    name, _, model = choice.partition(":")
    if name not in FACTORIES[kind]:
        if not model or name in TAKE_MODELS:
            raise SettingsError(unknown(kind, name, FACTORIES[kind]))
        return _checked(kind, _own_stage(kind, choice)), choice
    if model and name not in TAKE_MODELS:
        raise SettingsError(f'the {kind} "{name}" takes no model, and was given "{model}"')
    if kind == "reader" and (lacking := unreadable(name, options.languages)):
        raise SettingsError(
            f"the reader {name} cannot read {', '.join(lacking)}: leave out --ocr, and --lang picks one"
        )
    return resolve_name(FACTORIES[kind][name])(replace(options, model=model or None)), choice


def default_stage(kind: str, options: StageOptions) -> tuple[Any, str]:
    """The rule set's choice; but where its reader cannot read the languages, the first installed one that can."""
    choice = options.rule_set.stages[kind]
    if ":" not in choice and choice not in FACTORIES[kind]:
        raise SettingsError(f"{options.rule_set.path}: {unknown(kind, choice, FACTORIES[kind])}")
    if kind != "reader" or not options.languages or choice not in READERS_BY_PREFERENCE:
        return make_stage(kind, choice, options)
    if AUTO in options.languages:
        return resolve_name("classic.stages.text.auto:AutoReader")(options), AUTO.tag
    faults = []
    for name in dict.fromkeys((choice, *READERS_BY_PREFERENCE)):
        if not unreadable(name, options.languages):
            try:
                return make_stage(kind, name, options)
            except UnavailableError as error:
                faults.append(str(error))
    tags = ", ".join(language.tag for language in options.languages)
    raise UnavailableError(f"no installed reader can read {tags}: {'; or '.join(faults)}")


def _own_stage(kind: str, choice: str) -> object:
    with blaming(f'the {kind} "{choice}" cannot be loaded as module:Class'):
        return load_named(choice)()


def _checked(kind: str, stage: object) -> object:
    if not isinstance(stage, PROTOCOLS[kind]):
        method = next(name for name in vars(PROTOCOLS[kind]) if not name.startswith("_"))
        raise SettingsError(f"{type(stage).__qualname__} cannot be the {kind}: it has no method {method}()")
    return stage
