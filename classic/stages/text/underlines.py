"""An underline is broken around tails, and the stretch between two of them looks like an underscore."""

from __future__ import annotations

import re

from classic.core.screen import Pixels
from classic.stages.text.crops import ink_in
from classic.stages.text.spelling import Letter

_BESIDE_A_TAIL = re.compile(r"(?<!\S)[A-Za-z]+(?:(?<=[gjpqy])_|_(?=[gjpqy]))[A-Za-z]+[.,:]?(?!\S)")
REACH = 3  # line heights to each side
DEPTH = 0.3  # of a line's height, from its foot
UNDERLINED = 0.6  # of that stretch; no name has so many underscores
INK = 0.3  # of the line's contrast


def without_underlines(letters: list[Letter], crop: Pixels, left: int) -> list[Letter]:
    """`crop` is the line's picture, which begins at `left`. An address or a path keeps its underscores."""
    shapes = "".join(letter.shape for letter in letters)
    for word in _BESIDE_A_TAIL.finditer(shapes) if "_" in shapes else ():
        index = shapes.index("_", word.start())
        x, reach = round(letters[index].x - left), REACH * len(crop)
        foot = ink_in(crop, INK)[-max(round(DEPTH * len(crop)), 1) :, max(x - reach, 0) : x + reach]
        if foot.mean(1).max() > UNDERLINED:
            letters[index] = letters[index]._replace(shape=" ")
    return letters
