"""What screens draw on and around a line that is no letter: the reader must look past all of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter


def decorate(rng: Random, image: Image.Image, text: str, edges: Sequence[float], baseline: int, size: int) -> None:
    """`edges` are where the characters begin."""
    draw, x_at = ImageDraw.Draw(image), edges.__getitem__
    pen, chance = max(1, round(size / rng.uniform(11, 20))), rng.random()
    starts = [0, *(index + 1 for index, char in enumerate(text) if char == " ")]
    first = rng.choice(starts)
    one_word = first, (text + " ").index(" ", first)
    left, right = map(x_at, rng.choice(((0, len(text)), (0, len(text)), one_word)))
    under = baseline + rng.uniform(0.07, 0.22) * size
    if chance < 0.055 and "_" not in text[:1] + text[-1:]:  # a link
        line = Image.new("L", image.size)
        ImageDraw.Draw(line).line((left, under, right, under), 255, pen)
        if rng.random() < 0.6:  # browsers break it around tails
            tails = image.crop((0, int(under) - pen // 2, image.width, int(under) + pen + 1)).point(
                lambda v: 255 * (v > 90)
            )
            line.paste(0, (0, int(under) - pen // 2), tails.filter(ImageFilter.MaxFilter(2 * pen + 1)))
        image.paste(ImageChops.lighter(image, line))
    elif chance < 0.09 and text[first : first + 1].isalpha():  # a menu letter
        letter = rng.choice([index for index in range(*one_word) if text[index].isalpha()])
        draw.line((x_at(letter), under, x_at(letter + 1) - 1, under), 255, pen)
    elif chance < 0.108 and sum(map(str.isalnum, text)) > 2:  # struck through
        y = baseline - rng.uniform(0.24, 0.38) * size
        draw.line((left, y, right, y), 255, pen)
    elif chance < 0.12:  # a spelling checker's wave or dots
        height, length = rng.uniform(0.04, 0.11) * size, rng.uniform(0.25, 0.6) * size
        wave = [
            (x, under + height + height * math.sin(x * math.tau / length)) for x in range(int(left), int(right) + 2)
        ]
        if rng.random() < 0.7:
            draw.line(wave, rng.randint(120, 230), pen)
        else:
            for x, _ in wave[:: 2 * pen + 1]:
                draw.rectangle((x, int(under), x + pen - 1, int(under) + pen - 1), rng.randint(150, 255))
    elif chance < 0.155:  # a caret, which is higher and deeper than any letter
        x = x_at(rng.choice((len(text), len(text), len(text), 0, rng.randint(0, len(text))))) + rng.uniform(-0.3, 0.8)
        draw.line((x, baseline - rng.uniform(0.88, 1.05) * size, x, baseline + rng.uniform(0.2, 0.32) * size), 255, pen)
    elif chance < 0.175:  # what is left of a field's or a button's frame
        top, bottom = baseline - rng.uniform(1.05, 1.25) * size, baseline + rng.uniform(0.35, 0.55) * size
        left, right = max(edges[0] - rng.uniform(0.15, 0.45) * size, 0), edges[-1] + rng.uniform(0.15, 0.45) * size
        sides = (
            (left, top, left, bottom),
            (right, top, right, bottom),
            (left, top, right, top),
            (left, bottom, right, bottom),
        )
        shade = rng.randint(80, 255)
        for side in rng.sample(sides, rng.randint(1, 4)):
            draw.line(side, shade, pen)
