"""A drawn screen for each family of rules, and what each rule must find on it. The manual shows the same screens."""

from typing import NamedTuple

from bench.odd_images import photo
from classic import Role
from tests.drawing import ACCENT, GROUND, INK, LINE, SMOOTH, Sketch

LIGHTS = "#ff5f57", "#febc2e", "#28c840"
FILES = (
    ("Budget", "12 kB", "Sheet"),
    ("Holiday", "480 kB", "Picture"),
    ("Minutes", "36 kB", "Text"),
    ("Plans", "77 kB", "Drawing"),
)


class Finds(NamedTuple):
    role: Role
    says: str | None = None
    """The text in and under it, joined by spaces."""


def lights(sketch, left=12, top=12):
    for index, colour in enumerate(LIGHTS):
        sketch.face(left + 20 * index, top, left + 12 + 20 * index, top + 12, colour, None, 6)
    return sketch


def tick(sketch, x, y, title):
    sketch.face(x, y, x + 14, y + 14, ACCENT, None, 3).stroke(
        (x + 3, y + 7), (x + 6, y + 11), (x + 11, y + 3), colour="white", width=2
    )
    return sketch.text(x + 21, y + 7, title)


def forms():
    sketch = Sketch(560, 300)
    sketch.text(20, 32, "City:").face(90, 20, 260, 44).text(98, 32, "Lisbon")
    sketch.text(20, 72, "Quality:").face(90, 60, 260, 84).text(98, 72, "Medium").stroke((242, 70), (246, 74), (250, 70))
    sketch.text(20, 114, "Copies:").face(90, 100, 210, 128).text(98, 114, "24").stroke((152, 114), (164, 114), width=2)
    sketch.stroke((184, 114), (196, 114), width=2).stroke((190, 108), (190, 120), width=2)
    sketch.text(20, 160, "Email:").text(92, 160, "Type your address", "#909090").fill(90, 174, 260, 175, "#505050")
    sketch.text(20, 210, "Display:").face(92, 200, 124, 220, "#c03020", INK, 0)
    tick(sketch, 320, 24, "Show hidden files").face(320, 50, 334, 64, radius=3).text(341, 57, "Wrap long lines")
    sketch.face(320, 84, 360, 106, ACCENT, None, 11).face(340, 86, 358, 104, "white", None, 9).text(368, 95, "Sync")
    sketch.fill(320, 133, 520, 137).face(380, 126, 398, 144, radius=9)
    sketch.face(320, 170, 470, 176, ACCENT, None, 3)
    sketch.face(320, 202, 331, 213, None, INK, 5.5).stroke((329, 211), (334, 216)).text(340, 210, "Search", "#a0a0a0")
    return sketch.button(360, 256, "Cancel").button(456, 256, "Apply")


def areas():
    sketch = Sketch(880, 220).face(10, 20, 300, 180, radius=0)
    for number in range(8):
        sketch.text(30, 32 + 17 * number, str(number + 22), anchor="rm").text(60, 32 + 17 * number, "print(total)")
    sketch.face(310, 20, 540, 180, radius=0).text(316, 32, "Dear team, the parcel is on its way").text(
        316, 48, "and should arrive by Friday."
    )
    sketch.face(560, 20, 700, 180, radius=0).face(688, 30, 695, 130, "#909090", None, 3)
    for row, cells in enumerate(FILES):
        sketch.icon(568, 30 + 30 * row).text(592, 38 + 30 * row, cells[0])
    sketch.face(720, 20, 860, 180, radius=0).fill(721, 42, 859, 60, "#c3c3c3")
    for row, cells in enumerate(FILES):
        sketch.text(726, 33 + 18 * row, cells[0])
    return sketch


