"""What only a Mac's windows have: their look, steppers beside fields, help buttons, lists with plus and minus."""

from __future__ import annotations

from tools.screens import words
from tools.screens.parts import ICONS, SIGNS, Parts, drawn, tag


def title_bar(parts: Parts) -> str:
    colours = ("#ff5f57", "#febc2e", "#28c840") if parts.chance(0.8) else ("var(--line)",) * 3
    lights = "".join(tag("Button", "light", "", css=f"background: {colour}") for colour in colours)
    title = tag(None, "grow", parts.rng.choice(words.PLACES), "b", "text-align: center; margin-right: 60px")
    panes = "".join(
        tag("Button", "tool captioned" + " chosen" * (not at), parts.icon() + name)
        for at, name in enumerate(words.some(parts.rng, words.PLACES[:23], 3, 6))
    )
    toolbar = tag("Toolbar", "across bar", panes, css="justify-content: center; gap: 2px") * parts.chance(0.4)
    return tag(None, "across", lights + title, css="gap: 8px; padding: 8px") + toolbar


def toolbar(parts: Parts) -> str:
    """With a set of views of which one is chosen, and icons that open a menu."""
    rng, names = parts.rng, list(ICONS)
    chosen = rng.choice(views := words.some(rng, names, 3, 4))
    segments = (
        tag(
            "RadioButton",
            "tool",
            drawn(ICONS[name]),
            css="background: var(--line)" * (name == chosen),
            value=int(name == chosen),
        )
        for name in views
    )
    arrows = (
        drawn(SIGNS[rng.choice(("down", "down", "both"))]).replace("<svg", '<svg style="width: 11px"')
        for _ in range(rng.randint(1, 2))
    )
    menus = (tag("PopUpButton", "tool", parts.icon() + arrow, css="gap: 3px") for arrow in arrows)
    items = [
        tag("Group", "across", "".join(segments), css="gap: 1px") * parts.chance(0.6),
        *menus,
        *map(parts.tool, words.some(rng, names, 1, 4)),
    ]
    rng.shuffle(items)
    return tag("Toolbar", "across bar roomy", "".join(items), css="justify-content: end; gap: 14px")


def help_button(parts: Parts) -> str:
    return tag("Button", "button help", "?", label="help")


def edited_list(parts: Parts) -> str:
    """With nothing selected, there is nothing to remove."""
    titles = words.some(parts.rng, words.PLACES, 0, 4)
    chosen = parts.rng.choice([*titles, None])
    rows = "".join(tag("Row", "item", title, selected=title == chosen) for title in titles)
    signs = tag("Button", "sign", drawn(SIGNS["plus"]), label="add")
    signs += tag("Button", "sign" + " off" * (not chosen), drawn(SIGNS["minus"]), label="remove", disabled=not chosen)
    return tag("Group", "", tag("List", "well", rows) + tag(None, "across signs", signs), css="width: 24em")


def grouped_rows(parts: Parts) -> str:
    """As in System Settings: a title at the left of each row, and its control at the right."""

    def row(title: str) -> str:
        by, kind = parts.new_id(), parts.rng.random()
        if kind < 0.6:
            control = parts.toggle("flip", "", parts.chance(0.5), by)
        else:
            control = parts.choice("max-content", by) if kind < 0.8 else parts.button(parts.rng.choice(words.COMMANDS))
        return tag(
            None, "across fold", f'<span id="{by}">{title}</span>{tag(None, "grow", "")}{control}', css="padding: 8px"
        )

    return tag("Group", "card", "".join(map(row, words.some(parts.rng, words.OPTIONS, 2, 5))), css="max-width: 36em")
