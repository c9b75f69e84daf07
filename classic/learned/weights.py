"""Where a MODEL is: a file, a folder, or a Hugging Face repository."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from classic.core.errors import ClassicError, SettingsError, UnavailableError, require
from classic.core.threads import thread_limit

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILE_ENDINGS = (".pt", ".onnx")


def located(kind: str, model: str, patterns: list[str]) -> Path:
    """A local path as it is; a repository's folder once the files that match `patterns` are downloaded."""
    with faults_of(f"{kind}:{model}", "cannot be read"):
        if (path := Path(model).expanduser()).exists():
            return path
    if not _REPOSITORY.fullmatch(model) or model.endswith(_FILE_ENDINGS):
        raise UnavailableError(f"{kind}:{model}: no such file or folder")
    hub = require("huggingface_hub", f"{kind}:{model}", kind)
    with faults_of(f"{kind}:{model}", "is not a file or folder, and cannot be downloaded from Hugging Face"):
        return Path(hub.snapshot_download(model, allow_patterns=patterns))


@contextmanager
def faults_of(name: str, problem: str) -> Iterator[None]:
    """Model libraries fail with many types of error, and at length."""
    try:
        yield
    except ClassicError:
        raise
    except Exception as error:
        cause = next((line for line in str(error).splitlines() if line.strip()), "")
        raise UnavailableError(f"{name} {problem} ({type(error).__name__}: {cause.strip()[:200]})") from error


def torch_on(device: str, name: str, extra: str) -> ModuleType:
    """PyTorch, held to the thread limit, once `device` is known to be there."""
    torch = require("torch", name, extra)
    torch.set_num_threads(thread_limit())
    if not re.fullmatch(r"cpu|mps|(cuda|xpu)(:\d+)?", device):
        raise SettingsError(f'unknown device "{device}" for {name}: choose from cpu, cuda, cuda:N, mps, xpu')
    with faults_of(name, f'cannot run on the device "{device}"'):
        torch.zeros(1, device=device)
    return torch
