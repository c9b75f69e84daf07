"""Twenty tasks in real apps, each judged by the app's own state: `python -m bench.tasks [NAME ...]`.

It needs Xvfb, openbox and xdotool; and zenity and Mousepad (GTK), FeatherPad (Qt) and IDLE (Tk).
A task is `done`; `lost`, where the agent saw no way on and stopped; or `wrong`, where it went on to a wrong state.
"""

from __future__ import annotations

import argparse
import logging
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from bench.agent import PATIENCE, Agent, Lost, agent_on_a_desktop
from classic.apps.watch.waiting import turns
from classic.capture import capture
from classic.core.overlay import save_picture
from classic.formats import render

FRUITS = "Apple Banana Cherry Damson Elder Fig Grape Hazel Kiwi Lemon Lime Mango Melon Olive Peach Pear Plum Quince"
TASKS: dict[str, Callable[[Agent], bool]] = {}


def task(steps: Callable[[Agent], bool]) -> Callable[[Agent], bool]:
    TASKS[steps.__name__] = steps
    return steps


def answer(app: subprocess.Popen[str]) -> tuple[int, str] | None:
    try:
        return app.wait(PATIENCE), app.stdout.read().strip()
    except subprocess.TimeoutExpired:
        return None


def comes_to_hold(path: Path, text: str) -> bool:
    return any(path.exists() and text in path.read_text("utf-8") for _ in turns(PATIENCE))


def note(agent: Agent, name: str = "notes.txt") -> Path:
    (agent.home / name).write_text("milk and honey\n", "utf-8")
    return agent.home / name


@task
def fill_a_form(agent: Agent) -> bool:
    app = agent.start("zenity", "--forms", "--add-entry=City", "--add-entry=Street", "--add-password=Code word")
    for label, text in (("Street", "Quay"), ("Code word", "otter"), ("City", "Lisbon")):
        agent.click(f"the {label} field")
        agent.type(text)
    is_typed = agent.wait("the City field").value == "Lisbon"
    agent.click("OK")
    return is_typed and answer(app) == (0, "Lisbon|Quay|otter")


@task
def tick_and_verify(agent: Agent) -> bool:
    terms = note(agent)
    app = agent.start("zenity", "--text-info", f"--filename={terms}", "--checkbox=I accept the terms")
    before = agent.wait("I accept the terms").value
    agent.click("I accept the terms")
    after = agent.wait("I accept the terms").value
    agent.click("OK")
    return (before, after) == (0, 1) and answer(app) == (0, "")


@task
def pick_a_row(agent: Agent) -> bool:
    app = agent.start("zenity", "--list", "--height=320", "--column=Fruit", *FRUITS.split()[:5])
    agent.click("Cherry")
    agent.click("OK")
    return answer(app) == (0, "Cherry")


@task
def scroll_to_a_row(agent: Agent) -> bool:
    app = agent.start("zenity", "--list", "--height=300", "--column=Fruit", *FRUITS.split())
    agent.scroll_to("Plum", over="Banana")
    agent.click("Plum")
    agent.click("OK")
    return answer(app) == (0, "Plum")


@task
def tick_two_rows(agent: Agent) -> bool:
    rows = (cell for fruit in FRUITS.split()[:4] for cell in ("FALSE", fruit))
    app = agent.start("zenity", "--list", "--checklist", "--height=320", "--column=Buy", "--column=Fruit", *rows)
    for fruit in ("Banana", "Damson"):
        agent.click(f"the checkbox for {fruit}")
    agent.click("OK")
    return answer(app) == (0, "Banana|Damson")


@task
def choose_from_a_pop_up(agent: Agent) -> bool:
    app = agent.start("zenity", "--forms", "--add-combo=Size", "--combo-values=Small|Medium|Large", "--add-entry=Name")
    agent.click("the Size dropdown")
    agent.click("Medium")
    agent.click("OK")
    return answer(app) == (0, "Medium|")


@task
def wait_for_a_dialog(agent: Agent) -> bool:
    ask = "sleep 2; exec zenity --question --text='Keep the draft?' --ok-label=Keep --cancel-label=Discard"
    app = agent.start("sh", "-c", ask)
    agent.click("the Discard button")
    agent.wait("the Discard button", gone=True)
    return answer(app) == (1, "")


@task
def confirm_an_absence(agent: Agent) -> bool:
    app = agent.start("zenity", "--question", "--text=Store the file?", "--ok-label=Save", "--cancel-label=Later")
    agent.wait("the Save button")
    is_absent = not any(map(agent.sees, ("Save As", "the Delete button", "Cancel", "the slider")))
    agent.click("Save")
    return is_absent and answer(app) == (0, "")


@task
def answer_the_front_one_of_two(agent: Agent) -> bool:
    back = agent.start("zenity", "--info", "--title=Backup", "--width=700", "--height=400", "--text=Copied")
    agent.wait("Copied")
    front = agent.start("zenity", "--info", "--title=Printer", "--text=Out of paper")
    agent.wait("Out of paper")
    agent.click("OK")
    return answer(front) == (0, "") and back.poll() is None


