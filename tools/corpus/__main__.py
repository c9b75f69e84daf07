from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tools import corpus
from tools.corpus.manifest import App, apps
from tools.corpus.packages import fetch, is_unpacked, unpack
from tools.corpus.sandbox import sandboxed

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "classic", "packages")
LONGEST = 150  # seconds for one app


def prepare(cache: Path, wanted: list[App]) -> None:
    done = cache / "built/done"
    if missing := sorted({name for app in wanted for name in app.packages if not is_unpacked(cache, name)}):
        done.unlink(missing_ok=True)
        fetch(cache, missing)
    if unpack(cache) or not done.exists():
        done.parent.mkdir(exist_ok=True)
        build = "sh", Path(__file__).with_name("build.sh"), done.parent
        subprocess.run(sandboxed(cache, done.parent, build), stdout=subprocess.DEVNULL, check=True)
        done.touch()


def record(cache: Path, app: App, folder: Path) -> str:
    """The folder gets its name last, so an app that was cut short is done again."""
    if not is_unpacked(cache, app.package):
        return "not fetched"
    draft, log = folder.with_name(f".{app.name}"), cache / "logs" / app.name
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    log.parent.mkdir(exist_ok=True)
    session = sandboxed(cache, draft, (sys.executable, "-m", "tools.corpus.session", app.name, cache, draft))
    with log.open("w") as said, suppress(subprocess.TimeoutExpired):
        subprocess.run(session, stdin=subprocess.DEVNULL, stdout=said, stderr=said, timeout=LONGEST)
    count = len(list(draft.rename(folder).glob("*.json")))
    return f"{count} screens" if count else f"no screen: see {log}"


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.corpus", description=corpus.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these apps or toolkits")
    parser.add_argument("--cache", type=Path, default=CACHE, help="for the packages (default: %(default)s)")
    args = parser.parse_intermixed_args()
    if strange := set(args.names) - {name for app in apps() for name in (app.name, app.toolkit)}:
        parser.error(f"the manifest has no {min(strange)}")
    if not all(map(shutil.which, ("apt-get", "bwrap"))):
        parser.error("this needs Debian, and its package bubblewrap")
    folder, cache = args.folder.resolve(), args.cache.resolve()
    chosen = (app for app in apps() if not args.names or {app.name, app.toolkit} & set(args.names))
    wanted = [app for app in chosen if not (folder / app.folder).exists()]
    prepare(cache, wanted)
    for app in wanted:
        print(f"{app.name:24}{record(cache, app, folder / app.folder)}", flush=True)


if __name__ == "__main__":
    main()
