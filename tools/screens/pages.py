"""Whole screens, put together at random."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tools.screens import mac, panels, words
from tools.screens.parts import ICONS, SIGNS, Parts, drawn, tag
from tools.screens.rows import list_box, list_view, outline, spreadsheet, table


def answers(parts: Parts) -> str:
    titles = words.some(parts.rng, words.COMMANDS, 1, 3)
    buttons = "".join(parts.button(title, title is titles[-1] and parts.chance(0.7)) for title in titles)
    buttons += mac.help_button(parts) * (parts.theme.look == "mac" and parts.chance(0.5))
    return tag("Group", "across", buttons, css=f"justify-content: {parts.rng.choice(('start', 'end'))}")


def form(parts: Parts) -> str:
    place, width = parts.rng.choice(("above", "left", "left", "right")), parts.rng.randint(9, 22)
    labels = words.some(parts.rng, words.LABELS, 2, 5)
    rows = [parts.labelled(label, place, f"{width if parts.chance(0.8) else 7}em") for label in labels]
    rows += [parts.toggles() for _ in range(parts.rng.randint(0, 2))]
    return tag("Group", "down", "".join(rows) + answers(parts), css="width: max-content")


def settings(parts: Parts) -> str:
    sections = (parts.heading() + parts.toggles() for _ in range(parts.rng.randint(1, 3)))
    style = "down" + " card padded" * parts.chance(0.5)
    return "".join(tag("Group", style, section) for section in sections)


def article(parts: Parts) -> str:
    points = "".join(f"<li>{words.sentences(parts.rng, 1)}</li>" for _ in range(3))
    body = parts.prose() + tag("List", "", points, "ul") * parts.chance(0.4) + parts.prose()
    return tag("Group", "down", parts.heading() + body)


def cards(parts: Parts) -> str:
    ends_in_link = parts.theme.is_page and parts.chance(0.5)

    def card() -> str:
        title = parts.rng.choice(words.COMMANDS)
        action = tag("Link", "link", title, css="width: max-content") if ends_in_link else parts.button(title)
        return tag("Group", "down card padded grow", f"{parts.heading()}<p>{words.sentences(parts.rng, 1)}</p>{action}")

    return tag("Group", "across top", "".join(card() for _ in range(parts.rng.randint(2, 3))))


def accordion(parts: Parts) -> str:
    def fold(title: str, is_open: bool) -> str:
        sign = drawn(SIGNS["down" if is_open else "right"])
        head = tag("DisclosureTriangle", "", sign, value=int(is_open), expanded=int(is_open))
        return tag("Group", "item", head + title) + parts.prose() * is_open

    return tag(
        "Group", "", "".join(fold(title, parts.chance(0.3)) for title in words.some(parts.rng, words.PLACES, 2, 4))
    )


def tabbed(parts: Parts, pages: Sequence[Callable[[Parts], str]] = (form, table, article)) -> str:
    titles = words.some(parts.rng, words.PLACES[:23], 2, 4)
    chosen = parts.rng.choice(titles)
    tabs = (
        tag(
            "RadioButton", "tab" + " chosen" * (title == chosen), title, subrole="AXTabButton", selected=title == chosen
        )
        for title in titles
    )
    strip = tag("Group" if parts.theme.is_page else None, "across tabs", "".join(tabs))
    return tag("TabGroup", "down", strip + parts.rng.choice(pages)(parts))


def toolbar(parts: Parts) -> str:
    tools = "".join(map(parts.tool, words.some(parts.rng, list(ICONS), 3, 7)))
    return tag("Toolbar", "across bar", tools + parts.field("12em") * parts.chance(0.4))


def menu_bar(parts: Parts) -> str:
    titles = sorted(words.some(parts.rng, words.MENUS, 3, 7), key=words.MENUS.index)
    bar = tag("MenuBar", "across", "".join(tag("MenuItem", "item", title) for title in titles), css="gap: 0")
    entries = (
        tag("MenuItem", "item", title + tag(None, "faint", f"Ctrl+{title[0]}", "span") * parts.chance(0.6))
        for title in words.some(parts.rng, words.COMMANDS, 4, 8)
    )
    return bar + tag("Menu", "menu", "".join(entries)) * parts.chance(0.15)


def page_head(parts: Parts) -> str:
    logo = tag(
        "Link", "", parts.rng.choice(words.VALUES[:1] + words.PLACES[:23]), css="font-size: 1.4em; font-weight: bold"
    )
    links = "".join(tag("Link", "item", title) for title in words.some(parts.rng, words.PLACES[:20], 2, 5))
    items = [tag("List", "across", links), tag(None, "grow", "")][:: parts.rng.choice((1, -1))]
    return tag(
        "Group",
        "across bar head",
        logo + "".join(items) + "".join(map(parts.tool, words.some(parts.rng, list(ICONS), 0, 2))),
    )


def sidebar(parts: Parts) -> str:
    titles, has_icons = words.some(parts.rng, words.PLACES, 4, 12), parts.chance(0.5)
    chosen = parts.rng.choice([*titles, None])
    if parts.theme.is_page:
        items = (tag("Link", "item" + " chosen" * (one == chosen), parts.icon() * has_icons + one) for one in titles)
    else:
        items = (tag("Row", "item", parts.icon("AXImage") * has_icons + one, selected=one == chosen) for one in titles)
    return tag("List", "side", "".join(items), css=f"width: {parts.rng.randint(12, 17)}em")


CONTENTS: tuple[Callable[[Parts], str], ...] = (
    *(form, form, form, form, settings, article, cards, tabbed, tabbed, tabbed, accordion),
    *(table, table, spreadsheet, outline, list_box),
    *(
        panels.editor,
        panels.editor,
        panels.keypad,
        panels.icon_grid,
        panels.chart,
        panels.leading_rows,
        panels.search_bar,
    ),
)


def breadcrumbs(parts: Parts) -> str:
    *above, here = words.some(parts.rng, words.PLACES, 2, 4)
    sign, style = parts.rng.choice((" > ", " / ", " › ")), parts.rng.choice(("link", ""))
    return tag("Group", "", sign.join([*(tag("Link", style, title, "span") for title in above), here]))


def linked_lines(parts: Parts) -> str:
    def line() -> str:
        title = parts.rng.choice(words.PLACES)
        title = parts.rng.choice((title, title.lower(), f"https://example.com/{title.split()[0].lower()}"))
        lead = parts.rng.choice(("", "See ", "More is in the ", "Need help? Go to "))
        return tag(None, "", lead + tag("Link", "link", title, "span"), "p")

    return "".join(line() for _ in range(parts.rng.randint(1, 3)))


def tab_strip(parts: Parts) -> str:
    return tabbed(parts, (lambda _: "",))


def one_control(parts: Parts) -> str:
    return parts.labelled(parts.rng.choice(words.LABELS), parts.rng.choice(("above", "left")), "13em")


SMALL_PARTS = (one_control, one_control, one_control, Parts.toggles, answers, tab_strip, breadcrumbs, linked_lines)


def snippet(parts: Parts) -> tuple[str, int, int]:
    """A few things with nothing around them, as in a crop or a first prototype."""
    rng, head = parts.rng, page_head(parts) * (parts.theme.is_page and parts.chance(0.25))
    body = [
        part(parts) for part in (*rng.sample(SMALL_PARTS, rng.randint(1, 2)), *rng.sample(CONTENTS, rng.randint(0, 1)))
    ]
    body += [parts.heading(), *(tag(None, "", label, "p") for label in words.some(rng, words.PLACES, 1, 2))]
    rng.shuffle(body)
    css = f"padding: {rng.randint(12, 50)}px; gap: {rng.randint(12, 32)}px"
    return (
        head + tag(None, "down", "".join(body), css=css),
        rng.randint(440, 1100 if head else 700),
        rng.randint(300, 560),
    )


def screen(parts: Parts) -> tuple[str, int, int]:
    """Its HTML, and its width and height in points."""
    if parts.chance(0.4):
        return snippet(parts)
    rng, look = parts.rng, parts.theme.look
    is_dialog = parts.chance(0.2 if parts.theme.is_page else 0.7 if look == "mac" else 0.5)
    head = mac.title_bar(parts) * (look == "mac")
    own = (mac.edited_list, mac.grouped_rows) * (look == "mac") + (list_view,) * (not parts.theme.is_page)
    if is_dialog:
        body = tag(
            None,
            "down padded",
            rng.choice((form, form, form, tabbed, tabbed, settings, panels.editor, list_box, *own))(parts)
            + rng.choice((answers, *own))(parts),
        )
        return head + body, rng.randint(520, 680), rng.randint(400, 560)
    if parts.theme.is_page:
        head += page_head(parts) * parts.chance(0.8)
    else:
        head += menu_bar(parts) * (look != "mac") + (mac.toolbar if look == "mac" else toolbar)(parts) * parts.chance(
            0.7
        )
    title = parts.heading(1) * parts.theme.is_page
    main = tag("Group", "down padded grow", title + "".join(part(parts) for part in rng.sample((*CONTENTS, *own), 3)))
    body = tag(None, "across top", sidebar(parts) * parts.chance(0.65) + main)
    return head + body, rng.randint(850, 1300), rng.randint(600, 800)
