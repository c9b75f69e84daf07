"""The browsers that pages are tested in. Playwright drives a stock Firefox over WebDriver BiDi."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import sync_playwright

from tools.browser import QUIET, chromium_path

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
BROWSERS = [
    pytest.param(name, marks=pytest.mark.skipif(not path, reason=f"needs {name} on PATH"))
    for name, path in (("chromium", chromium_path()), ("firefox", FIREFOX))
]
PATIENCE = 30  # seconds


class Browser:
    def __init__(self, playwright, name, downloads):
        self.is_firefox, self._downloads = name == "firefox", downloads
        if self.is_firefox:
            self._own = playwright.firefox.launch(
                channel="moz-firefox", executable_path=FIREFOX, downloads_path=downloads
            )
        else:
            self._own = playwright.chromium.launch(executable_path=chromium_path(), args=[*QUIET, "--no-first-run"])

    def new_page(self):
        page = self._own.new_context().new_page()
        page.download = lambda control: self._from_folder(control) if self.is_firefox else _from_event(control)
        return page

    def _from_folder(self, control):
        """Firefox tells of no download that a link starts."""
        control.click()
        deadline = time.monotonic() + PATIENCE
        while len(files := list(self._downloads.iterdir())) != 1 or not _is_whole(files[0]):
            assert time.monotonic() < deadline, files
            time.sleep(0.02)
        content = files[0].read_bytes()
        files[0].unlink()
        return files[0].name, content


def _is_whole(file):
    return file.suffix != ".part" and file.stat().st_size > 0


def _from_event(control):
    with control.page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


@contextmanager
def launched(name):
    """Its pages have `download(control)`, which gives the name and the bytes of the file that a click saves."""
    with TemporaryDirectory() as downloads, sync_playwright() as playwright:
        yield Browser(playwright, name, Path(downloads))
