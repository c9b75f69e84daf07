import pytest
from PIL import Image

from classic import Role
from classic.engine import trace
from classic.stages.layout.marks import Inside
from classic.stages.layout.page import Page
from tests.drawing import ACCENT, INK, LINE, Sketch, near


@pytest.fixture(params=[1, 2], ids=["1x", "2x"])
def read(request, engine):
    """A sketch's tree, with a way to ask for a role's nodes and their boxes in points."""

    def nodes_of(sketch, role):
        root = engine.infer(sketch.body().image(request.param))
        assert root.scale == request.param
        return [(node, node.box.scaled(1 / request.param)) for node in root.search(role=role)]

    return nodes_of


@pytest.mark.parametrize(
    ("ground", "face", "ink"), [("#ececec", "white", INK), ("#282828", "#505050", "white"), ("white", ACCENT, "white")]
)
def test_a_face_with_a_centred_title_is_a_button_in_any_colours(read, ground, face, ink):
    sketch = Sketch(ground=ground).face(40, 80, 120, 104, face, None).text(80, 92, "Cancel", ink, anchor="mm")
    for index, words in enumerate(("Typography", "Displays", "Keyboard")):
        sketch.text(200 + 30 * index, 100 + 40 * index, words, "#888888")
    ((button, box),) = read(sketch, Role.BUTTON)
    assert (button.name, button.rule) == ("Cancel", "buttons")
    assert near(box, (40, 80, 120, 104))


def test_a_field_has_its_text_as_value_and_a_placeholder_as_name(read):
    sketch = (
        Sketch()
        .face(40, 80, 240, 104)
        .text(48, 92, "Lisbon")
        .face(40, 130, 240, 154)
        .text(48, 142, "Street", "#a8a8a8")
    )
    (filled, box), (empty, _) = read(sketch, Role.TEXT_FIELD)
    assert filled.value == "Lisbon" and near(box, (40, 80, 240, 104))
    assert (empty.name, empty.value) == ("Street", None)


def test_a_face_ending_in_an_arrow_is_a_pop_up(read):
    sketch = Sketch().face(40, 80, 200, 104).text(48, 92, "Medium").stroke((182, 90), (186, 94), (190, 90))
    ((pop_up, box),) = read(sketch, Role.POP_UP_BUTTON)
    assert pop_up.value == "Medium" and near(box, (40, 80, 200, 104))


def test_on_macos_a_face_that_ends_in_the_accent_colour_is_a_pop_up(read):
    sketch = Sketch().face(40, 80, 240, 100, outline=None).text(48, 90, "Medium").face(240, 82, 254, 98, ACCENT, None)
    for index, colour in enumerate(("#ff5f57", "#febc2e", "#28c840")):
        sketch.face(8 + 20 * index, 8, 20 + 20 * index, 20, colour, None, 6)
    ((pop_up, box),) = read(sketch, Role.POP_UP_BUTTON)
    assert pop_up.value == "Medium" and near(box, (40, 80, 254, 100))


def test_a_number_with_minus_and_plus_is_a_stepper(read):
    sketch = Sketch().face(40, 80, 160, 108).text(48, 94, "24").stroke((102, 94), (114, 94), width=2)
    sketch.stroke((134, 94), (146, 94), width=2).stroke((140, 88), (140, 100), width=2)
    ((stepper, _),) = read(sketch, Role.INCREMENTOR)
    assert stepper.value == "24"


def test_check_boxes_cover_their_titles_and_have_values(read):
    sketch = (
        Sketch().face(40, 80, 54, 94, ACCENT, None, 3).stroke((43, 87), (46, 91), (51, 83), colour="white", width=2)
    )
    sketch.text(61, 87, "Show hidden files").face(40, 106, 54, 120, radius=3).text(61, 113, "Wrap long lines")
    found = read(sketch, Role.CHECK_BOX)
    assert [(node.name, node.value) for node, _ in found] == [("Show hidden files", 1), ("Wrap long lines", 0)]
    assert all(box.left <= 40 and box.right > 150 for _, box in found)


def test_radio_buttons_come_in_company(read):
    sketch = (
        Sketch().face(40, 80, 56, 96, ACCENT, None, 8).face(45, 85, 51, 91, "white", None, 3).text(63, 88, "Portrait")
    )
    alone = max((node.confidence for node, _ in read(sketch, Role.RADIO_BUTTON)), default=0)
    sketch.face(40, 106, 56, 122, radius=8).text(63, 114, "Landscape")
    assert [(node.name, node.value) for node, _ in read(sketch, Role.RADIO_BUTTON)] == [
        ("Portrait", 1),
        ("Landscape", 0),
    ]
    assert read(sketch, Role.RADIO_BUTTON)[0][0].confidence > alone


