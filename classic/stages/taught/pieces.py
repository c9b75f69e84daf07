"""The ink by which a control is known again, wherever it has moved and whatever its colours and size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.core.words import words
from classic.stages.layout import probes
from classic.stages.taught.lessons import NOTHING, Margins

SIDE, LEVELS = 12, 16  # a look is this many cells square, each one hexadecimal digit
MAX_LOOK = 48  # points; anything larger may be the user's own picture
MAX_LOOKS = 600  # on one screen; bounds the time
BEFORE = 12, 4  # text heights to the text on its left, and to the one above
DIGEST_BYTES = 4


class Piece:
    """A line of text, or a glyph."""

    def __init__(self, screen: Pieces, box: Box, text: str | None) -> None:
        self.screen, self.box, self.text = screen, box, text

    @cached_property
    def digest(self) -> str | None:
        return digest_of(self.text) if self.text else None

    @cached_property
    def look(self) -> str:
        return look_of(self.screen.scene, self.box)

    @cached_property
    def owner(self) -> Node | None:
        """The engine's element on it."""
        return owner_of(self.screen.elements, self.box)

    @property
    def seen_as(self) -> str:
        return str(self.owner.role) if self.owner else NOTHING

    @property
    def is_content(self) -> bool:
        return self.owner is not None and self.owner.role in INPUTS

    @cached_property
    def after(self) -> str | None:
        scene, box = self.screen.scene, self.box
        across, up = (round(reach * scene.text_height) for reach in BEFORE)
        for area in (box._replace(left=box.left - across, right=box.left), box.above(up)):
            texts = (t for t in self.screen.grid.centred_in(area) if t.text and not t.is_content)
            if nearest := max(texts, key=lambda text: text.box.right + text.box.bottom, default=None):
                return nearest.digest
        return None

    @property
    def at(self) -> tuple[float, float]:
        return edges_of(self.screen.scene, self.box)[:2]


class Pieces:
    def __init__(self, scene: Scene, proposals: Sequence[Node], elements: Sequence[Node]) -> None:
        self.scene, self.elements = scene, Grid(elements)
        self.texts = list(self._texts())
        small = (n.box for n in proposals if n.rule != "bezel" and n.box.longer <= MAX_LOOK * scene.screen.scale)
        signs = (t.box for t in scene.texts if t.box.aspect < 2 and not any(map(str.isalnum, t.content or "")))
        self.glyphs = [Piece(self, box, None) for box in dict.fromkeys((*small, *signs))][:MAX_LOOKS]
        self.grid = Grid([*self.texts, *self.glyphs])

    def _texts(self) -> Iterator[Piece]:
        """A line that the engine shared out, as a menu bar's is, is one piece for each owner."""
        for text in self.scene.texts:
            parts: dict[int, list[int]] = {}
            for index, word in enumerate(text.words):
                parts.setdefault(id(owner_of(self.elements, word.box)) if len(text.words) > 1 else 0, []).append(index)
            for indices in parts.values():
                own = [text.words[index] for index in indices]
                said = " ".join(word.text or "" for word in own)
                if any(map(str.isalnum, said)):
                    yield Piece(self, Box.around(word.box for word in own), said)


def owner_of(nodes: Grid[Node], ink: Box) -> Node | None:
    around = (node for node in nodes.touching(ink) if node.box.holds_centre(ink))
    return min(around, key=lambda node: node.box.area, default=None)


@lru_cache(4096)
def digest_of(text: str) -> str:
    """Of its letters and digits, so that a lost space or colon changes nothing."""
    return blake2b("".join(words(text)).casefold().encode(errors="replace"), digest_size=DIGEST_BYTES).hexdigest()


def letters_digest(text: str) -> str:
    """Without its digits, which could be guessed from a digest one by one."""
    return digest_of("".join(char for char in text if not char.isdigit()))


def member_digest(node: Node) -> str:
    is_titled = node.text and node.role not in INPUTS and node.role != Role.POP_UP_BUTTON
    return digest_of(node.text or "" if is_titled else node.role)


def look_of(scene: Scene, box: Box) -> str:
    """How far each cell is from the ground, against the furthest."""
    box = box.clipped(scene.screen.window)
    if box.shorter <= 0:
        return "0" * SIDE**2
    ink = cv2.resize(probes.ink(scene.screen, box), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return _written(ink, max(int(ink.max()), probes.TINTED))


def shade_of(scene: Scene, box: Box) -> str:
    """Its plain greys, in which a faint or a highlighted control differs from an ordinary one."""
    grey = scene.screen.grey[box.slices]
    return _written(cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA), 255) if grey.size else "0" * SIDE**2


def _written(cells: NDArray[Any], highest: int) -> str:
    levels = np.rint(cells.ravel() * ((LEVELS - 1) / highest)).astype(np.uint8)
    return bytes(levels[::2] * LEVELS + levels[1::2]).hex()


def cells_of(looks: Sequence[str]) -> NDArray[np.float32]:
    pairs = np.frombuffer(bytes.fromhex("".join(looks)), np.uint8).reshape(len(looks), SIDE**2 // 2)
    return np.stack(np.divmod(pairs, LEVELS), axis=-1).reshape(len(looks), SIDE**2).astype(np.float32)


def patterns_of(looks: Sequence[str]) -> NDArray[np.float32]:
    """Whole numbers, so that their products are exact on any machine; those of two like looks make about 2**16."""
    cells = cells_of(looks).reshape(-1, SIDE, SIDE)
    blurred = np.array([cv2.GaussianBlur(one, (3, 3), 0.7) for one in cells]).reshape(len(looks), SIDE**2)
    centred = blurred - 0.8 * blurred.mean(1, keepdims=True)  # a solid shape keeps a little of itself
    return np.asarray(np.rint(256 * centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-6)), np.float32)


def mark_of(box: Box) -> Box:
    """The square at the start of a toggle."""
    return box._replace(right=box.left + box.height) if box.aspect > 3 else box


def margins_from(scene: Scene, piece: Box, area: Box) -> Margins:
    left, top, right, bottom = (round((a - b) / scene.screen.scale, 2) for a, b in zip(area, piece, strict=True))
    return left, top, right, bottom


def with_margins(scene: Scene, box: Box, margins: Margins) -> Box:
    return Box.from_xyxy(*(side + margin * scene.screen.scale for side, margin in zip(box, margins, strict=True)))


def edges_of(scene: Scene, box: Box, window: Box | None = None) -> Margins:
    """Each from the nearer side of the window, which it keeps to when that is resized."""
    window, found = window or scene.screen.window, []
    for index, side in enumerate(box):
        start, end = window[index % 2], window[index % 2 + 2] + 1
        found.append(round((side - start if side - start < end - side else side - end) / scene.screen.scale, 1))
    return found[0], found[1], found[2], found[3]


def box_at(scene: Scene, edges: Margins, window: Box | None = None) -> Box:
    window = window or scene.screen.window
    origins = (window[i % 2] if edge >= 0 else window[i % 2 + 2] + 1 for i, edge in enumerate(edges))
    return Box.from_xyxy(*(origin + edge * scene.screen.scale for origin, edge in zip(origins, edges, strict=True)))
