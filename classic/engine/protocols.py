"""What a stage must do to be swapped in. All boxes are in pixels of the input image.

One stage object serves every thread that uses its engine.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from classic.core.node import Node
from classic.core.params import Params
from classic.core.scene import Scene


@runtime_checkable
class Detector(Protocol):
    def detect(self, scene: Scene, params: Params) -> Sequence[Node]:
        """A node for each element but plain text; its role is `AXUnknown` unless the detector knows it."""


@runtime_checkable
class Classifier(Protocol):
    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> Sequence[Node]:
        """Every leaf of the tree, plain text included, with its role, state and hit area."""


@runtime_checkable
class Grouper(Protocol):
    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> Sequence[Node]:
        """A flat list of containers; the tree stage nests them by their boxes."""


@runtime_checkable
class Captioner(Protocol):
    def describe(self, scene: Scene, root: Node) -> Node:
        """The same tree with names, descriptions and labels."""
