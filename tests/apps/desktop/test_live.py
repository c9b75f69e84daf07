"""Real apps under a real window manager."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bench.agent import agent_on_a_desktop
from bench.tasks import outcome_of
from classic.apps.cli import run

NEEDED = ("Xvfb", "openbox", "xdotool", "zenity")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {', '.join(NEEDED)}")
ASK = "zenity", "--question", "--title=Draft", "--text=Throw it away?", "--ok-label=Discard", "--cancel-label=Keep"


@pytest.mark.parametrize("name", ["choose_from_a_pop_up", "answer_the_front_one_of_two"])
def test_a_task_is_done(name):
    assert outcome_of(name) == "done"


def test_wait_and_watch_see_a_dialog_come_and_go(capsys):
    command = [sys.executable, "-m", "classic", "watch", "--screen"]
    with agent_on_a_desktop() as agent:
        assert run(["wait", "the Keep button", "--screen", "--timeout", "0"]) == 1
        app = agent.start(*ASK)
        assert run(["wait", "the Keep button", "--screen", "--timeout", "60", "--window", "Draft", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)[0]["name"] == "Keep"
        assert run(["wait", "the Keep button", "--screen", "--timeout", "0.3", "--gone"]) == 1
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watch:
            try:
                assert any("watching" in line for line in watch.stderr)
                app.terminate()
                change = next(line for line in map(json.loads, watch.stdout) if line["change"] == "removed")
            finally:
                watch.terminate()
        assert (change["before"]["role"], change["before"]["name"], change["after"]) == ("AXWindow", "Draft", None)
        assert run(["wait", "the Keep button", "--screen", "--gone"]) == 0


def test_the_example_script_answers_a_dialog():
    script = Path(__file__).parents[3] / "examples" / "answer_a_dialog.sh"
    with agent_on_a_desktop() as agent:
        app = agent.start(*ASK)
        subprocess.run(["bash", "-c", f'PATH={Path(sys.executable).parent}:$PATH; . "{script}"'], check=True)
        assert app.wait(30) == 0
