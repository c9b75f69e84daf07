import math
from pathlib import Path

import pytest

from classic import Engine
from classic.core.kernels import compile_kernels

SCREENS = Path(__file__).parent.parent / "examples" / "screens"
RELEASES = [Path(__file__).parent / "stored" / version for version in ("0.1.0", "0.2.0")]


@pytest.fixture(scope="session")
def screens():
    """Real screenshots with their true trees, a folder for each app."""
    return SCREENS


@pytest.fixture(scope="session")
def screenshot():
    return SCREENS / "Thunar" / "preferences-tab1-light-1x.png"


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    """The programs and files of a released version."""
    return request.param


@pytest.fixture(
    params=[SCREENS.parent, *(release / "examples" for release in RELEASES)],
    ids=["today's", *(release.name for release in RELEASES)],
)
def examples(request):
    """The programs that were released must go on working, whatever becomes of today's."""
    return request.param


@pytest.fixture(scope="session")
def engine():
    return Engine()


@pytest.fixture(autouse=True)
def own_user_folders(tmp_path_factory, monkeypatch):
    """No test sees or changes the profiles and samples of whoever runs it."""
    home = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))


@pytest.fixture(scope="module", params=["plain", "compiled"])
def kernels(request):
    compile_kernels(after=0 if request.param == "compiled" else math.inf, rows=0)
    yield
    compile_kernels(after=math.inf)
