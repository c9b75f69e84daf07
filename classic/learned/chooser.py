"""The Screen2AX paper's agent test: a language model gets the tree and a command, and answers with an id."""

from __future__ import annotations

import json
import re
from typing import Any

from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.learned.chat import Chat

NO_ELEMENT = 0  # ids start at 1
PROMPT = """\
This is the accessibility tree of a screen, as JSON. Each bbox is [x, y, width, height].

{tree}

Which one element should be clicked to carry out this command?

{command}

Answer with that element's id and nothing else, or with {none} if no element fits."""


class LlmChooser:
    """`choice` is `llm:MODEL`. With `flat`, the model sees the leaves alone."""

    def __init__(self, choice: str, flat: bool = False) -> None:
        kind, _, model = choice.partition(":")
        if kind != "llm":
            raise SettingsError(f'unknown chooser "{choice}": expected llm:MODEL')
        self._chat, self._flat = Chat(model), flat

    def __call__(self, root: Node, command: str) -> Node | None:
        # Numbered here, since the ids of a stored tree may be missing or repeated.
        nodes = root.leaves() if self._flat else list(root.walk())
        ids = {id(node): number for number, node in enumerate(nodes, 1)}
        tree = [_shown(node, ids) for node in nodes] if self._flat else _shown(root, ids)
        shown = json.dumps(tree, ensure_ascii=False, separators=(",", ":"))
        reply = self._chat.ask(PROMPT.format(tree=shown, command=command, none=NO_ELEMENT))
        numbers = {int(number) for number in re.findall(r"-?\d{1,9}", reply)}
        if len(numbers) != 1 or not NO_ELEMENT <= (chosen := numbers.pop()) <= len(nodes):
            raise self._chat.nonsense("the id of one element", reply)
        return None if chosen == NO_ELEMENT else nodes[chosen - 1]


def _shown(node: Node, ids: dict[int, int]) -> dict[str, Any]:
    """Without nulls and repeats, which would be most of the tokens."""
    said = {"description": node.description, "value": node.value}
    fields = {"id": ids[id(node)], "role": node.role, "name": node.name, "bbox": node.box.xywh}
    fields |= {key: value for key, value in said.items() if value != node.name}
    fields["children"] = [_shown(child, ids) for child in node.children] or None
    return {key: value for key, value in fields.items() if value is not None}