def bars():
    sketch = Sketch(560, 300).text(10, 12, "File").text(49, 12, "Edit").text(90, 12, "View").text(137, 12, "Help")
    sketch.fill(0, 25, 560, 26).fill(0, 64, 560, 65).icon(16, 37).icon(48, 37).icon(80, 37)
    sketch.text(30, 90, "General").text(110, 90, "Editing").text(185, 90, "Privacy").fill(104, 102, 156, 105, ACCENT)
    sketch.stroke((22, 135), (26, 140), (22, 145)).text(38, 140, "Pictures").stroke(
        (20, 166), (25, 171), (30, 166)
    ).text(38, 168, "Projects")
    sketch.face(330, 90, 520, 210, radius=0)
    for row, (title, keys) in enumerate(
        (("Open…", "Ctrl+O"), ("Save", "Ctrl+S"), ("Print…", "Ctrl+P"), ("Find", "Ctrl+F"), ("Quit", "Ctrl+Q"))
    ):
        sketch.text(350, 102 + 24 * row, title).text(508, 102 + 24 * row, keys, anchor="rm")
    return sketch


def icons():
    sketch = (
        Sketch(560, 300).fill(0, 0, 44, 300, "#d8d8d8").fill(44, 66, 560, 67).text(80, 140, "Typography and displays")
    )
    for row in range(3):
        sketch.icon(14, 80 + 44 * row)
    for index, title in enumerate(("Library", "Displays", "Sharing", "Storage")):
        sketch.icon(142 + 70 * index, 14).text(150 + 70 * index, 46, title, anchor="mm")
    for row in range(3):
        sketch.fill(470, 26 + 6 * row, 486, 28 + 6 * row, INK)
    return sketch


def window():
    sketch = (
        Sketch(560, 300, "white")
        .fill(0, 0, 560, 40, GROUND)
        .fill(0, 40, 560, 41)
        .text(280, 20, "Preferences", anchor="mm")
    )
    sketch.stroke((534, 14), (546, 26), width=2).stroke((534, 26), (546, 14), width=2).fill(
        0, 41, 110, 300, GROUND
    ).fill(110, 41, 111, 300)
    for row, title in enumerate(("General", "Keybindings", "Files", "Templates")):
        sketch.text(55, 66 + 32 * row, title, "#707070" if row else INK, anchor="mm")
    sketch.fill(111, 41, 560, 66, "#f4f4f4").fill(111, 66, 560, 67)
    for x, title in ((111, "Name"), (290, "Size"), (400, "Type")):
        sketch.text(x + 8, 54, title).fill(x - 1, 41, x, 66)
    for row, cells in enumerate(FILES):
        for x, words in zip((119, 298, 408), cells, strict=True):
            sketch.text(x, 82 + 24 * row, words)
    return sketch


def desktop():
    sketch = Sketch(640, 400, "#4a5a80")
    for left, title in ((30, "Groceries"), (340, "Reading")):
        lights(sketch.face(left, 30, left + 270, 280, "white", None, 10), left + 12, 42)
        sketch.text(left + 20, 120, title).button(left + 170, 240, "Apply")
    for index in range(8):
        sketch.face(130 + 48 * index, 345, 170 + 48 * index, 385, ("#e04030", "#30c060", "#f0c020")[index % 3], None, 9)
    return sketch


