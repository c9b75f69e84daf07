import pytest

from classic import Box, Node
from classic.lab.evaluation import figures
from classic.lab.evaluation.edit_distance import edit_distance
from classic.lab.evaluation.figures import NO_TRUTH, own_tallies
from classic.lab.evaluation.paper import paper_tallies
from tests.lab.evaluation.builders import compare, node, window

A, B, C, D = (node("Button", x, 0) for x in (0, 100, 200, 300))


def test_element_is_f1_over_boxes_and_role_needs_the_class_too():
    # Three true, two found, both in place: 2 * 2 / 5. A check box is of the button class, and a link is not.
    c = compare(window(A, B, C), window(node("CheckBox", 0, 0), node("Link", 100, 0)))
    assert figures.element(c) == (pytest.approx(4 / 5), 1)
    assert figures.role(c) == (pytest.approx(2 / 5), 1)


@pytest.mark.parametrize(("width", "score"), [(21, 1), (20, 0)])
def test_an_iou_of_exactly_one_half_is_a_miss(width, score):
    assert figures.element(compare(window(A), window(node("Button", 0, 0, width)))).part == score


def test_matching_is_one_to_one():
    assert figures.element(compare(window(A), window(A, A))).part == pytest.approx(2 / 3)


def test_click_takes_a_small_box_but_not_a_huge_one():
    true = window(node("Button", 100, 50), node("StaticText", 200, 50))
    small, huge = node("Image", 115, 55, 5, 5), node("StaticText", 170, 30, 100, 60)
    assert figures.click(compare(true, window(small, huge))).part == 1 / 2


def test_word_counts_exact_words_in_the_right_place():
    true = window(node("StaticText", 0, 0, text="Save all files"), node("StaticText", 100, 0, text="Open"))
    found = window(node("StaticText", 0, 0, text="Save, all flies"), node("StaticText", 300, 0, text="Open"))
    assert figures.word(compare(true, found)).part == 2 * 2 / (4 + 4)


def test_words_on_an_element_with_unknown_text_are_no_false_alarms():
    text, unknown = node("StaticText", 0, 0, text="Hi"), {"role": "AXButton", "bbox": [100, 0, 40, 20]}
    found = window(text, node("Button", 100, 0, text="OK"))
    assert figures.word(compare(window(text, unknown), found)).part == 1
    assert figures.word(compare(window(text, B), found)).part == pytest.approx(2 / 3)


def test_groups_are_compared_without_padding_or_wrappers():
    true = window(node("Group", 0, 0, 140, 20, A, B), node("Group", 200, 0, 140, 20, C, D))
    found = window(node("Group", 0, 0, 190, 150, node("Group", 0, 0, 180, 140, A, B)), C, D, node("Group", 0, 160))
    c = compare(true, found)
    assert figures.group(c).part == pytest.approx(2 * 1 / (2 + 1))
    # Six true edges and five found; the root to the first group, and that to A and to B, are in both.
    assert figures.edge(c).part == pytest.approx(2 * 3 / (6 + 5))


def test_what_has_no_truth_is_not_held_against_a_prediction():
    text = node("StaticText", 100, 100, 80, text="Row")
    extras = B, node("ScrollBar", 390, 0, 10, 200), node("Image", 102, 102, 16, 16)
    assert figures.click(compare(window(A, text, ignore=[[90, 0, 60, 30]]), window(A, text, *extras))).part == 1


def test_labels_states_and_icons_are_counted_case_by_case():
    def screen(label, values, names):
        fields = [node("TextField", 100, y, labelled_by=[0, at, 40, 20]) for y, at in ((0, 0), (30, label))]
        boxes = [node("CheckBox", 200, 30 * row, value=value) for row, value in enumerate(values)]
        return window(*fields, *boxes, *(node("Button", 300, 30 * row, name=name) for row, name in enumerate(names)))

    true = screen(30, [0, 0, 1], ["Go to the previous folder", "Reload", "Print"])
    tallies = own_tallies(compare(true, screen(0, [0, 1, 1], ["back", "close", "print"])))
    assert [tallies[name] for name in ("label", "off", "on", "icon")] == [(1, 2), (1, 2), (1, 1), (2, 3)]


def test_a_figure_with_no_truth_is_not_zero():
    tallies = own_tallies(compare(window(A, B, flat=True), window(node("Group", 0, 0, 140, 20, A, B), C)))
    assert {tallies[name] for name in ("word", "group", "edge", "label", "on", "icon")} == {NO_TRUTH}


def test_the_papers_figures_look_at_parents_alone():
    true = window(node("Group", 0, 0, 140, 20, A, B), C)
    found = window(node("Group", 200, 0, 140, 20, C, D), A, B)
    scores = {name: tally.part for name, tally in paper_tallies(compare(true, found)).items()}
    # Right: the root's three edges, two of them to leaves. Wrong: two under each side's group.
    assert scores == pytest.approx({"paper_f1": 6 / 10, "paper_leaf_f1": 4 / 8, "paper_cm": (1 + 2800 / 80000) / 2})


def row_of(count, y=0):
    return Node(
        "AXWindow",
        Box(0, 0, 9000, 99),
        children=tuple(Node("AXButton", Box(9 * x, y, 9 * x + 8, y + 8)) for x in range(count)),
    )


def test_edit_distance_counts_the_missing_node_and_its_edge():
    assert edit_distance(row_of(3), row_of(2), time_limit=60) == (2, False)


def test_edit_distance_gives_up_at_its_limit_with_the_number_of_true_edges():
    assert edit_distance(row_of(900), row_of(800, y=50), time_limit=0.01) == (900, True)


def test_control_forgives_padding_and_role_and_kind_needs_the_way_to_operate_it():
    true = window(A, node("Link", 100, 0), node("TextField", 200, 0), node("CheckBox", 300, 0))
    found = window(node("Link", 15, 5, 10, 10), node("Button", 100, 0), node("Button", 200, 0), node("Image", 300, 0))
    assert figures.control(compare(true, found)).part == pytest.approx(2 * 3 / 7)
    assert figures.kind(compare(true, found)).part == pytest.approx(2 * 2 / 7)


def test_a_screen_without_controls_has_no_truth_for_them():
    c = compare(window(node("StaticText", 0, 0)), window(A))
    assert figures.control(c) == figures.kind(c) == NO_TRUTH
