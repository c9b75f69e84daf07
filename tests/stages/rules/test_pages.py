"""The rules that weigh most on a web page."""

import pytest

from classic import Role
from tests.drawing import ACCENT, Sketch, near

PAGE, DIALOG = (1100, 640), (800, 500)
PLACES = ("Dashboard", "Projects", "Billing", "Support")


def blank(size=PAGE):
    return Sketch(*size, "white").body(420)


def made_by(engine, sketch, rule):
    return [node for node in engine.infer(sketch.image()).walk() if node.rule == rule]


@pytest.mark.parametrize(("size", "expected"), [(PAGE, PLACES), (DIALOG, ())])
def test_a_sidebar_is_links_on_a_page_but_not_in_a_dialog(engine, size, expected):
    sketch = Sketch(*size, "white").fill(0, 0, 200, size[1], "#e8eaee").text(400, 300, "Displays and keyboards")
    if size == PAGE:
        sketch.text(400, 80, "Ferry timetable", size=26).text(400, 340, "Read the manual", ACCENT)
    for row, place in enumerate(PLACES):
        sketch.text(24, 120 + 38 * row, place)
    links = made_by(engine, sketch, "sidebar_links")
    assert tuple(link.name for link in links) == expected
    assert all(link.role == Role.LINK and link.box.width > 190 for link in links)


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("navigation_bars", PLACES),
        pytest.param("logos", ("Harbour",), marks=pytest.mark.xfail(reason="it is judged a heading", strict=True)),
    ],
)
def test_a_logo_and_a_bar_of_titles_are_links(engine, rule, names):
    sketch = (
        blank().fill(0, 56, PAGE[0], 57).text(30, 28, "Harbour", size=22).text(240, 140, "Ferry timetable", size=26)
    )
    sketch.text(240, 200, "Read the manual", ACCENT)
    for index, place in enumerate(PLACES):
        sketch.text(400 + 90 * index, 28, place)
    assert tuple(link.name for link in made_by(engine, sketch, rule)) == names


def test_all_breadcrumbs_but_the_last_are_links(engine):
    crumbs = made_by(engine, blank().text(240, 110, "Home > Projects > Harbour"), "breadcrumbs")
    assert [crumb.name for crumb in crumbs] == ["Home", "Projects"]


def test_breadcrumbs_are_parted_by_an_arrow_too_small_to_read(engine):
    sketch = blank().text(240, 110, "Projects").stroke((291, 106.5), (294, 110), (291, 113.5), width=1.2)
    crumbs = made_by(engine, sketch.text(298, 110, "Typography"), "breadcrumbs")
    assert [crumb.name for crumb in crumbs] == ["Projects"]


def test_a_bar_chart_is_one_image(engine):
    sketch = blank()
    for index in range(20):
        sketch.fill(300 + 14 * index, 280 - 30 - index * 37 % 90, 308 + 14 * index, 280, ACCENT)
    (chart,) = [leaf for leaf in engine.infer(sketch.image()).leaves() if leaf.box.bottom < 300]
    assert chart.role == Role.IMAGE and near(chart.box, (300, 162, 574, 280))
