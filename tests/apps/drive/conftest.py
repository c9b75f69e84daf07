import pytest

from classic.apps.drive import driver, forms, menus
from tests.apps.drive.shop import Shop


@pytest.fixture
def app(monkeypatch):
    """It answers at once, so nothing need wait long for it."""
    for module, name, value in (
        (driver, "STILL", 0.001),
        (driver, "REACTION", 0.01),
        (driver, "TIE", 0.01),
        (forms, "CONFIRMING", 50),
        (forms, "HOVERING", 50),
        (menus, "OPENING", 50),
    ):
        monkeypatch.setattr(module, name, value)
    return Shop()


@pytest.fixture
def shop(app):
    return app.desktop().window("Shop")
