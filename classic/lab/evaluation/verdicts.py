"""Whether captions mean what their references mean, in a language model's opinion."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tqdm import tqdm

from classic.core.errors import SettingsError
from classic.core.quoting import json_text
from classic.lab.evaluation.captions import Caption
from classic.learned.chat import Chat

PROMPT = """\
An icon or picture in an app has these true descriptions: {references}
A captioner said: {said}

Does the caption mean the same as one of the true descriptions? Answer yes or no, and nothing else."""


class LlmJudge:
    def __init__(self, choice: str) -> None:
        kind, _, model = choice.partition(":")
        if kind != "llm":
            raise SettingsError(f'unknown judge "{choice}": expected llm:MODEL')
        self._chat = Chat(model)

    def __call__(self, captions: Sequence[Caption]) -> list[bool]:
        """An app repeats its icons on every screen; each distinct case is asked once."""
        distinct = [caption for caption in dict.fromkeys(captions) if caption.said]
        verdicts = {
            caption: self._ask(caption) for caption in tqdm(distinct, unit="caption", disable=None, leave=False)
        }
        return [verdicts.get(caption, False) for caption in captions]

    def _ask(self, caption: Caption) -> bool:
        reply = self._chat.ask(PROMPT.format(references=json_text(caption.references), said=json_text(caption.said)))
        answer = re.match(r"\W*(yes|no)\b", reply.lower())
        if answer is None:
            raise self._chat.nonsense("yes or no", reply)
        return answer[1] == "yes"
