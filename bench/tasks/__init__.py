"""Tasks in real apps, each judged by the app's own state: `python -m bench.tasks [SET or NAME ...]`.

A task is `done`; `lost`, where a step or an assertion failed; or `wrong`, where every step passed and the state is
not the one that was asked for. Each set's module names the Debian packages that it needs, beside Xvfb and openbox.
"""

from __future__ import annotations

import subprocess
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from bench.agent import Agent, agent_on_a_desktop
from classic import Desktop, Locator, LocatorError
from classic.apps.watch.waiting import turns

Task = Callable[[Agent, Desktop], bool]

SETS = "known", "first", "fresh"
PATIENCE = 20  # seconds
_TASKS: dict[str, Task] = {}


def task(steps: Task) -> Task:
    _TASKS[steps.__name__] = steps
    return steps


def tasks() -> dict[str, Task]:
    for name in SETS:
        import_module(f"{__name__}.{name}")
    return _TASKS


def press(scope: Locator, name: str) -> None:
    scope.get_by_role("button", name=name).click()


def answer(app: subprocess.Popen[str]) -> tuple[int, str] | None:
    try:
        return app.wait(PATIENCE), app.stdout.read().strip()
    except subprocess.TimeoutExpired:
        return None


def comes_to_hold(path: Path, *texts: str) -> bool:
    def holds() -> bool:
        return path.exists() and all(text in path.read_text("utf-8", "replace") for text in texts)

    return any(holds() for _ in turns(PATIENCE))


def note(agent: Agent, name: str = "notes.txt", text: str = "milk and honey\n") -> Path:
    (agent.home / name).parent.mkdir(parents=True, exist_ok=True)
    (agent.home / name).write_text(text, "utf-8")
    return agent.home / name


def outcome_of(name: str, traces: Path | None = None) -> str:
    with agent_on_a_desktop() as agent:
        desktop = Desktop(trace=traces and traces / f"{name}.html", timeout=1000 * PATIENCE)
        try:
            return "done" if tasks()[name](agent, desktop) else "wrong"
        except (LocatorError, AssertionError) as lost:
            return f"lost: {lost}"