def page():
    sketch = (
        Sketch(1100, 640, "white")
        .fill(0, 57, 200, 640, "#e8eaee")
        .fill(0, 56, 1100, 57)
        .text(30, 28, "Harbour", size=22)
    )
    for index, place in enumerate(("Pricing", "Guides", "Careers", "Contact")):
        sketch.text(600 + 90 * index, 28, place)
    for row, place in enumerate(("Dashboard", "Projects", "Billing", "Support", "Reports", "Members")):
        sketch.text(24, 120 + 38 * row, place)
    sketch.text(240, 90, "Home > Projects > Ferry").text(240, 140, "Ferry timetable", size=26)
    sketch.text(240, 190, "The boats leave every half hour from the north quay, and they take").text(
        240, 207, "about twenty minutes to cross."
    )
    sketch.text(340, 250, "Please read the", anchor="rm").text(345, 250, "manual", ACCENT)
    for row, title in enumerate(("Tickets", "Luggage", "Parking")):
        sketch.face(240, 290 + 44 * row, 640, 335 + 44 * row, radius=0).text(256, 312 + 44 * row, title)
        sketch.stroke((618, 307 + 44 * row), (623, 312 + 44 * row), (618, 317 + 44 * row))
    for index, title in enumerate(("Share", "Download", "Print", "Export")):
        sketch.text((240, 300, 386, 439)[index], 612, title)
    sketch.text(960, 612, "Upload").stroke((1009, 610), (1013, 614), (1017, 610))
    for row, title in enumerate(("Piers", "Cafes", "Shops")):
        sketch.icon(700, 292 + 26 * row, "#c05020").text(724, 300 + 26 * row, f"{title} are open until ten at night")
    for index in range(20):
        sketch.fill(760 + 14 * index, 540 - 30 - index * 37 % 90, 768 + 14 * index, 540, ACCENT)
    sketch._image.paste(
        photo(240 * SMOOTH // 4, 150 * SMOOTH // 4).resize((240 * SMOOTH, 150 * SMOOTH), 0), (800 * SMOOTH, 90 * SMOOTH)
    )
    return sketch


def groups():
    sketch = Sketch(640, 420, "white").fill(0, 41, 130, 420, "#e4e4e4").fill(0, 0, 640, 40, GROUND).fill(0, 40, 640, 41)
    sketch.icon(16, 12).icon(48, 12).icon(80, 12).icon(112, 12)
    for row, words in enumerate(("Recents", "Desktop", "Projects")):
        sketch.text(16, 70 + 31 * row, words)
    for row, cells in enumerate(FILES):
        sketch.icon(150, 56 + 24 * row)
        for x, words in zip((174, 290, 380), cells, strict=True):
            sketch.text(x, 64 + 24 * row, words)
    sketch.text(150, 200, "Appearance").button(170, 214, "Change").button(170, 248, "Restore")
    sketch.face(150, 320, 420, 400, "#f6f6f6", LINE, 8).text(166, 342, "Storage is nearly full").button(
        324, 362, "Clean up"
    )
    return sketch


def tabbed():
    sketch = Sketch(420, 260).text(30, 30, "General").text(110, 30, "Editing").text(185, 30, "Privacy")
    sketch.face(14, 44, 406, 200, "white", LINE, 0).fill(104, 42, 156, 45, ACCENT)
    tick(sketch, 30, 64, "Show hidden files").face(30, 90, 44, 104, radius=3).text(51, 97, "Wrap long lines")
    sketch.text(30, 140, "City:").face(70, 128, 260, 152).text(78, 140, "Lisbon")
    return sketch.button(230, 220, "Cancel").button(326, 220, "Apply")


def grids():
    sketch = Sketch(560, 260).body(190)
    for index, title in enumerate(("Music", "Photos", "Videos")):
        sketch.face(24 + 80 * index, 60, 72 + 80 * index, 104, ("#e04030", "#30a060", "#3060d0")[index], None, 6)
        sketch.icon(40 + 80 * index, 74, "white").text(48 + 80 * index, 118, title, anchor="mm")
    for index, title in enumerate(("sin", "cos", "tan", "log", "abs", "mod", "and", "not", "xor")):
        sketch.button(290 + 84 * (index % 3), 50 + 28 * (index // 3), title)
    return sketch


def sheet():
    sketch = Sketch(ground="#c8c8c8").text(20, 30, "Security and privacy", "#909090")
    return (
        sketch.face(90, 80, 330, 220, "white", None, 10)
        .text(110, 110, "Restart the computer?")
        .button(230, 180, "Restart")
    )


def articles():
    sketch = Sketch(640, 220, "white")
    for x, shift in ((20, 0), (330, 17)):
        for top in (30, 110 + shift):
            for row, line in enumerate(
                (
                    "The boats leave every half hour from the",
                    "north quay, and they take about twenty",
                    "minutes to cross the open water.",
                )
            ):
                sketch.text(x, top + 17 * row, line)
    return sketch


ROLE_RULES = {
    forms: {
        "fields": Finds(Role.TEXT_FIELD, "Lisbon"),
        "pop_ups": Finds(Role.POP_UP_BUTTON, "Medium"),
        "steppers": Finds(Role.INCREMENTOR, "24"),
        "underlined_fields": Finds(Role.TEXT_FIELD, "Type your address"),
        "swatches": Finds(Role.BUTTON),
        "toggles": Finds(Role.CHECK_BOX, "Wrap long lines"),
        "switches": Finds(Role.CHECK_BOX, "Sync"),
        "sliders": Finds(Role.SLIDER),
        "progress_bars": Finds(Role.PROGRESS_INDICATOR),
        "search_fields": Finds(Role.TEXT_FIELD, "Search"),
        "buttons": Finds(Role.BUTTON, "Apply"),
    },
    areas: {
        "editors": Finds(Role.TEXT_AREA),
        "text_areas": Finds(Role.TEXT_AREA),
        "list_rows": Finds(Role.STATIC_TEXT, "Holiday"),
        "scroll_bars": Finds(Role.SCROLL_BAR),
    },
    bars: {
        "menu_bars": Finds(Role.MENU_ITEM, "View"),
        "bar_buttons": Finds(Role.BUTTON),
        "tabs": Finds(Role.RADIO_BUTTON, "Privacy"),
        "disclosure_triangles": Finds(Role.DISCLOSURE_TRIANGLE),
        "open_menus": Finds(Role.MENU_ITEM, "Save Ctrl+S"),
    },
    icons: {
        "rail_buttons": Finds(Role.BUTTON),
        "captioned_buttons": Finds(Role.BUTTON, "Sharing"),
        "dots_and_bars": Finds(Role.BUTTON),
    },
    window: {
        "lone_buttons": Finds(Role.BUTTON),
        "side_tabs": Finds(Role.RADIO_BUTTON, "Files"),
        "column_headers": Finds(Role.BUTTON, "Size"),
    },
    desktop: {"window_buttons": Finds(Role.BUTTON), "dock": Finds(Role.BUTTON)},
    page: {
        "logos": Finds(Role.LINK, "Harbour"),
        "navigation_bars": Finds(Role.LINK, "Guides"),
        "sidebar_links": Finds(Role.LINK, "Billing"),
        "breadcrumbs": Finds(Role.LINK, "Home"),
        "links": Finds(Role.LINK, "manual"),
        "link_rows": Finds(Role.LINK, "Luggage"),
        "bar_titles": Finds(Role.BUTTON, "Download"),
        "lone_titles": Finds(Role.BUTTON, "Upload"),
        "images": Finds(Role.IMAGE),
        "drawings": Finds(Role.IMAGE),
        "pictures": Finds(Role.IMAGE),
        "paragraphs": Finds(Role.STATIC_TEXT),
    },
}
GROUP_RULES = {
    groups: {
        "toolbars": Finds(Role.TOOLBAR),
        "split_panes": Finds(Role.GROUP, "Recents Desktop Projects"),
        "colour": Finds(Role.GROUP, "Recents Desktop Projects"),
        "tables": Finds(Role.ROW, "Holiday 480 kB Picture"),
        "caption": Finds(Role.GROUP, "Holiday"),
        "sections": Finds(Role.GROUP, "Appearance Change Restore"),
        "long_column": Finds(Role.GROUP, "Appearance Change Restore"),
        "cards": Finds(Role.GROUP, "Storage is nearly full Clean up"),
    },
    tabbed: {
        "tab_groups": Finds(Role.TAB_GROUP),
        "tab_strips": Finds(Role.GROUP, "General Editing Privacy"),
        "tab_pages": Finds(Role.GROUP, "Show hidden files Wrap long lines City: Lisbon"),
        "labelled_controls": Finds(Role.GROUP, "City: Lisbon"),
        "long_row": Finds(Role.GROUP, "City: Lisbon"),
        "ruled_rows": Finds(Role.GROUP, "Cancel Apply"),
    },
    grids: {
        "icon_grids": Finds(Role.LIST, "Music Photos Videos"),
        "keypads": Finds(Role.GROUP, "sin cos tan log abs mod and not xor"),
    },
    bars: {"menus": Finds(Role.MENU_BAR, "File Edit View Help")},
    desktop: {"windows": Finds(Role.WINDOW, "Reading Apply"), "docks": Finds(Role.LIST)},
    sheet: {"sheets": Finds(Role.SHEET, "Restart the computer? Restart")},
    articles: {"prose_columns": Finds(Role.GROUP), "long_text": Finds(Role.GROUP)},
    areas: {"scroll_areas": Finds(Role.SCROLL_AREA), "list_boxes": Finds(Role.LIST, "Budget Holiday Minutes Plans")},
}
