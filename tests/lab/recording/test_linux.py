"""Recording for real: GTK dialogs on an X server and buses of the test's own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from classic import Node
from classic.engine.profiles import user_samples_folder
from tests.lab.evaluation.builders import classic, evaluated

NEEDED = ("Xvfb", "dbus-daemon", "zenity")
AVAILABLE = all(map(shutil.which, NEEDED)) and Path("/usr/share/dbus-1/services/org.a11y.Bus.service").exists()
needs_desktop = pytest.mark.skipif(not AVAILABLE, reason=f"needs {', '.join(NEEDED)} and at-spi2-core")
FORM = "--forms", "--text=Sign in", "--add-entry=Name", "--add-password=Password", "--ok-label=Enter"
LIST = "--list", "--text=Pick one", "--column=Fruit", "--column=Colour", "Apple", "Green", "Plum", "Blue"
PATIENCE = 90  # seconds, for a busy machine


@contextmanager
def running(*command, **environment):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=os.environ | environment
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def desktop(monkeypatch, tmp_path_factory):
    for name in ("AT_SPI_BUS_ADDRESS", "NO_AT_BRIDGE", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path_factory.mktemp("run")))
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1200x900x24", "-nolisten", "tcp", "-noreset") as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        with running("dbus-daemon", "--session", "--nofork", "--print-address") as bus:
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
            yield


def record_one(capture):
    """The app takes a moment to appear on the bus."""
    deadline = time.monotonic() + PATIENCE
    while True:
        status, out, err = classic(capture, "record", "--app", "Zenity", "--count", 1, "--seconds", PATIENCE)
        if status == 0:
            return Path(out.strip())
        assert "it must be running" in err
        assert time.monotonic() < deadline
        time.sleep(0.2)


@needs_desktop
def test_from_record_through_tune_to_infer(desktop, capsys):
    with running("zenity", *FORM):
        shutil.rmtree(record_one(capsys).parent)  # its focus ring may still have been fading in
        form = record_one(capsys)
        status, out, err = classic(capsys, "record", "--app", "zenity", "--seconds", 1)
        assert (status, out, "this screen is saved" in err) == (0, "", True)
        assert 'did you mean "zenity"' in classic(capsys, "record", "--app", "zenit")[2]
    with running("zenity", *LIST, GDK_SCALE="2"):
        table = record_one(capsys)

    assert form.parent == table.parent == user_samples_folder("zenity")
    leaves = Node.load(form.with_suffix(".json")).leaves()
    assert [leaf.role for leaf in leaves].count("AXTextField") == 2
    assert {("AXButton", "Enter"), ("AXStaticText", "Sign in")} <= {(leaf.role, leaf.name) for leaf in leaves}
    rows = Node.load(table.with_suffix(".json")).search(role="AXRow")
    assert [[cell.text for cell in row.children] for row in rows] == [["Apple", "Green"], ["Plum", "Blue"]]
    for image in (form, table):  # the boxes lie on what the engine sees, at both scales
        assert evaluated(capsys, image)["all"]["click"] > 70

    status, out, _ = classic(capsys, "tune", "--app", "ZENITY", "--trials", 6)
    assert (status, "Left out of the search: screen-00" in out) == (0, True)
    profile = json.loads(classic(capsys, "params", "--app", "zenity", "--json")[1])["params"]
    inferred = json.loads(classic(capsys, "infer", form, "--app", "Zenity")[1])["params"]
    assert inferred == {name: entry["value"] for name, entry in profile.items()}
    assert profile["row_edge"]["source"].endswith("ZENITY.toml")


def test_without_a_desktop_it_says_what_is_missing(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.delenv("DISPLAY", raising=False)
    status, _, err = classic(capsys, "record", "--app", "x")
    assert (status, "DISPLAY is not set" in err) == (5, True)
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    status, _, err = classic(capsys, "record", "--app", "x")
    assert (status, "at-spi2-core" in err) == (5, True)
