import shutil
import subprocess
import sys

import pytest

from bench.apps import BLIND
from classic import Box
from tools.corpus.__main__ import record
from tools.corpus.manifest import apps
from tools.corpus.packages import unpack
from tools.corpus.probed import tree_of
from tools.corpus.sandbox import sandboxed


def test_the_manifest_has_every_toolkit_and_no_blind_app():
    names = [app.name.casefold() for app in apps()]
    assert len(set(names)) == len(names) >= 150
    assert set(names).isdisjoint(map(str.casefold, BLIND))
    assert {app.toolkit for app in apps()} == {"gtk", "qt", "tk", "swing", "fltk", "wine", "web"}


def test_a_probes_lines_become_what_shows():
    widgets = [
        (0, "AXWindow", 100, 100, 300, 200, "", "", 1),
        (1, "AXGroup", 100, 100, 300, 100, "", "", 1),
        (2, "AXCheckBox", 110, 110, 80, 20, "Wrap", 1, 0),
        (2, "AXButton", 110, 250, 80, 20, "Scrolled away", "", 1),
        (1, "AXButton", 300, 110, 80, 20, "Covered", "", 1),
        (1, "ignore", 100, 200, 300, 100, "", "", 1),
        (0, "AXMenu", 290, 105, 100, 40, "", "", 1),
        (1, "AXMenuItem", 290, 105, 100, 20, "Quit", "", 1),
    ]
    root = tree_of(["\t".join(map(str, widget)) for widget in widgets], Box(100, 100, 400, 300), [])
    assert [(leaf.name, leaf.box.xywh, leaf.value, leaf.enabled) for leaf in root.leaves()] == [
        ("Wrap", [10, 10, 80, 20], 1, False),
        ("Quit", [190, 5, 100, 20], None, None),
    ]
    assert root.extra["ignore"] == [[0, 100, 300, 100]]


def test_an_app_that_was_not_fetched_is_left_for_the_next_run(tmp_path):
    assert record(tmp_path, apps()[0], tmp_path / "App") == "not fetched"
    assert not (tmp_path / "App").exists()


def test_an_app_has_no_network_and_writes_only_to_its_folder(tmp_path):
    cache, folder = tmp_path / "cache", tmp_path / "out"
    folder.mkdir()
    unpack(cache)
    if not shutil.which("bwrap") or subprocess.run(sandboxed(cache, folder, ["true"])).returncode:
        pytest.skip("needs bubblewrap and user namespaces")
    code = f"""
import os, pathlib, socket
pathlib.Path({str(folder)!r}, "made").touch()
print([name for _, name in socket.if_nameindex()], os.listdir(os.environ["HOME"]), os.access({str(cache)!r}, os.W_OK))
"""
    said = subprocess.run(sandboxed(cache, folder, [sys.executable, "-c", code]), capture_output=True, text=True)
    assert (said.stdout, (folder / "made").exists()) == ("['lo'] [] False\n", True), said.stderr
