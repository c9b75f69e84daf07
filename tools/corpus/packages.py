"""Debian packages, unpacked into a cache. No script of theirs is run, and root is not needed."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

MERGED = "bin", "sbin", "lib", "lib64"  # with those in /usr


def fetch(cache: Path, packages: Sequence[str]) -> None:
    """With what they need and the system lacks. One that cannot be had does not hold up the others."""
    (cache / "debs/partial").mkdir(parents=True, exist_ok=True)
    own = "-o", f"Dir::Cache::archives={cache / 'debs'}", "-o", "Debug::NoLocking=1"
    command = "apt-get", "install", "-qqy", "--download-only", "--reinstall", "--no-install-recommends", *own
    done = subprocess.run([*command, *packages], capture_output=True, text=True)
    if done.returncode and len(packages) == 1:
        print(f"{packages[0]} cannot be fetched: {done.stderr.strip()}", file=sys.stderr)
    elif done.returncode:
        fetch(cache, packages[: len(packages) // 2])
        fetch(cache, packages[len(packages) // 2 :])


def unpack(cache: Path) -> bool:
    """Whether anything was new."""
    root = cache / "root"
    for folder in (cache / "lists", root / "etc", *(root / "usr" / name for name in MERGED)):
        folder.mkdir(parents=True, exist_ok=True)
    for name in (name for name in MERGED if not (root / name).is_symlink()):
        (root / name).symlink_to(f"usr/{name}")
    new = [deb for deb in sorted((cache / "debs").glob("*.deb")) if not _list(cache, _package_in(deb)).exists()]
    for deb in new:
        # New times tell GTK that the system's icon caches are stale.
        tar = "tar", "-xv", "--touch", "--no-same-owner", "--keep-directory-symlink", "-C", root
        with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", deb], stdout=subprocess.PIPE) as archive:
            listed = subprocess.run(tar, stdin=archive.stdout, stdout=subprocess.PIPE, check=True).stdout
        _list(cache, _package_in(deb)).write_bytes(listed)
    return bool(new)


def is_unpacked(cache: Path, package: str) -> bool:
    return _list(cache, package).exists()


def files_of(cache: Path, package: str) -> list[Path]:
    """As the sandbox shows them."""
    return [Path(line.removeprefix(".")) for line in _list(cache, package).read_text("utf-8").splitlines()]


def _list(cache: Path, package: str) -> Path:
    return cache / "lists" / package


def _package_in(deb: Path) -> str:
    return deb.name.partition("_")[0]
