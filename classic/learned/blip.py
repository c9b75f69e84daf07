"""`--captioner blip`: BLIP describes the buttons and images that have no text."""

from __future__ import annotations

import threading
from collections.abc import Sequence

from PIL import Image

from classic.core.errors import UnavailableError, require
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.learned.weights import faults_of, located, torch_on
from classic.stages.describe import RULES
from classic.stages.describe.rewrite import rewritten
from classic.stages.options import StageOptions, chosen_rules

PUBLISHED = "macpaw-research/blip-icon-captioning"
FILES = ["*.json", "*.txt", "*.safetensors", "pytorch_model.bin"]
MAX_NEW_TOKENS = 25  # as Screen2AX runs it
BATCH = 16  # crops; about 1 GB of activations in BLIP base


class BlipCaptioner:
    def __init__(self, options: StageOptions) -> None:
        model = options.model or PUBLISHED
        self._name, self._device = f"blip:{model}", options.device
        # It takes the place of the shape index alone: labels and headings are as before.
        self._rules = [rule for name, rule in chosen_rules(options, "describe", RULES).items() if name != "icons"]
        self._lock = threading.Lock()  # a fast tokenizer is not reentrant
        library = require("transformers", self._name, "blip")
        self._torch = torch_on(self._device, self._name, "blip")
        path = located("blip", model, FILES)
        folder = path if path.is_dir() else path.parent
        library.logging.disable_progress_bar()
        with faults_of(self._name, "cannot be loaded as a BLIP model"):
            kind = library.AutoConfig.from_pretrained(folder, local_files_only=True).model_type
            if kind != "blip":
                raise UnavailableError(f"{self._name} is a {kind} model, not BLIP")
            self._processor = library.BlipProcessor.from_pretrained(folder, local_files_only=True)
            self._model, report = library.BlipForConditionalGeneration.from_pretrained(
                folder, local_files_only=True, output_loading_info=True
            )
            self._model.to(self._device).eval()
        if report["missing_keys"]:  # transformers would fill them with noise
            raise UnavailableError(f"{self._name} is not a captioning model: it lacks {min(report['missing_keys'])}")

    def describe(self, scene: Scene, root: Node) -> Node:
        wordless = [node for node in root.leaves() if node.role in (Role.BUTTON, Role.IMAGE) and not node.text]
        changes = {}
        for start in range(0, len(wordless), BATCH):
            batch = wordless[start : start + BATCH]
            captions = self._captions([Image.fromarray(scene.screen.rgb[node.box.slices]) for node in batch])
            for node, caption in zip(batch, captions, strict=True):
                changes[id(node)] = {"description": caption or None, "name": node.name or caption or None}
        root = rewritten(root, changes)
        for rule in self._rules:
            root = rule(scene, root)
        return root

    def _captions(self, crops: Sequence[Image.Image]) -> list[str]:
        with self._lock, faults_of(self._name, "failed"), self._torch.inference_mode():
            # Told which axis is which, since a crop may be one or three pixels high.
            inputs = self._processor(images=crops, return_tensors="pt", input_data_format="channels_last")
            tokens = self._model.generate(**inputs.to(self._device), max_new_tokens=MAX_NEW_TOKENS)
            return [text.strip() for text in self._processor.batch_decode(tokens, skip_special_tokens=True)]
