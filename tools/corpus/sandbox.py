"""Where a stranger's program may run: it sees the unpacked packages, reaches nothing, and ends with the command."""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Sequence
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
HOME, NOBODY = "/tmp/home", "65534"  # many apps refuse to run as root
OVERLAY = 'for d in usr etc; do mount -t overlay overlay -o "lowerdir=$0/$d:/$d" "/$d" || exit; done; exec "$@"'


def sandboxed(cache: Path, writable: Path, command: Sequence[object]) -> list[str]:
    built = cache / "built"
    environment = {
        "HOME": HOME,
        "XDG_RUNTIME_DIR": HOME,
        "XDG_DATA_DIRS": f"{built}/share:/usr/share",
        "GDK_PIXBUF_MODULE_FILE": f"{built}/loaders.cache",
        "PATH": "/usr/bin:/usr/games:/usr/lib/jvm/default-java/bin:/usr/lib/qt6/bin",
        # What update-alternatives would have linked.
        "LD_LIBRARY_PATH": ":".join(f"/usr/lib/{platform.machine()}-linux-gnu/{name}" for name in ("blas", "lapack")),
        "USER": "nobody",
        "LANG": "C.UTF-8",
        "OMP_NUM_THREADS": "1",
    }
    kept = {CHECKOUT, cache, *(Path(place) for place in (sys.prefix, sys.base_prefix, *sys.path) if place)}
    options: list[object] = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    for private in sorted({"/tmp", "/run", "/var/tmp", "/home", os.path.realpath(Path.home())} - {"/"}):
        options += "--tmpfs", private
    for place in sorted(kept):
        options += "--ro-bind-try", place, place
    options += "--bind", writable, writable, "--dir", HOME, "--chdir", CHECKOUT, "--clearenv"
    for pair in environment.items():
        options += "--setenv", *pair
    apart = "--unshare-all", "--unshare-user", "--uid", NOBODY, "--gid", NOBODY, "--die-with-parent", "--new-session"
    mounted = "unshare", "--map-root-user", "--mount", "sh", "-c", OVERLAY, cache / "root"
    return list(map(str, (*mounted, "bwrap", *options, *apart, *command)))
