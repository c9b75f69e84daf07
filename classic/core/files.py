"""Reading what people saved, and writing so that a fault never leaves half a file."""

from __future__ import annotations

import os
import shutil
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from classic.core.errors import ClassicError, InputError, OutputError, SettingsError

PACKAGE = Path(__file__).parents[1]
OWNER_ONLY = 0o600


def bundled(folder: str) -> Path:
    """`rules` or `params`: inside the package in a wheel, beside it in a checkout."""
    installed = PACKAGE / "_bundled" / folder
    return installed if installed.is_dir() else PACKAGE.parent / folder


def read_bytes(path: Path, limit: int, fault: type[ClassicError] = InputError) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise fault(f"{path}: {error.strerror}") from error
    except ValueError as error:  # a name from a file can hold what no path may
        raise fault(f"{str(path)!r}: {error}") from error
    if len(data) > limit:
        raise fault(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int, fault: type[ClassicError] = InputError) -> str:
    try:
        return read_bytes(path, limit, fault).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise fault(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from error


def write_atomically(path: Path, data: str | bytes, *, private: bool = False) -> None:
    """Afterwards `path` holds all of `data` or what it held before, even if the process is killed.

    Only its owner can read a `private` file, at any moment.
    """
    content = data.encode(errors="replace") if isinstance(data, str) else data
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe must not be replaced
            return
        target = Path(os.path.realpath(path))
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{_tag(target)}.{os.urandom(16).hex()}.partial")
        try:
            partial.touch(OWNER_ONLY if private else 0o666)
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no earlier file, or the disk keeps no permissions
                if not private:
                    shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


def clear_partials(targets: Collection[Path]) -> None:
    """Remove the hidden drafts of these files that a killed process left."""
    tags = {(target.parent, _tag(target)) for target in targets}
    for folder in {target.parent for target in targets}:
        with suppress(OSError):  # the write that follows says what is wrong with the folder
            for partial in folder.glob(".*.partial"):
                if (folder, partial.name.split(".")[1]) in tags:
                    partial.unlink()


def _tag(target: Path) -> str:
    """Stands for the name, which may already be as long as the disk allows."""
    return f"{zlib.crc32(os.fsencode(target.name)):08x}"


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Before any work: no output may be an input, under whatever name, or another output."""
    sources, seen = [path for path in inputs if path.is_file()], set()
    for output in outputs:
        if output.is_file() and any(map(output.samefile, sources)):
            raise SettingsError(f"{output} is an input, and would be overwritten")
        if os.path.realpath(output) in seen:
            raise SettingsError(f"{output} is named for two outputs")
        seen.add(os.path.realpath(output))


def visible_files(folder: Path) -> list[Path]:
    """Every file below `folder`, sorted, without hidden ones such as `.DS_Store` and `._x.png`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if not path.is_dir() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
