"""`classic infer FOLDER`, with real processes that are really killed."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from PIL import Image

from classic import Node
from classic.apps.batch.ledger import LEDGER
from classic.apps.cli import run

CLASSIC = [sys.executable, "-m", "classic"]
BATCH = ["infer", "shots", "-o", "out", "--captioner", "troubled:Captioner"]
WIDTHS = range(100, 108)
RAISES, DIES, WAITS = 201, 202, 104  # as in troubled.py


@pytest.fixture(autouse=True)
def shots(screenshot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.setenv("TROUBLE", str(tmp_path))
    Path("seen").touch()

    def add(width, name=None):
        path = Path("shots", name or f"{width}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.open(screenshot).convert("RGB").crop((0, 0, width, 80)).save(path)

    for width in WIDTHS:
        add(width)
    return add


@pytest.fixture
def start():
    """Starts a command in a process group of its own, which ends with the test."""
    started = []

    def start(*command, **options):
        started.append(subprocess.Popen(command, start_new_session=True, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def seen():
    """The process that last looked at each width."""
    return dict(map(int, line.split()) for line in Path("seen").read_text().splitlines())


def written(folder="out"):
    return {str(path.relative_to(folder)): Node.load(path) for path in Path(folder).rglob("[!.]*.json")}


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_folder_is_mirrored_and_no_two_inputs_share_an_output(shots, capsys):
    names = ["a/x.png", "a/x.JPG", "a/x.png.bmp", "a/b/=1+1 </é.png", "a/v1.2.png"]
    for width, name in enumerate(names, 110):
        shots(width, name)
    for stray in (".DS_Store", "._x.png", "notes.txt"):
        Path("shots/a", stray).write_text("no image")
    assert run(["infer", "shots/a", "-o", "out"]) == 0
    assert capsys.readouterr() == ("", "")
    widths = {name: root.box.width for name, root in written().items()}
    assert sorted(widths.values()) == [110, 111, 112, 113, 114]
    assert (widths["x.png.json"], widths["b/=1+1 </é.json"], widths["v1.2.json"]) == (110, 113, 114)


def test_bad_files_are_listed_at_the_end_and_do_not_stop_the_rest(shots, capsys):
    shots(RAISES, "0-raises.png")
    Path("shots/0-empty.png").touch()
    assert run(BATCH) == 3
    assert capsys.readouterr().err.splitlines() == [
        "classic: shots/0-empty.png: the file is empty",
        "classic: shots/0-raises.png: ZeroDivisionError: on purpose",
    ]
    assert len(written()) == len(WIDTHS)


def test_processes_give_the_same_trees_and_outlive_one_that_dies(shots, capfd):
    assert run([*BATCH, "-o", "alone", "--set", "text_gap=3"]) == 0
    shots(DIES, "106-dies.png")
    assert run([*BATCH, "--jobs", "2", "--set", "text_gap=3"]) == 1
    [failure] = capfd.readouterr().err.splitlines()
    assert "shots/106-dies.png: the worker died" in failure
    assert written() == written("alone")


def test_a_killed_run_leaves_no_worker_and_resumes_without_redoing_work(start):
    Path("hold").touch()
    batch = start(*CLASSIC, *BATCH, "--jobs", "2", stderr=subprocess.DEVNULL)
    until(lambda: len(written()) == len(WIDTHS) - 1)
    batch.kill()
    until(lambda: all(map(is_gone, seen().values())))
    Path("hold").unlink()
    Path("seen").write_text("")
    assert run([*BATCH, "--resume"]) == 0
    assert list(seen()) == [WAITS]
    assert len(written()) == len(WIDTHS)


def test_a_kill_in_the_middle_of_a_write_leaves_nothing_after_resuming():
    dying = "import os, classic.cli; os.fsync = lambda _: os._exit(9); classic.cli.main()"
    assert subprocess.run([sys.executable, "-c", dying, *BATCH]).returncode == 9
    assert sorted(path.suffix for path in Path("out").iterdir()) == ["", ".partial"]
    assert run([*BATCH, "--resume"]) == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [LEDGER, *(f"{width}.json" for width in WIDTHS)]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_at_once_and_keeps_what_was_done(jobs, start):
    Path("hold").touch()
    batch = start(*CLASSIC, *BATCH, "--jobs", jobs, stderr=subprocess.PIPE)
    until(lambda: WAITS in seen() and written())
    os.killpg(batch.pid, signal.SIGINT)
    assert batch.communicate(timeout=60)[1].strip() == "classic: interrupted"
    assert batch.returncode == 130
    assert 0 < len(written()) < len(WIDTHS)


def test_resuming_redoes_a_changed_image_and_refuses_changed_settings(capsys):
    assert run(BATCH) == 0
    Path("seen").write_text("")
    os.utime("shots/101.png", (time.time() + 9,) * 2)
    assert run([*BATCH, "--resume"]) == 0
    assert list(seen()) == [101]
    assert run([*BATCH, "--resume", "--set", "text_gap=3"]) == 2
    assert 'made with other "params"' in capsys.readouterr().err


def test_trees_beside_the_images_are_replaced_only_if_they_are_ours(screenshot, capsys):
    assert run(["infer", "shots", "-o", "shots"]) == run(["infer", "shots", "-o", "shots"]) == 0
    truth = screenshot.with_suffix(".json").read_text()
    Path("shots/105.json").write_text(truth)
    assert run(["infer", "shots", "-o", "shots"]) == 2
    assert "105.json lies beside a screenshot" in capsys.readouterr().err
    assert Path("shots/105.json").read_text() == truth


@pytest.mark.parametrize(
    "again", [["shots", "-o", "shots"], ["shots/105.png", "-o", "shots/"], ["shots/105.png", "-o", "shots/105.json"]]
)
@pytest.mark.parametrize(
    "edit", [lambda text: text.replace('"name": null', '"name": "Mine"', 1), lambda text: text[:-9]]
)
def test_an_inferred_tree_that_was_edited_is_never_replaced(again, edit):
    for width in set(WIDTHS) - {105}:
        Path(f"shots/{width}.png").unlink()
    assert run(["infer", *again]) == run(["infer", *again, "--set", "text_gap=3"]) == 0
    tree = Path("shots/105.json")
    tree.write_text(edited := edit(json.dumps(json.loads(tree.read_text()))))
    assert run(["infer", *again]) == 2
    assert tree.read_text() == edited


@pytest.mark.parametrize(
    "other", [["--set", "text_gap=3"], ["--interactive"], ["--format", "aria-plain"], ["--scale", "2"]]
)
def test_resuming_refuses_other_settings_in_any_format(other, capsys):
    assert run([*BATCH, "--format", "aria"]) == run([*BATCH, "--format", "aria", "--resume"]) == 0
    assert run([*BATCH, "--format", "aria", "--resume", *other]) == 2
    assert "was made with other" in capsys.readouterr().err


@pytest.mark.parametrize(("form", "redone"), [("aria", len(WIDTHS)), ("json", 0)])
def test_without_a_ledger_only_outputs_that_name_their_settings_are_kept(form, redone):
    assert run([*BATCH, "--format", form]) == 0
    Path("out", LEDGER).write_text('{"version": 1, "fi')
    Path("seen").write_text("")
    assert run([*BATCH, "--format", form, "--resume"]) == 0
    assert len(seen()) == redone


def test_a_cluster_outlives_a_killed_worker_and_a_lost_scheduler_gets_one_line(start):
    assert run([*BATCH, "-o", "alone"]) == 0
    Path("seen").write_text("")
    Path("hold").touch()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, quiet = f"tcp://127.0.0.1:{port}", {"stderr": subprocess.DEVNULL}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = start(sys.executable, "-m", "distributed.cli.dask_scheduler", "--port", str(port), *local, **quiet)
    worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads", "1", "--no-nanny", *local]
    workers = {process.pid: process for process in (start(*worker, **quiet), start(*worker, **quiet))}
    batch = start(*CLASSIC, *BATCH, "--scheduler", address, stderr=subprocess.PIPE)

    until(lambda: WAITS in seen())
    killed = workers.pop(seen()[WAITS])
    killed.kill()
    killed.wait()
    Path("hold").unlink()
    assert (batch.communicate(timeout=120)[1], batch.returncode) == ("", 0)
    assert seen()[WAITS] in workers
    assert written() == written("alone")

    Path("seen").write_text("")
    Path("hold").touch()
    batch = start(*CLASSIC, *BATCH, "--scheduler", address, stderr=subprocess.PIPE)
    until(lambda: WAITS in seen())
    scheduler.kill()
    message = batch.communicate(timeout=120)[1]
    assert message.count("\n") == 1, message
    assert (batch.returncode, f"lost the Dask scheduler at {address}" in message) == (5, True)
