"""`--words`: a box for each line and word of a text, and for each link in a text area."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from classic.core.direction import other_order
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene, Text, Word
from classic.core.spatial import Grid
from classic.stages.describe.rewrite import rewritten
from classic.stages.layout.emphasis import linked_words
from classic.stages.text.painted import content_of, line_box, rows_of

WORDED = (Role.STATIC_TEXT, Role.TEXT_AREA, Role.TEXT_FIELD)


def with_words(scene: Scene, root: Node) -> Node:
    leaves, owned = Grid(root.leaves()), defaultdict[int, list[Text]](list)

    def owner(word: Word) -> int:
        around = [leaf for leaf in leaves.touching(word.box) if leaf.text and leaf.box.holds_centre(word.box)]
        return id(min(around, key=lambda leaf: leaf.box.area, default=None))

    for text in scene.texts:
        for key, words in groupby((word for word in text.words if word.text), owner):
            owned[key].append(Text.of(list(words), text.pitch))
    changes: dict[int, dict[str, object]] = {}
    for leaf in root.leaves():
        if leaf.role in WORDED and (texts := owned[id(leaf)]):
            added = {"lines": [_line(scene, leaf, row) for row in rows_of(texts)]}
            if leaf.role == Role.TEXT_AREA and (links := _links(scene, leaf, texts)):
                added["links"] = links
            changes[id(leaf)] = {"extra": {**leaf.extra, **added}}
    return rewritten(root, changes)


def _line(scene: Scene, leaf: Node, row: Sequence[Text]) -> dict[str, Any]:
    box = line_box(Box.around(text.box for text in row), scene.text_height).clipped(leaf.box)
    words = [
        {"text": word.text, "bbox": _on(box, word.box).xywh, "confidence": round(word.confidence, 2)}
        for word in other_order([word for text in row for word in text.words], lambda word: word.text)
    ]
    return {"text": content_of(row), "bbox": box.xywh, "words": words}


def _on(line: Box, ink: Box) -> Box:
    return ink._replace(top=line.top, bottom=line.bottom).clipped(line)


def _links(scene: Scene, area: Node, texts: Sequence[Text]) -> list[dict[str, Any]]:
    links = []
    for text in (text for row in rows_of(texts) for text in row):
        linked = linked_words(scene, text)
        runs = (Text.of(list(words)) for is_link, words in groupby(text.words, linked.__contains__) if is_link)
        line = line_box(text.box, scene.text_height).clipped(area.box)
        links += [{"text": run.content, "bbox": _on(line, run.box).xywh} for run in runs]
    return links
