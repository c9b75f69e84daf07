"""Larger parts that fill a pane: an editor, a keypad, a grid of icons, a chart, rows that lead on, a search bar."""

from __future__ import annotations

from tools.screens import words
from tools.screens.parts import ICONS, SIGNS, Parts, drawn, tag

KEYS = "7 8 9 / 4 5 6 * 1 2 3 - 0 . = +", "sin cos tan ln exp abs min max sum div or inv"


def editor(parts: Parts) -> str:
    """Most of it is often blank."""
    rng = parts.rng
    lines = (
        rng.choice((words.sentences(rng, 2), *words.some(rng, words.VALUES, 1, 1))) for _ in range(rng.randint(0, 4))
    )
    css = f"height: {rng.randint(7, 22)}em; width: {rng.choice(('22em', '36em', '100%'))}; white-space: pre-line; "
    css += (
        f"border-radius: 0; padding: {rng.randint(1, 5)}px; overflow: hidden; "
        + "font-family: monospace" * parts.chance(0.4)
    )
    return tag("TextArea", "field area", "\n".join(lines), css=css)


def keypad(parts: Parts) -> str:
    keys = (parts.control("Button", "button", key, "width: 100%") for key in parts.rng.choice(KEYS).split())
    columns = f"repeat(4, {parts.rng.randint(4, 7)}em)"
    return tag(
        "Group", "", "".join(keys), css=f"display: grid; gap: {parts.rng.randint(2, 6)}px; grid: auto / {columns}"
    )


def icon_grid(parts: Parts) -> str:
    side, hue = parts.rng.randint(32, 64), parts.rng.randrange(360)
    css = f"width: {side}px; height: {side}px; fill: hsl({hue} 65% 60%); stroke: hsl({hue} 60% 40%); stroke-width: .6"
    cells = (
        tag(
            "Group",
            "down",
            parts.icon("AXImage").replace("<svg", f'<svg style="{css}"') + title,
            css="align-items: center; gap: 4px",
        )
        for title in words.some(parts.rng, words.PLACES[:23], 3, 9)
    )
    return tag("List", "", "".join(cells), css="display: grid; gap: 1.5em; grid: auto / repeat(4, 7em)")


def chart(parts: Parts) -> str:
    rng = parts.rng
    width, colour = rng.randint(5, 14), rng.choice(("accent", "faint"))
    bars = (
        tag(None, "", "", css=f"width: {width}px; height: {rng.randint(15, 120)}px; background: var(--{colour})")
        for _ in range(rng.randint(12, 30))
    )
    return tag(
        "Image", "across", "".join(bars), css=f"align-items: end; width: max-content; gap: {rng.randint(3, 8)}px"
    )


def leading_rows(parts: Parts) -> str:
    has_icons, css = parts.chance(0.5), f"padding: {parts.rng.randint(8, 15)}px"
    rows = (
        tag("Link", "across fold", parts.icon() * has_icons + tag(None, "grow", title) + drawn(SIGNS["right"]), css=css)
        for title in words.some(parts.rng, words.PLACES, 2, 6)
    )
    return tag("List", "card", "".join(rows), css="max-width: 32em; overflow: hidden")


def search_bar(parts: Parts) -> str:
    rng = parts.rng
    hint = rng.choice(("Search", "Find a page", "Filter", None))
    said = tag(None, "grow faint", hint) if hint else tag(None, "grow", rng.choice(("", *words.VALUES[:3])))
    css = f"width: {rng.randint(14, 42)}em; border-radius: {rng.choice((4, 99))}px; "
    css += f"padding: {rng.randint(3, 18)}px 14px"
    return tag("TextField", "field", drawn(ICONS["search"]) + said, css=css, subrole="AXSearchField", hint=hint)