def save_from_the_menu(agent: Agent, *editor: str) -> bool:
    agent.start(*editor, path := note(agent))
    agent.click("milk and honey")
    agent.press("ctrl+End")
    agent.type("bread")
    agent.click("File", role="menu item")
    agent.click("Save", exact=True, role="menu item")
    return comes_to_hold(path, "bread")


@task
def mousepad_save(agent: Agent) -> bool:
    return save_from_the_menu(agent, "mousepad")


@task
def mousepad_replace(agent: Agent) -> bool:
    agent.start("mousepad", path := note(agent))
    agent.click("Search", role="menu item")
    agent.click("Find and Replace")
    for label, text in (("Search for", "milk"), ("Replace with", "tea")):
        agent.click(f"the '{label}' field")
        agent.type(text)
    agent.click("Replace all in")
    agent.click("Replace All", role="button")
    agent.click("Close")
    agent.press("ctrl+s")
    return comes_to_hold(path, "tea and honey")


@task
def mousepad_discard(agent: Agent) -> bool:
    app = agent.start("mousepad", path := note(agent))
    agent.click("milk and honey")
    agent.type("oops")
    agent.click("File", role="menu item")
    agent.click("Quit")
    agent.click("Don't Save")
    return answer(app) == (0, "") and "oops" not in path.read_text("utf-8")


@task
def mousepad_convert_case(agent: Agent) -> bool:
    agent.start("mousepad", path := note(agent))
    for title in ("Edit", "Select All", "Edit", "Convert", "To Uppercase"):
        agent.click(title, role="menu item")
    agent.press("ctrl+s")
    return comes_to_hold(path, "MILK AND HONEY")


@task
def featherpad_save(agent: Agent) -> bool:
    return save_from_the_menu(agent, "featherpad")


@task
def featherpad_tick_a_preference(agent: Agent) -> bool:
    app = agent.start("featherpad")
    agent.click("Options", role="menu item")
    agent.click("Preferences")
    agent.click("Text", role="tab")
    agent.click("Always show line numbers")
    is_ticked = agent.wait("Always show line numbers").value == 1
    agent.click("Close", role="button")
    agent.click("File", role="menu item")
    agent.click("Quit")
    return (
        is_ticked and bool(answer(app)) and comes_to_hold(agent.home / ".config/featherpad/fp.conf", "lineNumbers=true")
    )


@task
def featherpad_keep_changes(agent: Agent) -> bool:
    app = agent.start("featherpad", path := note(agent))
    agent.click("milk and honey")
    agent.type("jam")
    agent.click("File", role="menu item")
    agent.click("Quit")
    agent.click("the Save button")
    return comes_to_hold(path, "jam") and bool(answer(app))


IDLE = "/usr/bin/python3", "-m", "idlelib"


@task
def idle_save(agent: Agent) -> bool:
    return save_from_the_menu(agent, *IDLE)


def idle_settings(agent: Agent, page: str) -> Path:
    agent.start(*IDLE, note(agent))
    agent.click("Options", role="menu item")
    agent.click("Configure IDLE")
    agent.click(page, role="tab")
    return agent.home / ".idlerc" / "config-main.cfg"


@task
def idle_tick_and_verify(agent: Agent) -> bool:
    settings = idle_settings(agent, "Fonts")
    before = agent.wait("Bold").value
    agent.click("Bold")
    after = agent.wait("Bold").value
    agent.click("Ok")
    return (before, after) == (0, 1) and comes_to_hold(settings, "font-bold = True")


@task
def idle_fill_and_choose(agent: Agent) -> bool:
    settings = idle_settings(agent, "Windows")
    agent.click("Open Edit Window")
    agent.click("the Height field")
    agent.press("ctrl+slash")
    agent.type("33")
    agent.click("Ok")
    return comes_to_hold(settings, "height = 33") and comes_to_hold(settings, "editor-on-startup = 1")


@task
def idle_replace(agent: Agent) -> bool:
    agent.start(*IDLE, path := note(agent))
    agent.click("Edit", role="menu item")
    agent.click("Replace", role="menu item")
    for label, text in (("Find", "honey"), ("Replace with", "sugar")):
        agent.click(f"the '{label}' field")
        agent.type(text)
    agent.click("Replace All")
    agent.click("File", role="menu item")
    agent.click("Save", exact=True, role="menu item")
    return comes_to_hold(path, "milk and sugar")


def outcome_of(name: str, pictures: Path | None = None) -> str:
    with agent_on_a_desktop() as agent:
        try:
            outcome = "done" if TASKS[name](agent) else "wrong"
        except Lost as lost:
            outcome = f"lost: {lost}"
        if pictures and outcome != "done":
            save_picture(Image.fromarray(capture().pixels), pictures / f"{name}.png")
            (pictures / f"{name}.txt").write_text(render(agent.look(), "tree"), "utf-8")
        return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--failures", type=Path, metavar="DIR", help="save the last screen and tree of each one here")
    options, counts = parser.parse_args(), Counter()
    logging.disable()
    for name in options.names or TASKS:
        outcome = outcome_of(name, options.failures)
        counts[outcome.partition(":")[0]] += 1
        print(f"{name:32}{outcome}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))


if __name__ == "__main__":
    main()