@pytest.mark.parametrize(("track", "knob_left", "value"), [(ACCENT, 60, 1), ("#b8b8b8", 42, 0)])
def test_a_switch_is_on_when_its_knob_is_at_the_right(read, track, knob_left, value):
    sketch = Sketch().face(40, 80, 80, 102, track, None, 11).face(knob_left, 82, knob_left + 18, 100, "white", None, 9)
    ((switch, _),) = read(sketch, Role.CHECK_BOX)
    assert (switch.subrole, switch.value) == ("AXSwitch", value)


def test_a_knob_on_a_track_is_a_slider(read):
    ((_, box),) = read(Sketch().fill(40, 90, 240, 94).face(100, 83, 118, 101, radius=9), Role.SLIDER)
    assert near(box, (40, 82, 240, 102))


def test_a_blue_word_in_a_line_is_a_link(read):
    sketch = Sketch().text(100, 90, "Please read the", anchor="rm").text(105, 90, "manual", ACCENT)
    ((link, _),) = read(sketch, Role.LINK)
    assert link.name == "manual"


def test_an_arrow_before_a_row_is_a_disclosure_triangle(read):
    sketch = Sketch().stroke((42, 85), (46, 90), (42, 95)).text(58, 90, "Pictures")
    sketch.stroke((40, 118), (45, 123), (50, 118)).text(58, 120, "Projects")
    assert [node.value for node, _ in read(sketch, Role.DISCLOSURE_TRIANGLE)] == [0, 1]


@pytest.mark.xfail(reason="with no line under the row, the other titles get a chance of a quarter", strict=True)
def test_the_underlined_title_is_the_selected_tab(read):
    sketch = (
        Sketch()
        .text(30, 90, "General")
        .text(110, 90, "Editing")
        .text(185, 90, "Privacy")
        .fill(104, 102, 156, 105, ACCENT)
    )
    assert [(n.name, n.selected) for n, _ in read(sketch, Role.RADIO_BUTTON)] == [
        ("General", False),
        ("Editing", True),
        ("Privacy", False),
    ]


def test_on_a_line_the_underlined_title_is_the_selected_tab(read):
    sketch = Sketch().text(30, 90, "General").text(110, 90, "Editing").text(185, 90, "Privacy").fill(20, 104, 400, 105)
    tabs = read(sketch.fill(104, 102, 156, 105, ACCENT), Role.RADIO_BUTTON)
    assert [(n.name, n.selected) for n, _ in tabs] == [("General", False), ("Editing", True), ("Privacy", False)]


def test_a_default_button_beside_another_is_no_tab(read):
    sketch = (
        Sketch()
        .button(40, 80, "Cancel")
        .face(130, 80, 210, 104, ACCENT, None)
        .text(170, 92, "Save", "white", anchor="mm")
    )
    assert [node.name for node, _ in read(sketch, Role.BUTTON)] == ["Cancel", "Save"]


def test_titles_along_the_top_are_a_menu_bar(read):
    sketch = Sketch().text(10, 12, "File").text(49, 12, "Edit").text(90, 12, "View").text(137, 12, "Help")
    ((bar, _),) = read(sketch, Role.MENU_BAR)
    assert [item.name for item in bar.children] == ["File", "Edit", "View", "Help"]


def test_flat_buttons_take_their_hit_area_from_their_pitch(read):
    sketch = Sketch().fill(0, 40, 420, 41).icon(100, 12).icon(132, 12).icon(164, 12)
    boxes = [box for _, box in read(sketch, Role.BUTTON)]
    assert len(boxes) == 3 and all(near(box, (92 + 32 * i, 4, 124 + 32 * i, 36)) for i, box in enumerate(boxes))


def test_three_lights_are_the_window_buttons(read):
    sketch = Sketch()
    for index, colour in enumerate(("#ff5f57", "#febc2e", "#28c840")):
        sketch.face(12 + 20 * index, 12, 24 + 20 * index, 24, colour, None, 6)
    assert [node.subrole for node, _ in read(sketch, Role.BUTTON)] == [
        "AXCloseButton",
        "AXMinimizeButton",
        "AXZoomButton",
    ]


def test_wrapped_lines_are_one_text(read):
    sketch = Sketch().text(40, 90, "The settings apply to every new").text(40, 106, "window that you open")
    assert read(sketch, Role.STATIC_TEXT)[0][0].text == "The settings apply to every new window that you open"


def test_a_pane_with_line_numbers_is_one_text_area(read):
    sketch = Sketch(height=400).face(10, 40, 410, 200, radius=0)
    for number in range(8):
        sketch.text(30, 52 + 17 * number, str(number + 22), anchor="rm").text(60, 52 + 17 * number, "print(total)")
    ((area, box),) = read(sketch, Role.TEXT_AREA)
    assert area.value.count("\n") == 7 and near(box, (10, 40, 410, 200))


def test_a_blank_coloured_face_is_a_colour_well(read):
    ((well, _),) = read(Sketch().text(40, 92, "Cursor colour").face(140, 82, 172, 102, "#c03020", None, 0), Role.BUTTON)
    assert well.subrole == "AXColorWell"


