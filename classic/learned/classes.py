"""From a model's class names to roles."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.classes import CLASSES, role_named
from classic.core.errors import UnavailableError
from classic.core.roles import LEAVES, Role

NOT_ELEMENTS = frozenset({"background", "none"})


def is_known(name: str) -> bool:
    return name.casefold() in NOT_ELEMENTS or element_role(name) is not None or role_named(name) == Role.STATIC_TEXT


def element_role(name: str) -> str | None:
    """None for plain text too, which the reader has found already."""
    role = {"AXMenuButton": Role.POP_UP_BUTTON, "AXComboBox": Role.TEXT_FIELD}.get(name) or role_named(name)
    return role if role in LEAVES and role != Role.STATIC_TEXT else None


def element_roles(model: str, names: Sequence[str]) -> list[str | None]:
    if strange := [name for name in names if not is_known(name)]:
        raise _unknown(model, strange, f"the roles of elements, such as {', '.join(CLASSES)}")
    return [element_role(name) for name in names]


def group_roles(model: str, names: Sequence[str]) -> list[str | None]:
    roles = [role_named(name) for name in names]
    unfit = (name for name, role in zip(names, roles, strict=True) if role in (None, Role.WINDOW, *LEAVES))
    if strange := [name for name in unfit if name.casefold() not in NOT_ELEMENTS]:
        raise _unknown(model, strange, "the roles of containers, such as AXGroup")
    return roles


def _unknown(model: str, names: Sequence[str], expected: str) -> UnavailableError:
    listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
    advice = f"; add ,{names[0]}=ROLE or ,{names[0]}=none to its name" if model.startswith("yolo:") else ""
    return UnavailableError(f"{model} has unknown class names ({listed}): expected {expected}{advice}")
