"""A role as people give it: `AXButton`, `button` or `check box`, or a subrole such as `tab`."""

from __future__ import annotations

from classic.core.classes import role_named as known_role
from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.core.roles import SPOKEN, Role

_ALSO = {said: subrole for subrole, spoken in SPOKEN.items() for said in (subrole.casefold(), spoken)}
_ALSO |= {"field": Role.TEXT_FIELD, "radio": Role.RADIO_BUTTON, "popup": Role.POP_UP_BUTTON}


def role_named(name: str) -> str:
    if role := _ALSO.get(name.casefold()) or known_role(name):
        return role
    raise SettingsError(unknown("role", name, [role for role in Role if role is not Role.UNKNOWN]))


def has_role(node: Node, role: str | None) -> bool:
    return role is None or role in (node.role, node.subrole)
