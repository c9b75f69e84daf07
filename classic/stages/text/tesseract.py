"""`--ocr tesseract`: Tesseract, a line at a time."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from pathlib import Path

from classic.core.errors import UnavailableError, require
from classic.core.screen import Pixels
from classic.stages.options import StageOptions
from classic.stages.text.languages import LANGUAGES, Language
from classic.stages.text.reread import MARGIN, Reading, Rereader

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
            try:
                self._threads.api = self._library.PyTessBaseAPI(str(self._folder), self._languages)
            except RuntimeError as error:
                raise UnavailableError(f"tesseract cannot load {self._languages} from {self._folder}") from error
        return [self._line(crop) for crop in crops]

    def _line(self, crop: Pixels) -> Reading:
        """Its own line finder gives up on Arabic with many dots. Without it, a wide margin is read as signs."""
        api, modes = self._threads.api, self._library.PSM
        for mode, picture in ((modes.SINGLE_LINE, crop), (modes.RAW_LINE, crop[:, MARGIN - 1 : 1 - MARGIN])):
            height, width = picture.shape
            api.SetPageSegMode(mode)
            api.SetImageBytes(picture.tobytes(), width, height, 1, width)
            if (text := api.GetUTF8Text()).strip():
                break
        return Reading(text, api.MeanTextConf() / 100)


def _folders() -> list[Path]:
    named = os.environ.get("TESSDATA_PREFIX")
    return [Path(named)] if named else [path for pattern in DATA_FOLDERS for path in sorted(Path("/").glob(pattern))]


def installed_languages() -> list[Language]:
    codes = max(({path.stem for path in folder.glob("*.traineddata")} for folder in _folders()), key=len, default=set())
    return [language for language in LANGUAGES.values() if language.tesseract in codes]


def _data_folder(codes: Sequence[str]) -> Path:
    folders = _folders()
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
