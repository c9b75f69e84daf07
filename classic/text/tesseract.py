"""`--ocr tesseract`: Tesseract, a line at a time."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from pathlib import Path

from classic.decode import Pixels
from classic.errors import UnavailableError, require
from classic.stages import StageOptions
from classic.text.reread import Reading, Rereader

# tesserocr's wheel holds the library but not the language data, and does not know where systems keep it.
DATA_FOLDERS = (
    "usr/share/tesseract-ocr/*/tessdata",
    "usr/share/tesseract/tessdata",
    "usr/share/tessdata",
    "usr/local/share/tessdata",
    "opt/homebrew/share/tessdata",
)


class TesseractReader(Rereader):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow a short line down
        self._library = require("tesserocr", "the reader tesseract", "tesseract")
        # Screens in any language show file names and shortcuts in English.
        codes = list(dict.fromkeys([*(language.tesseract for language in options.languages), "eng"]))
        self._folder, self._languages = _data_folder(codes), "+".join(codes)
        self._threads = threading.local()  # an API object holds its image
        self.transcribe([])

    def transcribe(self, crops: Sequence[Pixels]) -> list[Reading]:
        if not hasattr(self._threads, "api"):
            mode = self._library.PSM.SINGLE_LINE
            try:
                self._threads.api = self._library.PyTessBaseAPI(str(self._folder), self._languages, mode)
            except RuntimeError as error:
                raise UnavailableError(f"tesseract cannot load {self._languages} from {self._folder}") from error
        api, readings = self._threads.api, []
        for crop in crops:
            height, width = crop.shape
            api.SetImageBytes(crop.tobytes(), width, height, 1, width)
            readings.append(Reading(api.GetUTF8Text(), api.MeanTextConf() / 100))
        return readings


def _data_folder(codes: Sequence[str]) -> Path:
    named = os.environ.get("TESSDATA_PREFIX")
    folders = [Path(named)] if named else [path for pattern in DATA_FOLDERS for path in sorted(Path("/").glob(pattern))]
    lacking = {folder: [code for code in codes if not (folder / f"{code}.traineddata").is_file()] for folder in folders}
    for folder, missing in lacking.items():
        if not missing:
            return folder
    missing = min(lacking.values(), key=len, default=list(codes))
    packages = " ".join(f"tesseract-ocr-{code.replace('_', '-')}" for code in missing)
    raise UnavailableError(
        f"the reader tesseract has no data for {', '.join(missing)}: install {packages} (Debian) "
        "or tesseract-lang (Homebrew), or set TESSDATA_PREFIX to the folder that holds it"
    )
