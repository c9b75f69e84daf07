"""The few calls of AT-SPI, Linux's accessibility protocol on D-Bus, that reading a tree takes."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from classic.core.errors import UnavailableError, require
from classic.core.geometry import Box

TIMEOUT = 5  # seconds for one call; a busy app answers between frames
PREFIX = "org.a11y.atspi."
REGISTRY = (f"{PREFIX}Registry", "/org/a11y/atspi/accessible/root")
ON_SCREEN, IN_WINDOW = 0, 1  # kinds of coordinates
LABELLED_BY = 2


class State(IntEnum):
    ACTIVE = 1
    CHECKED = 4
    MULTI_LINE = 17
    SELECTED = 23
    SENSITIVE = 24
    SHOWING = 25
    VISIBLE = 30


class Gone(Exception):
    """The object has vanished, lacks what was asked of it, or does not answer."""


class Bus:
    def __init__(self) -> None:
        self._jeepney = require("jeepney", "recording", "record")
        blocking = require("jeepney.io.blocking", "recording", "record")
        try:
            with blocking.open_dbus_connection("SESSION") as self._connection:
                address = self.call("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
            self._connection = blocking.open_dbus_connection(address)
        except (KeyError, OSError, ValueError, RuntimeError, Gone) as error:
            advice = "recording needs a desktop session with at-spi2-core"
            raise UnavailableError(f"the accessibility bus cannot be reached ({error}): {advice}") from error

    def call(self, name: str, path: str, interface: str, method: str, signature: str | None = None, *body: Any) -> Any:
        message = self._jeepney.new_method_call(
            self._jeepney.DBusAddress(path, name, interface), method, signature, body
        )
        try:
            reply = self._connection.send_and_get_reply(message, timeout=TIMEOUT)
        except TimeoutError as error:
            raise Gone(f"no answer in {TIMEOUT} s") from error
        except OSError as error:
            raise UnavailableError(f"the accessibility bus was lost: {error}") from error
        if reply.header.message_type is self._jeepney.MessageType.error:
            raise Gone(*reply.body[:1])
        return reply.body[0]

    def applications(self) -> list[Accessible]:
        return Accessible(self, *REGISTRY).children()

    def close(self) -> None:
        self._connection.close()


@dataclass(frozen=True)
class Accessible:
    bus: Bus
    owner: str
    path: str

    def call(self, interface: str, method: str, signature: str | None = None, *body: Any) -> Any:
        return self.bus.call(self.owner, self.path, PREFIX + interface, method, signature, *body)

    def get(self, interface: str, name: str) -> Any:
        properties = "org.freedesktop.DBus.Properties"
        return self.bus.call(self.owner, self.path, properties, "Get", "ss", PREFIX + interface, name)[1]

    def name(self) -> str:
        return str(self.get("Accessible", "Name"))

    def children(self) -> list[Accessible]:
        return [Accessible(self.bus, *child) for child in self.call("Accessible", "GetChildren")]

    def states(self) -> set[State]:
        low_bits = self.call("Accessible", "GetState")[0]
        return {state for state in State if low_bits >> state & 1}

    def interfaces(self) -> set[str]:
        return {name.removeprefix(PREFIX) for name in self.call("Accessible", "GetInterfaces")}

    def box(self, coordinates: int) -> Box:
        """In the toolkit's own units."""
        return Box.from_xywh(*self.call("Component", "GetExtents", "u", coordinates))

    def text(self) -> str:
        return str(self.call("Text", "GetText", "ii", 0, self.get("Text", "CharacterCount")))

    def label(self) -> Accessible | None:
        relations = self.call("Accessible", "GetRelationSet")
        return next((Accessible(self.bus, *to[0]) for kind, to in relations if kind == LABELLED_BY and to), None)

    def process(self) -> int:
        daemon = "org.freedesktop.DBus"
        return int(
            self.bus.call(daemon, "/org/freedesktop/DBus", daemon, "GetConnectionUnixProcessID", "s", self.owner)
        )
