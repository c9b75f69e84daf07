"""The `desktop` fixture. pytest loads this wherever classic is installed."""

from __future__ import annotations

import re
import shutil
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from classic.apps.drive.desktop import Desktop

TRACE = pytest.StashKey[Path]()
MAX_NAME = 120  # characters


def pytest_addoption(parser: pytest.Parser) -> None:
    advice = "where the trace of a failed test that used the `desktop` fixture is kept (default: test-results)"
    parser.getgroup("classic").addoption("--desktop-traces", default="test-results", metavar="DIR", help=advice)


@pytest.fixture
def desktop_options() -> dict[str, Any]:
    """Override this to give `Desktop` other arguments."""
    return {}


@pytest.fixture
def desktop(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory, desktop_options: dict[str, Any]
) -> Iterator[Desktop]:
    """The live screen, with a trace that is kept if the test fails."""
    from classic.apps.drive.desktop import Desktop

    request.node.stash[TRACE] = draft = tmp_path_factory.mktemp("trace") / "trace.html"
    options: dict[str, Any] = {"trace": draft} | desktop_options
    yield Desktop(**options)
    draft.unlink(missing_ok=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    draft = item.stash.get(TRACE, None)
    if report.failed and draft and draft.exists():
        name = re.sub(r"[^\w.-]+", "-", item.nodeid)[-MAX_NAME:].strip("-.")
        folder = item.config.invocation_params.dir / item.config.getoption("--desktop-traces")
        kept = folder / f"{name}-{zlib.crc32(item.nodeid.encode()):08x}.html"  # two ids may give one name
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(draft, kept)
        report.sections.append(("desktop trace", str(kept)))
    return report