def test_a_magnifier_and_a_faint_word_are_a_search_field(read):
    sketch = Sketch().face(40, 84, 51, 95, None, INK, 5.5).stroke((49, 93), (54, 98)).text(60, 92, "Search", "#a0a0a0")
    ((field, _),) = read(sketch, Role.TEXT_FIELD)
    assert (field.subrole, field.name) == ("AXSearchField", "Search")


@pytest.mark.parametrize(("hint", "border"), [("Search the web", LINE), ("", None)])
def test_a_large_pill_that_starts_with_a_magnifier_is_a_search_field(read, hint, border):
    sketch = Sketch(700).face(40, 71, 640, 127, outline=border, radius=28).text(92, 99, hint).icon(560, 91)
    ((field, box),) = read(sketch.face(62, 92, 73, 103, None, INK, 5.5).stroke((71, 101), (76, 106)), Role.TEXT_FIELD)
    assert field.subrole == "AXSearchField" and near(box, (40, 71, 640, 127))


def test_a_file_list_has_sort_buttons_and_its_coloured_icons_are_no_check_boxes(engine, screens):
    root = engine.infer(screens / "Thunar" / "documents-list-light-1x.png")
    sorters = [node.name for node in root.walk() if node.subrole == "AXSortButton"]
    assert sorters == ["Name", "Size", "Type", "Date Modified"]
    assert not root.search(role=Role.CHECK_BOX) and not root.search(role=Role.POP_UP_BUTTON)


def test_an_alert_s_centred_lines_and_stacked_buttons_are_no_tabs(engine):
    sketch = Sketch(260, 260)
    for y, line in (
        (40, "Do you want to save the changes"),
        (66, "to this page?"),
        (92, "They will be lost otherwise."),
    ):
        sketch.text(130, y, line, anchor="mm")
    for top, title in ((120, "Save"), (156, "Discard changes"), (200, "Cancel")):
        sketch.face(16, top, 244, top + 28, "#d4d4d4", None, 6).text(130, top + 14, title, anchor="mm")
    controls = engine.infer(sketch.image(2)).interactive().children
    assert [(node.role, node.name) for node in controls] == [
        (Role.BUTTON, n) for n in ("Save", "Discard changes", "Cancel")
    ]


def test_a_list_that_floats_on_a_shadow_is_a_menu_though_it_has_no_shortcuts(read):
    sketch, items = Sketch(ground="white"), ["Open", "Rename", "Duplicate", "Copy", "Share"]
    for reach in range(12, 0, -1):
        sketch.face(
            150 - reach, 50 - reach, 310 + reach, 170 + reach, f"rgb({(f'{219 + 3 * reach},' * 3)[:-1]})", None, 8
        )
    sketch.face(150, 50, 310, 170, "#f4f4f4", LINE, 6)
    for row, title in enumerate(items):
        sketch.text(166, 66 + 22 * row, title)
    assert [node.name for node, _ in read(sketch, Role.MENU_ITEM)] == items


@pytest.mark.parametrize(("width", "tip"), [(1.2, (31, 33)), (3, (34, 33))], ids=["thin and steep", "bold, to the rim"])
def test_a_tick_of_any_weight_is_a_tick(engine, width, tip):
    sketch = Sketch().body().face(20, 30, 36, 46, radius=2).text(44, 38, "Wrap long lines")
    found = trace(engine, sketch.stroke((24, 38), (27, 42), tip, width=width).image())
    assert [box.value for box in found.root.search("Wrap", role=Role.CHECK_BOX)] == [1]
    assert [mark.inside for mark in Page(found.scene, found.proposals, engine.params).marks] == [Inside.TICK]


def test_a_knob_in_its_tracks_colour_makes_a_slider(engine):
    sketch = (
        Sketch().body().text(20, 20, "Minimum rating").fill(20, 58, 250, 62, "#c8c8c8").fill(20, 58, 150, 62, ACCENT)
    )
    assert engine.infer(sketch.face(144, 54, 156, 66, ACCENT, None, 6).image(2)).search(role=Role.SLIDER)


def test_a_key_twice_as_high_as_the_others_is_a_button(engine, screens):
    assert engine.infer(screens / "Galculator" / "basic-light-2x.png").at(636, 600).role == Role.BUTTON


@pytest.mark.parametrize("form", ["JPEG", "shrunk"])
def test_marks_that_blur_has_joined_to_their_titles_keep_their_values(engine, screenshot, tmp_path, form):
    picture, path = Image.open(screenshot).convert("RGB"), tmp_path / ("x.jpg" if form == "JPEG" else "x.png")
    size = picture.size if form == "JPEG" else [side * 2 // 3 for side in picture.size]
    picture.resize(size, Image.Resampling.LANCZOS).save(path, quality=80)
    assert [box.value for box in engine.infer(path).search(role=Role.CHECK_BOX)] == [0, 1, 1, 0, 0, 1]
