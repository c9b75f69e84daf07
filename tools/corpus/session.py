"""One app's recording, inside the sandbox: `python -m tools.corpus.session APP CACHE FOLDER`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

from tools.corpus.manifest import App, apps
from tools.corpus.packages import files_of
from tools.xvfb import running, virtual_display

SCREEN = 1400, 1000  # points
PAGES = 2
SMALLEST_PAGE, LARGEST_PAGE = 4_000, 100_000  # bytes
SETTLE = 1  # second


def command_of(app: App, cache: Path) -> list[str]:
    """That of the manifest, or of the package's launcher; else its program, the one of its own name first."""
    files = files_of(cache, app.package)
    programs = sorted(
        (f.name for f in files if f.parent.name in ("bin", "games")), key=lambda name: name != app.package
    )
    launchers = (file for file in files if file.match("share/applications/*.desktop"))
    lines = (line for file in launchers for line in re.findall("^Exec=(.*)", file.read_text("utf-8"), re.M))
    line = next(lines, None) or next(iter(programs), app.package)
    command = [*app.command] or [word for word in shlex.split(line) if not word.startswith("%")]
    program = shutil.which(command[0])
    # Debian leaves it to the kernel to start a jar.
    return ["java", "-jar", program, *command[1:]] if program and zipfile.is_zipfile(program) else command


def record_pages(app: App, cache: Path, folder: Path, rng: Random) -> None:
    from tools.record_pages import record

    pages = (file for file in files_of(cache, app.package) if file.suffix == ".html" and file.is_file())
    fitting = sorted(page for page in pages if SMALLEST_PAGE < page.stat().st_size < LARGEST_PAGE)
    for page in rng.sample(fitting, min(PAGES, len(fitting))):
        record(page, folder, rng, app.name)


def record_windows(app: App, cache: Path, folder: Path, rng: Random) -> None:
    from classic.lab.recording.atspi import Bus
    from classic.lab.recording.linux import LinuxSource
    from tools.corpus.looks import WINE, dress
    from tools.corpus.probed import ProbedSource
    from tools.corpus.tour import Tagged, Tour

    def only_app() -> LinuxSource:
        with closing(Bus()) as bus:
            return LinuxSource(next((application.name() for application in bus.applications()), app.package))

    look, command = dress(app.toolkit, rng, cache / "built"), command_of(app, cache)
    with (
        virtual_display(*(side * look.scale for side in SCREEN)) as display,
        running(
            ["dbus-daemon", "--session", "--nofork", "--print-address"], env=os.environ | {"DISPLAY": display}
        ) as bus,
    ):
        os.environ.update(DISPLAY=display, DBUS_SESSION_BUS_ADDRESS=bus.stdout.readline().strip())
        Bus().close()  # which starts it
        commands = [command]
        if app.toolkit == "wine":
            commands = [[WINE, "rundll32", f"Z:{cache}/built/wine.dll,watch"], [WINE, *command]]
        subprocess.Popen(["openbox"])  # the sandbox ends them all
        for line in commands:
            time.sleep(SETTLE)
            subprocess.Popen(line, cwd=Path.home(), env=os.environ | look.environment)
        tags = {"platform": app.toolkit, "widget_theme": look.name, "source": f"Debian package {app.package}"}
        source = Tagged(only_app if app.toolkit in ("gtk", "qt") else ProbedSource, look.scale, tags)
        Tour(source, app.name, folder, rng).walk()


if __name__ == "__main__":
    [app] = (app for app in apps() if app.name == sys.argv[1])
    (record_pages if app.toolkit == "web" else record_windows)(app, *map(Path, sys.argv[2:]), Random(app.name))
