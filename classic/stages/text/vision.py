"""`--ocr vision`: Apple Vision, through ocrmac."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from classic.core.errors import UnavailableError, require
from classic.core.screen import Pixels
from classic.stages.options import StageOptions
from classic.stages.text.reread import INK_HEIGHT, MARGIN, PAPER, Reading, Rereader

# A request is slow to start, so lines are stacked on sheets. Vision may skip text under 1/32 of an image's height.
ROW = 2 * INK_HEIGHT
PROBE_WIDTH = 4 * ROW
ROWS_PER_SHEET = 12  # so a line is 1/24 of its sheet
# Vision takes only its own spelling of a tag. Where that is not as "de-DE", it is listed here.
REGIONS = {"en": "US", "pt": "BR", "ja": "JP", "ko": "KR", "uk": "UA", "vi": "VT", "ar": "SA", "cs": "CZ"}
REGIONS |= {"da": "DK", "sv": "SE", "ms": "MY"}
CHINESE = "zh", "yue"  # Vision reads these only if they come first


class VisionReader(Rereader):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        self._ocrmac = require("ocrmac.ocrmac", "the reader vision, which runs only on macOS,")
        tags = sorted((language.tag for language in options.languages), key=lambda tag: not tag.startswith(CHINESE))
        self._tags = [tag if "-" in tag else f"{tag}-{REGIONS.get(tag, tag.upper())}" for tag in tags] or None
        if self._tags:
            self._sheet([np.full((ROW, ROW), PAPER, np.uint8)])  # which languages it has depends on the macOS release

    def transcribe(self, crops: Sequence[Pixels]) -> list[Reading]:
        sheets = (crops[start : start + ROWS_PER_SHEET] for start in range(0, len(crops), ROWS_PER_SHEET))
        return [reading for sheet in sheets for reading in self._checked(self._sheet(sheet))]

    def _checked(self, readings: list[Reading]) -> list[Reading]:
        """A request that fails answers as one that finds no text does, so ask for words that are surely there."""
        if not any(reading.text for reading in readings):
            probe = Image.new("L", (PROBE_WIDTH, ROW), PAPER)
            ImageDraw.Draw(probe).text((MARGIN, ROW / 2), "Open 123", 0, ImageFont.load_default(INK_HEIGHT), "lm")
            if not self._sheet([np.asarray(probe)])[0].text:
                raise UnavailableError("the reader vision failed: Apple Vision reads nothing, not even plain print")
        return readings

    def _sheet(self, crops: Sequence[Pixels]) -> list[Reading]:
        sheet = Image.new("L", (max(crop.shape[1] for crop in crops) + 2 * MARGIN, ROW * len(crops)), PAPER)
        for row, crop in enumerate(crops):
            sheet.paste(Image.fromarray(crop), (MARGIN, row * ROW + (ROW - len(crop)) // 2))
        try:
            request = self._ocrmac.OCR(sheet, recognition_level="accurate", language_preference=self._tags)
            found = request.recognize(px=True)  # without px, y runs up from the bottom
        except ValueError as error:
            raise UnavailableError(f"the reader vision cannot read {', '.join(self._tags or ())}: {error}") from error
        rows = defaultdict(list)
        for text, confidence, (_, top, _, bottom) in sorted(found, key=lambda item: item[2][0]):
            rows[int((top + bottom) / 2 // ROW)].append(Reading(text, confidence))
        return [
            Reading(" ".join(part.text for part in rows[row]), min((part.confidence for part in rows[row]), default=0))
            for row in range(len(crops))
        ]
