"""`--classifier llm:MODEL`: a vision model names the role of each numbered box."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from classic.core.node import Node
from classic.core.overlay import marked, png_bytes
from classic.core.params import Params
from classic.core.roles import LEAVES
from classic.core.scene import Scene
from classic.core.screen import Screen
from classic.learned.chat import Chat
from classic.learned.classes import element_role, is_known
from classic.stages.options import StageOptions
from classic.stages.text.painted import with_text

MARKS_PER_PICTURE = 60  # more numbers hide each other, and models start to skip some
CONFIDENCE = 0.5  # an endpoint gives none
PROMPT = """\
The screenshot has numbered boxes: {numbers}. Give the macOS accessibility role of what is in each box.
The roles are {roles}; answer "none" for a box that holds no element.
Answer with one JSON object and nothing else, such as {{"1": "AXButton", "2": "none"}}."""


class LlmClassifier:
    def __init__(self, options: StageOptions) -> None:
        self._chat = Chat(options.model)

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        batches = (proposals[at : at + MARKS_PER_PICTURE] for at in range(0, len(proposals), MARKS_PER_PICTURE))
        return with_text(scene, [node for batch in batches for node in self._elements(scene.screen, batch)])

    def _elements(self, screen: Screen, proposals: Sequence[Node]) -> Iterator[Node]:
        numbered = dict(enumerate(proposals, 1))
        prompt = PROMPT.format(numbers=f"1 to {len(numbered)}", roles=", ".join(sorted(LEAVES)))
        reply = self._chat.ask(prompt, png_bytes(marked(screen, numbered)))
        try:
            answers = json.loads(reply[reply.find("{") : reply.rfind("}") + 1])  # models like to fence their JSON
        except (ValueError, RecursionError):
            raise self._chat.nonsense("a JSON object of roles", reply) from None
        for number, node in numbered.items():
            answer = answers.get(str(number))
            if not isinstance(answer, str) or not is_known(answer):
                raise self._chat.nonsense(f"a known role for box {number}", reply if answer is None else str(answer))
            if role := element_role(answer):
                yield replace(node, role=role, confidence=CONFIDENCE, rule="llm")
