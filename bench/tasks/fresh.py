"""Twenty more tasks in ten other apps, written from their screens before any of their trees was seen.

Packages: gprename, bluefish, lxqt-archiver, zip, texmaker, password-gorilla, python3-easygui, gpsprune, wine, chromium.
"""

from __future__ import annotations

from pathlib import Path

from bench.agent import Agent
from bench.tasks import PATIENCE, answer, comes_to_hold, note, press, task
from bench.tasks.first import archive, comes_to_list
from bench.tasks.launching import WINE, java, page, registry, wine
from classic import Desktop, Locator, expect
from classic.apps.watch.waiting import turns

GPSPRUNE = "/usr/share/gpsprune/gpsprune.jar"
KEY = r"HKCU\Atlas"


def gprename(agent: Agent, desktop: Desktop) -> Locator:
    for name in ("beach.txt", "forest.txt"):
        note(agent, f"trip/{name}", name)
    agent.start("gprename", agent.home / "trip")
    return desktop.window("GPRename")


@task
def gprename_capitalize(agent: Agent, desktop: Desktop) -> bool:
    window = gprename(agent, desktop)
    window.get_by_role("radio", name="Only the first letter").check()
    press(window, "Preview")
    press(window, "Rename")
    return comes_to_hold(agent.home / "trip/Forest.txt", "forest")


@task
def gprename_replace_on_a_tab(agent: Agent, desktop: Desktop) -> bool:
    window = gprename(agent, desktop)
    window.get_by_role("tab", name="Replace / Remove").click()
    window.get_by_label("Replace").fill("beach")
    window.get_by_label("with").fill("coast")
    press(window, "Preview")
    press(window, "Rename")
    return comes_to_hold(agent.home / "trip/coast.txt", "beach")


@task
def bluefish_replace(agent: Agent, desktop: Desktop) -> bool:
    agent.start("bluefish", path := note(agent, text="Milk and milk\n"))
    editor = desktop.window("Bluefish")
    editor.menu("Edit", "Advanced Find & Replace")
    dialog = editor.get_by_role("dialog")
    dialog.get_by_label("Search for").fill("milk")
    dialog.get_by_label("Replace with").fill("tea")
    dialog.get_by_label("Case sensitive matching").check()
    press(dialog, "Replace All")
    press(dialog, "Close")
    editor.menu("File", "Save")
    return comes_to_hold(path, "Milk and tea")


@task
def bluefish_rewrite(agent: Agent, desktop: Desktop) -> bool:
    agent.start("bluefish", path := note(agent))
    editor = desktop.window("Bluefish")
    editor.get_by_text("notes.txt").first.wait_for()
    editor.menu("Edit", "Select All")
    editor.press_sequentially("rye bread")
    editor.menu("File", "Save")
    return comes_to_hold(path, "rye bread") and "milk" not in path.read_text("utf-8")


@task
def archiver_delete(agent: Agent, desktop: Desktop) -> bool:
    path, window = archive(agent, "lxqt-archiver"), desktop.window("papers.zip")
    window.get_by_role("row", has_text="minutes.txt").click()
    window.menu("Edit", "Delete")
    press(window.get_by_role("dialog"), "Yes")
    return comes_to_list(path, "agenda.txt", "plan.txt")


@task
def archiver_think_again(agent: Agent, desktop: Desktop) -> bool:
    path, window = archive(agent, "lxqt-archiver"), desktop.window("papers.zip")
    for name, reply in (("agenda.txt", "No"), ("plan.txt", "Yes")):
        window.get_by_text(name).click()
        window.press("Delete")
        press(window.get_by_role("dialog"), reply)
        expect(window.get_by_role("dialog")).to_be_hidden()
    return comes_to_list(path, "agenda.txt", "minutes.txt")


def texmaker(agent: Agent, desktop: Desktop, wizard: str) -> tuple[Locator, Path]:
    agent.start("texmaker", path := note(agent, "paper.tex"))
    editor = desktop.window("paper.tex")
    editor.menu("Wizard", wizard)
    return editor, path


@task
def texmaker_start_a_report(agent: Agent, desktop: Desktop) -> bool:
    editor, path = texmaker(agent, desktop, "Quick Start")
    editor.get_by_label("Document Class").select_option("report")
    editor.get_by_label("Author").fill("Ada Byron")
    editor.get_by_label("graphicx Package").check()
    press(editor, "OK")
    editor.menu("File", "Save")
    return comes_to_hold(path, "{report}", r"\author{Ada Byron}", "{graphicx}")


@task
def texmaker_make_a_table(agent: Agent, desktop: Desktop) -> bool:
    editor, path = texmaker(agent, desktop, "Quick Tabular")
    editor.get_by_label("Num of Columns").fill("4")
    editor.get_by_label("Bottom Border (last row)").uncheck()
    press(editor, "OK")
    editor.menu("File", "Save")
    return comes_to_hold(path, "{|c|c|c|c|}") and path.read_text("utf-8").count(r"\hline") == 2


@task
def gorilla_make_a_database(agent: Agent, desktop: Desktop) -> bool:
    agent.start("password-gorilla")
    press(desktop.window("Open Password Database"), "New")
    form = desktop.window("Master Password")
    form.get_by_role("textbox").first.fill("open sesame")
    form.get_by_label("Confirm").fill("open sesame")
    press(form, "OK")
    window = desktop.window("Password Gorilla")
    window.menu("File", "Save As")
    window.get_by_label("File name").fill("vault")
    press(window.get_by_role("dialog"), "Save")
    return comes_to_hold(agent.home / "vault.psafe3", "PWS3")


def easygui(agent: Agent, call: str) -> object:
    return agent.start("/usr/bin/python3", "-c", f"import easygui; print(easygui.{call})")


