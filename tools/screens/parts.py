"""Controls as HTML. `data-` attributes hold their truth, which `truth.js` reads back."""

from __future__ import annotations

from itertools import count
from random import Random

from tools.screens import words
from tools.screens.theme import Theme

# Paths in a square of 16.
SIGNS = {"down": "M4 6l4 4 4-4", "right": "M6 4l4 4-4 4", "tick": "M3 8.5l3.3 3.3L13 4.5"}
ICONS = {
    "home": "M1.5 8L8 2l6.5 6M3.5 7v7h9V7",
    "search": "M10.5 10.5L15 15M6.5 2a4.5 4.5 0 100 9 4.5 4.5 0 000-9",
    "add": "M8 2v12M2 8h12",
    "delete": "M2 4h12M6 4V2h4v2M3.5 4l.7 10h7.6l.7-10",
    "edit": "M2 14l1-4 8-8 3 3-8 8z",
    "folder": "M1.5 3h5l1.5 2h6.5v8h-13z",
    "mail": "M1.5 3.5h13v9h-13zM1.5 4L8 9l6.5-5",
    "user": "M8 2a3 3 0 100 6 3 3 0 000-6M2 15c0-6 12-6 12 0",
    "download": "M8 1v9M4 6.5l4 4 4-4M2 14h12",
    "star": "M8 1.5l2 4.5 5 .5-3.7 3.2 1.1 4.8L8 12l-4.4 2.5 1.1-4.8L1 6.5 6 6z",
}
SECRET = "•" * 8


def tag(role: str | None, style: str, inside: str, name: str = "div", css: str = "", **truth: object) -> str:
    facts = {"role": role and f"AX{role}", **truth}
    data = "".join(f' data-{key}="{value}"' for key, value in facts.items() if value is not None and value is not False)
    return f'<{name} class="{style}" style="{css}"{data}>{inside}</{name}>'


def drawn(path: str, role: str = "") -> str:
    return f'<svg viewBox="0 0 16 16" {role and f"data-role={role}"}><path d="{path}"/></svg>'


class Parts:
    def __init__(self, rng: Random, theme: Theme) -> None:
        self.rng, self.theme, self._ids, self._has_focus = rng, theme, count(), False

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def icon(self, role: str = "") -> str:
        return drawn(self.rng.choice(list(ICONS.values())), role)

    def heading(self, level: int = 2) -> str:
        return tag(
            "StaticText", "", self.rng.choice(words.PLACES), f"h{level}", "width: max-content", subrole="AXHeading"
        )

    def button(self, title: str, primary: bool = False) -> str:
        return tag("Button", "button" + " primary" * primary, self.icon() * self.chance(0.15) + title)

    def tool(self, name: str) -> str:
        return tag("Button", "tool", drawn(ICONS[name]), label=name)

    def field(self, width: str, by: str | None = None, secret: bool = False) -> str:
        focused = not self._has_focus and self.chance(0.2)
        self._has_focus |= focused
        value = SECRET if secret else self.rng.choice(words.VALUES) * self.chance(0.55)
        hint = tag(None, "faint", self.rng.choice(words.LABELS), "span") * self.chance(0.35)
        inside = (value or hint * (not focused)) + tag(None, "caret", "", "i") * focused
        subrole = "AXSecureTextField" if secret else None
        return tag("TextField", "field", inside, css=f"width: {width}", by=by, focused=focused, subrole=subrole)

    def choice(self, width: str, by: str | None = None) -> str:
        inside = self.rng.choice(words.VALUES) + drawn(SIGNS["down"])
        return tag("PopUpButton", "choice", inside, css=f"width: {width}", by=by)

    def toggle(self, kind: str, title: str, on: bool, by: str | None = None) -> str:
        sign = {"check": drawn(SIGNS["tick"]), "radio": tag(None, "dot", "")}.get(kind, "") * on
        mark = tag(None, "switch", tag(None, "knob", "")) if kind == "flip" else tag(None, "mark", sign)
        role = "RadioButton" if kind == "radio" else "CheckBox"
        return tag(role, f"toggle {kind}" + " on" * on, mark + title, value=int(on), by=by)

    def toggles(self) -> str:
        kind = self.rng.choice(("check", "check", "radio", "radio", *["flip"] * (self.theme.look != "bevelled")))
        titles = words.some(self.rng, words.OPTIONS, 1 + (kind == "radio"), 3)
        chosen = self.rng.choice(titles)
        items = (self.toggle(kind, one, one == chosen if kind == "radio" else self.chance(0.5)) for one in titles)
        return tag("Group", self.rng.choice(("down", "across")), "".join(items))

    def labelled(self, label: str, place: str, width: str) -> str:
        by, kind = f"label{next(self._ids)}", self.rng.random()
        if kind < 0.08:
            label, control = "Password", self.field(width, by, secret=True)
        elif kind < 0.3:
            control = self.choice(width, by)
        elif kind < 0.37:
            knob = tag(None, "knob", "", css=f"left: {self.rng.randint(0, 88)}%")
            control = tag("Slider", "slider", knob, by=by)
        elif kind < 0.44:
            control = tag(
                "TextArea",
                "field area",
                words.sentences(self.rng, 1) * self.chance(0.5),
                "div",
                f"width: {width}",
                by=by,
            )
        else:
            control = self.field(width, by)
        aside = f"width: 8.5em; text-align: {place}" * (place != "above")
        text = f'<label style="{aside}"><span id="{by}">{label}{self.theme.colon}</span></label>'
        return tag(
            "Group", "down" if place == "above" else "across", text + control, css="gap: 5px" * (place == "above")
        )

    def prose(self) -> str:
        linked = tag("Link", "link", self.rng.choice(words.PLACES).lower(), "span", "white-space: nowrap")
        more = f" See {linked} for more. " * (self.theme.is_page and self.chance(0.6))
        return f"<p>{words.sentences(self.rng, 3)}{more}</p>"
