"""`--ocr ppocr`: the PP-OCR recogniser that ships inside RapidOCR's wheel, without its slow detector."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from classic.core.errors import UnavailableError, require
from classic.core.screen import Pixels
from classic.core.threads import thread_limit
from classic.stages.options import StageOptions
from classic.stages.text.reread import Reading, Rereader

MODEL = "models/PP-OCRv6_rec_small.onnx"


class PpocrReader(Rereader):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        # Found and not imported: RapidOCR's own loader pads every line to 320 px, and may download.
        package = find_spec("rapidocr")
        if not (package and package.origin and (model := Path(package.origin).parent / MODEL).is_file()):
            raise UnavailableError('the reader ppocr needs rapidocr 3.10: install the "ppocr" extra of classic-ax')
        runtime = require("onnxruntime", "the reader ppocr", "ppocr")
        settings = runtime.SessionOptions()
        settings.intra_op_num_threads = thread_limit()
        settings.enable_cpu_mem_arena = False  # every line has another width, so an arena would only grow
        self._session = runtime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])
        self._alphabet = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def transcribe(self, crops: Sequence[Pixels]) -> list[Reading]:
        return [self._line(crop) for crop in crops]

    def _line(self, crop: Pixels) -> Reading:
        signed = np.repeat((crop.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
        odds = self._session.run(None, {self._session.get_inputs()[0].name: signed})[0][0]
        codes = odds.argmax(1)
        said = (codes != 0) & (np.diff(codes, prepend=0) != 0)  # CTC: blanks and repeats drop out
        text = "".join(self._alphabet[code] for code in codes[said])
        return Reading(text, round(float(odds.max(1)[said].mean()), 2) if text else 0)
