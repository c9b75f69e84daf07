"""Reading what people saved, and writing so that a fault never leaves half a file."""

from __future__ import annotations

import os
import uuid
from pathlib import Path

from classic.errors import ClassicError, InputError, OutputError

PACKAGE = Path(__file__).parent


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
    if len(data) > limit:
        raise fault(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int, fault: type[ClassicError] = InputError) -> str:
    try:
        return read_bytes(path, limit, fault).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise fault(f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8") from error


def write_atomically(path: Path, data: str | bytes) -> None:
    """Afterwards `path` holds all of `data` or what it held before, even if the process is killed."""
    content = data.encode() if isinstance(data, str) else data
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{uuid.uuid4().hex}.partial")
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


def visible_files(folder: Path) -> list[Path]:
    """Every file below `folder`, sorted, without hidden ones such as `.DS_Store` and `._x.png`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if not path.is_dir() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
