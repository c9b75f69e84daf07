"""The tests that the README and the manual show, run by pytest as a newcomer would."""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bench.agent import agent_on_a_desktop

ROOT = Path(__file__).parents[3]
NEEDED = ("Xvfb", "openbox", "zenity")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {', '.join(NEEDED)}")


def shown_in(page):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    [test] = (block for block in blocks if "def test_" in block)
    return test


def test_they_pass_and_a_failed_one_keeps_a_trace_without_the_secret(tmp_path):
    booking = shown_in("docs/driving.md")
    (tmp_path / "test_contact.py").write_text(shown_in("README.md"))
    (tmp_path / "test_booking.py").write_text(booking)
    (tmp_path / "test_wrong.py").write_text(booking.replace('name="OK").click()', 'name="Book").click(timeout=1)'))
    with agent_on_a_desktop():
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "--tb=short"], cwd=tmp_path, capture_output=True, text=True
        )
    assert "1 failed, 2 passed" in done.stdout, done.stdout
    [trace] = (tmp_path / "test-results").iterdir()
    assert trace.name.startswith("test_wrong") and str(trace) in done.stdout
    text = html.unescape(trace.read_text("utf-8"))
    assert 'nearest: button "OK"' in done.stdout and 'nearest: button "OK"' in text
    assert text.count("data:image/") >= text.count("<iframe") == 5
    assert 'fill("Ada Byron")' in text and "tulip4821" not in text + done.stdout