@task
def easygui_form(agent: Agent, desktop: Desktop) -> bool:
    app = easygui(agent, "multenterbox('Who is it for?', 'Parcel', ['Name', 'Street', 'City'], ['', '', 'Leeds'])")
    form = desktop.window("Parcel")
    for label, value in (("Name", "Ada Byron"), ("Street", "12 Mill Lane"), ("City", "York")):
        form.get_by_label(label).fill(value)
    press(form, "OK")
    return answer(app) == (0, "['Ada Byron', '12 Mill Lane', 'York']")


@task
def easygui_one_of_three(agent: Agent, desktop: Desktop) -> bool:
    app = easygui(agent, "buttonbox('The draft has changed.', 'Draft', ['Do not send', 'Send', 'Send later'])")
    press(desktop.window("Draft"), "Send")
    return answer(app) == (0, "Send")


def gpsprune(agent: Agent, desktop: Desktop) -> Locator:
    names = enumerate(("Bridge", "Chapel", "Summit"))
    points = "".join(f'<wpt lat="47.{n}" lon="8.{n * n}"><name>{name}</name></wpt>' for n, name in names)
    java(agent, GPSPRUNE, note(agent, "walk.gpx", f'<?xml version="1.0"?><gpx version="1.0">{points}</gpx>'))
    window = desktop.window("GpsPrune")
    window.get_by_text("Bridge").first.wait_for()
    return window


def finish_saving(desktop: Desktop) -> None:
    press(desktop, "Finish")
    desktop.get_by_label("File Name").fill("walk.txt")
    desktop.get_by_label("File Name").press("Enter")


@task
def gpsprune_save_as_text(agent: Agent, desktop: Desktop) -> bool:
    window, path = gpsprune(agent, desktop), agent.home / "walk.txt"
    window.menu("File", "Save as text")
    window.get_by_label("Semicolon").check()
    window.get_by_label("Output header row").uncheck()
    finish_saving(desktop)
    return comes_to_hold(path, ";Summit") and "Latitude" not in path.read_text("utf-8")


@task
def gpsprune_add_a_point(agent: Agent, desktop: Desktop) -> bool:
    window = gpsprune(agent, desktop)
    window.menu("Point", "Enter point coordinates")
    window.get_by_label("Coordinates").fill("47.3, 8.5")
    window.get_by_label("Waypoint name").fill("Lake")
    press(window, "OK")
    window.menu("File", "Save as text")
    finish_saving(desktop)
    return comes_to_hold(agent.home / "walk.txt", "Lake", "Summit")


def regedit(agent: Agent, desktop: Desktop) -> Locator:
    wine(agent, "reg", "add", KEY, "/v", "Colour", "/d", "green").wait()
    agent.start(*WINE, "regedit")
    window = desktop.window("Registry Editor")
    window.get_by_text("HKEY_CURRENT_USER").dblclick()
    window.get_by_text("Atlas").click()
    return window


@task
def regedit_change_a_value(agent: Agent, desktop: Desktop) -> bool:
    window = regedit(agent, desktop)
    window.get_by_text("Colour").dblclick()
    window.get_by_label("Value data").fill("amber")
    press(window, "OK")
    return any("amber" in registry(KEY) for _ in turns(PATIENCE))


@task
def regedit_delete_a_value(agent: Agent, desktop: Desktop) -> bool:
    window = regedit(agent, desktop)
    window.get_by_text("Colour").click()
    window.menu("Edit", "Delete")
    press(window.get_by_role("dialog"), "Yes")
    return any("Colour" not in registry(KEY) for _ in turns(PATIENCE))


@task
def wordpad_save(agent: Agent, desktop: Desktop) -> bool:
    wine(agent, "write")
    editor = desktop.window("Wordpad")
    editor.press_sequentially("dear diary")
    editor.menu("File", "Save as")
    editor.get_by_label("File name").fill("diary.rtf")
    press(editor.get_by_role("dialog"), "Save")
    return comes_to_hold(agent.home / "diary.rtf", "dear diary")


def depot(agent: Agent, desktop: Desktop) -> tuple[Locator, Path]:
    return desktop.window("Parcel Depot"), page(agent, "depot.html")


@task
def depot_book(agent: Agent, desktop: Desktop) -> bool:
    site, log = depot(agent, desktop)
    site.get_by_label("Sender").fill("Ada Byron")
    site.get_by_label("Weight in kg").fill("12")
    site.get_by_label("Service").select_option("Overnight")
    site.get_by_label("Fragile goods").check()
    press(site, "Book pickup")
    return comes_to_hold(log, "[booked|Ada Byron|12|Overnight|fragile]")


@task
def depot_cancel(agent: Agent, desktop: Desktop) -> bool:
    site, log = depot(agent, desktop)
    press(site.get_by_role("row", has_text="P-2047"), "Cancel")
    press(site.get_by_role("dialog"), "Yes, cancel")
    expect(site.get_by_role("dialog")).to_be_hidden()
    return comes_to_hold(log, "[cancelled|P-2047]")


@task
def depot_read_a_price(agent: Agent, desktop: Desktop) -> bool:
    site, log = depot(agent, desktop)
    price = site.get_by_role("row", has_text="Porto").cell("Price").inner_text()
    site.get_by_label("Sender").fill(price)
    site.get_by_label("Sender").press("Enter")
    return comes_to_hold(log, "[booked|31.05|1|Standard]")


@task
def depot_filter(agent: Agent, desktop: Desktop) -> bool:
    site, log = depot(agent, desktop)
    site.get_by_placeholder("Filter by city").fill("Ghent")
    expect(site.get_by_text("Lisbon")).to_be_hidden()
    expect(site.get_by_text("Delivered")).to_be_visible()
    return comes_to_hold(log, "[filter|Ghent]")
