"""What has rows: tables, spreadsheets, outlines and list boxes."""

from __future__ import annotations

from string import ascii_uppercase

from tools.screens import words
from tools.screens.parts import SIGNS, Parts, drawn, tag


def table(parts: Parts) -> str:
    if not parts.theme.is_page and parts.chance(0.7):
        return list_view(parts)
    rng, columns = parts.rng, parts.rng.randint(2, 5)
    kinds = [words.PLACES, *rng.choices((words.VALUES, words.OPTIONS, [f"{n * 37},{n}20" for n in range(9)]), k=4)]
    linked, badged = (parts.theme.is_page and parts.chance(0.4) for _ in range(2))
    has_icons = not linked and parts.chance(0.35)

    def cell(column: int) -> str:
        text = rng.choice(kinds[column]) * (not column or columns < 3 or parts.chance(0.9))
        if linked and not column:
            text = tag("Link", "link", text, "span")
        if has_icons and not column:
            text = tag(None, "across", parts.icon("AXImage") + text, css="gap: .5em")
        return tag(
            "Cell", "", tag(None, "badge", text, "span") if badged and column == 1 else text, "td", column=column
        )

    chosen = rng.randint(0, 9) if not parts.theme.is_page else None
    titles = enumerate(rng.sample(words.LABELS, columns))
    head = tag("Row", "", "".join(tag("Cell", "", title, "th", column=at) for at, title in titles), "tr")
    rows = (
        tag("Row", "", "".join(map(cell, range(columns))), "tr", selected=row == chosen)
        for row in range(rng.randint(3, 7))
    )
    return tag("Table", rng.choice(("ruled", "grid", "striped", "")), head + "".join(rows), "table")


def app_icon(parts: Parts, side: float) -> str:
    """As round or as square as a toggle's mark, but in colours of its own."""
    hue = parts.rng.randrange(360)
    ground = f"linear-gradient(hsl({hue} 80% 62%), hsl({hue + parts.rng.choice((0, 20, 120))} 75% 42%))"
    css = f"width: {side}em; height: {side}em; background: {ground}; border-radius: {parts.rng.choice((22, 50))}%"
    return tag("Image", "app", parts.icon(), css=css)


def list_view(parts: Parts) -> str:
    """A desktop's table: its headers sort it, a row may start with a tick and an icon, and its stripes run on."""
    rng, columns = parts.rng, parts.rng.randint(1, 4)
    kinds = [words.PLACES, *rng.choices((words.VALUES, [f"{n * 37} kB" for n in range(9)]), k=3)]
    has_ticks, has_icons, chosen, sorted_by = parts.chance(0.5), parts.chance(0.5), rng.randint(0, 9), rng.randint(0, 5)
    has_ring, side = parts.chance(0.3), rng.choice((1.1, 1.25, 1.6))

    def header(at: int, title: str) -> str:
        arrow = drawn(SIGNS["down"]) * (at == sorted_by)
        return tag("Cell", "", tag("Button", "sort", title + arrow, subrole="AXSortButton"), "th", column=at)

    def cell(row: int, at: int) -> str:
        by = parts.new_id()
        inside = f'<span id="{by}">{rng.choice(kinds[at])}</span>'
        if not at:
            tick = parts.toggle("check", "", parts.chance(0.5), by) * has_ticks
            inside = tag(None, "across", tick + app_icon(parts, side) * has_icons + inside, css="gap: .5em")
        return tag("Cell", "ring" * (has_ring and (row, at) == (0, columns - 1)), inside, "td", column=at)

    titles = (header(at, title) for at, title in enumerate(rng.sample(words.LABELS, columns)))
    head = tag("Row", "", "".join(titles), "tr") * (columns > 1)
    rows = [
        tag("Row", "", "".join(cell(row, at) for at in range(columns)), "tr", selected=row == chosen)
        for row in range(rng.randint(2, 8))
    ]
    rows += [tag(None, "", "<td>&nbsp;</td>" * columns, "tr")] * rng.randint(0, 6)
    style = "view" + " striped" * parts.chance(0.5) + " plain" * parts.chance(0.4)
    return tag(None, "well", tag("Table", style, head + "".join(rows), "table"), css=f"max-width: {8 + 13 * columns}em")


def spreadsheet(parts: Parts) -> str:
    """Many of its cells are empty, and its numbers keep to the right."""
    rng, columns, filled = parts.rng, parts.rng.randint(3, 6), parts.rng.uniform(0.4, 0.9)

    def cell(column: int) -> str:
        text = str(rng.randint(1, 10 ** rng.randint(1, 4))) if column > 1 else rng.choice(words.LABELS)
        side = "right" if column > 1 else "left"
        return tag("Cell", "", text * parts.chance(filled), "td", f"text-align: {side}; width: 7em", column=column)

    def line(first: object, cells: str) -> str:
        return tag("Row", "", tag("Cell", "rim", str(first), "th", column=0) + cells, "tr")

    letters = "".join(tag("Cell", "rim", ascii_uppercase[at - 1], "th", column=at) for at in range(1, columns))
    lines = (line(number, "".join(map(cell, range(1, columns)))) for number in range(1, rng.randint(5, 9)))
    return tag("Table", "grid", line("", letters) + "".join(lines), "table", "width: max-content")


def outline(parts: Parts) -> str:
    titles, levels, has_icons = words.some(parts.rng, words.PLACES, 5, 9), [1], parts.chance(0.6)
    for _ in titles:
        levels.append(parts.rng.randint(1, levels[-1] + 1))
    chosen, indent = parts.rng.choice([*titles, None]), parts.rng.uniform(1, 1.6)

    def row(title: str, level: int, is_open: bool) -> str:
        sign = drawn(SIGNS["down" if is_open else "right"])
        handle = tag("DisclosureTriangle", "", sign, value=int(is_open), expanded=int(is_open))
        handle = handle if is_open or parts.chance(0.4) else tag(None, "", "", css="width: 1.15em")
        inside, css = handle + parts.icon("AXImage") * has_icons + title, f"padding-left: {indent * level - 0.7}em"
        return tag("Row", "item", inside, css=css, level=level, selected=title == chosen)

    rows = (row(title, levels[at], levels[at + 1] > levels[at]) for at, title in enumerate(titles))
    return tag("Outline", "well", "".join(rows), css="width: 20em")


def list_box(parts: Parts) -> str:
    share = parts.rng.choice((0.2, 0.2, 0.7))
    titles = words.some(parts.rng, words.PLACES, 3, 7)
    rows = (tag("Row", "item", title, css="padding-block: 2px", selected=parts.chance(share)) for title in titles)
    return tag("List", "well", "".join(rows), css="width: 18em")
