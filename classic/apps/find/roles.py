"""A role as people give it: `AXButton`, `button` or `check box`, or a subrole such as `tab`."""

from __future__ import annotations

import re

from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.core.roles import SPOKEN, Role, spoken


def role_named(name: str) -> str:
    roles = [*(role for role in Role if role is not Role.UNKNOWN), *SPOKEN]
    known = {_plain(said): role for role in roles for said in (role, spoken(role))}
    known |= {"field": Role.TEXT_FIELD, "radio": Role.RADIO_BUTTON, "popup": Role.POP_UP_BUTTON}
    if _plain(name) not in known:
        raise SettingsError(unknown("role", name, list(dict.fromkeys(map(str, roles)))))
    return known[_plain(name)]


def _plain(name: str) -> str:
    return re.sub(r"^ax|[\W_]", "", name.casefold())


def has_role(node: Node, role: str | None) -> bool:
    return role is None or role in (node.role, node.subrole)
