"""Controls as HTML. `data-` attributes hold their truth, which `truth.js` reads back."""

from __future__ import annotations

from itertools import count
from random import Random

from tools.screens import words
from tools.screens.theme import Theme

# Paths in a square of 16.
SIGNS = {"down": "M4 6l4 4 4-4", "right": "M6 4l4 4-4 4", "tick": "M3 8.5l3.3 3.3L13 4.5"}
SIGNS |= {"plus": "M8 1v14M1 8h14", "minus": "M1 8h14", "dash": "M4 8h8", "cross": "M4 4l8 8M12 4l-8 8"}
SIGNS |= {"both": "M4.5 6L8 2.5 11.5 6M4.5 10L8 13.5 11.5 10"}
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
        self._tick = "cross" if theme.look == "bevelled" and self.chance(0.3) else "tick"

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def new_id(self) -> str:
        return f"label{next(self._ids)}"

    def control(self, role: str, style: str, inside: str, css: str = "", **truth: object) -> str:
        """One in eight is disabled."""
        is_off = not truth.get("focused") and self.chance(0.12)
        return tag(role, style + " off" * is_off, inside, "div", css, disabled=is_off, **truth)

    def icon(self, role: str = "") -> str:
        return drawn(self.rng.choice(list(ICONS.values())), role)

    def heading(self, level: int = 2) -> str:
        return tag(
            "StaticText", "", self.rng.choice(words.PLACES), f"h{level}", "width: max-content", subrole="AXHeading"
        )

    def button(self, title: str, primary: bool = False) -> str:
        badge = tag(None, self.rng.choice(("count", "count corner")), str(self.rng.randint(1, 30)), "span")
        inside = self.icon() * self.chance(0.15) + title + badge * (self.theme.is_page and self.chance(0.08))
        return self.control("Button", "button" + " primary" * primary, inside)

    def tool(self, name: str) -> str:
        return self.control("Button", "tool", drawn(ICONS[name]), label=name)

    def field(self, width: str, by: str | None = None, secret: bool = False) -> str:
        focused = not self._has_focus and self.chance(0.2)
        self._has_focus |= focused
        value = SECRET if secret else self.rng.choice(words.VALUES) * self.chance(0.55)
        hint = self.rng.choice(words.LABELS) if self.chance(0.35) and not (value or focused) else None
        inside = (value or tag(None, "faint", hint or "", "span")) + tag(None, "caret", "", "i") * focused
        subrole = "AXSecureTextField" if secret else None
        return self.control(
            "TextField", "field", inside, f"width: {width}", by=by, focused=focused, subrole=subrole, hint=hint
        )

    def text_area(self, width: str, by: str) -> str:
        typed = self.rng.choice(("", words.sentences(self.rng, 1), "\n".join(words.some(self.rng, words.VALUES, 2, 4))))
        style = "field area" + " grip" * (self.theme.is_page and self.chance(0.7))
        return tag("TextArea", style, typed, css=f"width: {width}; white-space: pre-line", by=by)

    def stepper(self, by: str) -> str:
        number = str(self.rng.choice((1, 5, 12, 80, 250, 2000)))
        if self.theme.look == "mac":
            field = tag("TextField", "field", number, css="width: 4em; justify-content: end", by=by)
            return tag(None, "across", field + tag("Incrementor", "arrows", drawn(SIGNS["both"])), css="gap: 4px")
        signs = "".join(drawn(SIGNS[name]) for name in self.rng.choice((["both"], ["minus", "plus"])))
        return self.control("Incrementor", "field spin", number + tag(None, "across", signs), "width: 8em", by=by)

    def colour_well(self, by: str) -> str:
        patch = tag(
            None, "patch", "", css=f"background: hsl({self.rng.randrange(360)} 70% {self.rng.randint(30, 65)}%)"
        )
        css = f"width: {self.rng.choice((3.5, 5, 10))}em; min-width: 0; padding: 5px"
        return tag("Button", "button", patch, css=css, subrole="AXColorWell", by=by)

    def choice(self, width: str, by: str | None = None) -> str:
        inside = self.rng.choice(words.VALUES) + drawn(
            SIGNS["both" if self.chance(0.8 if self.theme.look == "mac" else 0.1) else "down"]
        )
        return self.control("PopUpButton", "choice", inside, f"width: {width}", by=by)

    def toggle(self, kind: str, title: str, on: bool, by: str | None = None) -> str:
        mixed = kind == "check" and on and self.chance(0.15)
        sign = {"check": drawn(SIGNS["dash" if mixed else self._tick]), "radio": tag(None, "dot", "")}.get(
            kind, ""
        ) * on
        mark = tag(None, "switch", tag(None, "knob", "")) if kind == "flip" else tag(None, "mark", sign)
        role = "RadioButton" if kind == "radio" else "CheckBox"
        style = f"toggle {kind}" + " on" * on + " hovered" * self.chance(0.15)
        return self.control(role, style, mark + title, value=int(on and not mixed), by=by, mixed=mixed)

    def toggles(self) -> str:
        kind = self.rng.choice(("check", "check", "radio", "radio", *["flip"] * (self.theme.look != "bevelled")))
        titles = words.some(self.rng, words.OPTIONS, 1 + (kind == "radio"), 3)
        chosen = self.rng.choice(titles)
        items = (self.toggle(kind, one, one == chosen if kind == "radio" else self.chance(0.5)) for one in titles)
        return tag("Group", self.rng.choice(("down", "across")), "".join(items))

    def labelled(self, label: str, place: str, width: str) -> str:
        by, kind = self.new_id(), self.rng.random()
        if kind < 0.08:
            label, control = "Password", self.field(width, by, secret=True)
        elif kind < 0.3:
            control = self.choice(width, by)
        elif kind < 0.37:
            knob = tag(None, "knob", "", css=f"left: {self.rng.randint(0, 88)}%")
            control = tag("Slider", "slider", knob, by=by)
        elif kind < 0.44:
            control = self.text_area(width, by)
        elif kind < 0.54:
            control = self.stepper(by)
        elif kind < 0.58:
            control = self.colour_well(by)
        elif kind < 0.64 and self.theme.look != "bevelled":
            control = self.toggle("flip", "", self.chance(0.5), by)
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
