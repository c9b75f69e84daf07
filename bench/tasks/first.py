"""Thirty tasks in ten apps, written from their screens before any of their trees was seen.

Packages: yad, l3afpad, engrampa, zip, qt5ct, texworks, tkcon, logisim, wine, chromium.
"""

from __future__ import annotations

import zipfile
from pathlib import Path

from bench.agent import Agent
from bench.tasks import PATIENCE, answer, comes_to_hold, note, press, task
from bench.tasks.launching import java, page, registry, wine
from classic import Desktop, Locator, expect
from classic.apps.watch.waiting import turns

LOGISIM = "/usr/share/logisim/logisim.jar"


@task
def yad_form(agent: Agent, desktop: Desktop) -> bool:
    fields = "--field=Name", "--field=Guests:NUM", "--field=Room:CB", "--field=Breakfast:CHK"
    app = agent.start("yad", "--title=Booking", "--form", *fields, "", "1", "Single!Double!Suite", "FALSE")
    form = desktop.window("Booking")
    form.get_by_label("Name").fill("Ada Byron")
    form.get_by_label("Guests").fill("3")
    form.get_by_label("Room").select_option("Suite")
    form.get_by_label("Breakfast").check()
    press(form, "OK")
    return answer(app) == (0, "Ada Byron|3|Suite|TRUE|")


def yad_stock(agent: Agent, count: int) -> object:
    parts = ["Bolt", "Nut", "Washer", "Rivet", "Hinge", "Spring", "Bracket", "Clamp", "Gasket", "Pulley", "Shim"]
    parts += ["Spindle", "Valve", "Wedge", "Bearing", "Coupler", "Dowel", "Flange", "Grommet", "Latch"]
    rows = (cell for n, part in enumerate(parts[:count]) for cell in (part, 140 + 37 * n, "ABC"[n % 3] + " shelf"))
    columns = "--column=Part", "--column=Stock:NUM", "--column=Place"
    return agent.start(
        "yad", "--title=Parts", "--list", "--width=420", "--height=300", "--print-column=1", *columns, *rows
    )


@task
def yad_read_a_cell(agent: Agent, desktop: Desktop) -> bool:
    app, parts = yad_stock(agent, 5), desktop.window("Parts")
    row = parts.get_by_role("row", has_text="Washer")
    expect(row.cell("Stock")).to_have_text("214")
    row.click()
    expect(row).to_be_selected()
    press(parts, "OK")
    return answer(app) == (0, "Washer|")


@task
def yad_scroll_and_open(agent: Agent, desktop: Desktop) -> bool:
    app, row = yad_stock(agent, 20), desktop.window("Parts").get_by_role("row", has_text="Flange")
    row.scroll_into_view_if_needed()
    row.dblclick()
    return answer(app) == (0, "Flange|")


@task
def yad_log_in(agent: Agent, desktop: Desktop) -> bool:
    buttons = "--button=Don't sign in:1", "--button=Sign in:0"
    app = agent.start("yad", "--title=Account", "--form", "--field=User", "--field=Password:H", *buttons)
    form = desktop.window("Account")
    form.get_by_label("User").fill("ada@example.org")
    form.get_by_label("Password").fill("Tr0ub4dor&3")
    press(form, "Sign in")
    return answer(app) == (0, "ada@example.org|Tr0ub4dor&3|")


@task
def l3afpad_replace(agent: Agent, desktop: Desktop) -> bool:
    agent.start("l3afpad", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.menu("Search", "Replace")
    editor.get_by_label("Find what").fill("milk")
    editor.get_by_label("Replace with").fill("tea")
    editor.get_by_label("Replace all at once").check()
    press(editor, "Find and Replace")
    press(editor.get_by_role("dialog"), "OK")
    editor.menu("File", "Save")
    return comes_to_hold(path, "tea and honey")


@task
def l3afpad_rewrite(agent: Agent, desktop: Desktop) -> bool:
    agent.start("l3afpad", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.get_by_role("textbox").fill("eggs\nflour")
    editor.menu("File", "Save")
    return comes_to_hold(path, "eggs\nflour") and "milk" not in path.read_text("utf-8")


@task
def l3afpad_quit_unsaved(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("l3afpad", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.press_sequentially("oops ")
    editor.menu("File", "Quit")
    press(editor.get_by_role("dialog"), "No")
    expect(editor).to_be_hidden()
    return bool(answer(app)) and "oops" not in path.read_text("utf-8")


def archive(agent: Agent, *program: str) -> Path:
    with zipfile.ZipFile(path := agent.home / "papers.zip", "w") as file:
        for name in ("agenda.txt", "minutes.txt", "plan.txt"):
            file.writestr(name, name)
    agent.start(*program, path)
    return path


def comes_to_list(path: Path, *names: str) -> bool:
    def lists() -> bool:
        return zipfile.is_zipfile(path) and sorted(zipfile.ZipFile(path).namelist()) == sorted(names)

    return any(lists() for _ in turns(PATIENCE))


@task
def engrampa_rename(agent: Agent, desktop: Desktop) -> bool:
    path, window = archive(agent, "engrampa"), desktop.window("papers.zip")
    window.get_by_role("row", has_text="minutes.txt").click()
    window.menu("Edit", "Rename")
    window.get_by_label("New file name").fill("record.txt")
    press(window.get_by_role("dialog"), "Rename")
    return comes_to_list(path, "agenda.txt", "record.txt", "plan.txt")


@task
def engrampa_delete_by_context_menu(agent: Agent, desktop: Desktop) -> bool:
    path, window = archive(agent, "engrampa"), desktop.window("papers.zip")
    window.get_by_text("plan.txt").click(button="right")
    window.get_by_role("menuitem", name="Delete").click()
    expect(window.get_by_role("radio", name="Selected files")).to_be_checked()
    press(window.get_by_role("dialog"), "Delete")
    return comes_to_list(path, "agenda.txt", "minutes.txt")


def qt5ct(agent: Agent, desktop: Desktop) -> tuple[Locator, Path]:
    agent.start("env", "QT_QPA_PLATFORMTHEME=qt5ct", "qt5ct")
    return desktop.window("Qt5 Configuration"), agent.home / ".config/qt5ct/qt5ct.conf"


@task
def qt5ct_choose_a_style(agent: Agent, desktop: Desktop) -> bool:
    window, settings = qt5ct(agent, desktop)
    window.get_by_label("Style").select_option("Windows")
    press(window, "OK")
    return comes_to_hold(settings, "\nstyle=Windows")


@task
def qt5ct_set_an_interval(agent: Agent, desktop: Desktop) -> bool:
    window, settings = qt5ct(agent, desktop)
    window.get_by_role("tab", name="Interface").click()
    window.get_by_label("Double click interval").fill("650")
    window.get_by_label("Menus have icons").uncheck()
    press(window, "OK")
    return comes_to_hold(settings, "double_click_interval=650", "menus_have_icons=false")


@task
def qt5ct_enable_then_choose(agent: Agent, desktop: Desktop) -> bool:
    window, settings = qt5ct(agent, desktop)
    window.get_by_role("radio", name="Custom").check()
    window.get_by_label("Color scheme").select_option("sand")
    press(window, "OK")
    return comes_to_hold(settings, "custom_palette=true", "sand.conf")


@task
def texworks_replace(agent: Agent, desktop: Desktop) -> bool:
    agent.start("texworks", path := note(agent, text="Milk and milk\n"))
    editor = desktop.window("notes.txt")
    editor.menu("Search", "Replace")
    dialog = editor.get_by_role("dialog")
    dialog.get_by_label("Replace").fill("milk")
    dialog.get_by_label("With").fill("tea")
    dialog.get_by_label("Case sensitive").check()
    press(dialog, "Replace All")
    editor.menu("File", "Save")
    return comes_to_hold(path, "Milk and tea")


@task
def texworks_change_case(agent: Agent, desktop: Desktop) -> bool:
    agent.start("texworks", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.menu("Edit", "Select All")
    editor.menu("Edit", "Change Case", "ALL UPPERCASE")
    editor.press("Control+s")
    return comes_to_hold(path, "MILK AND HONEY")


@task
def texworks_save_by_icon(agent: Agent, desktop: Desktop) -> bool:
    agent.start("texworks", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.press_sequentially("oats, ")
    press(editor, "Save")
    return comes_to_hold(path, "oats, milk")


@task
def tkcon_save_the_history(agent: Agent, desktop: Desktop) -> bool:
    agent.start("tkcon")
    console = desktop.window("tkcon")
    console.press_sequentially("expr {6 * 7}\n")
    console.menu("File", "Save", "History")
    console.get_by_label("File name").fill("past.tcl")
    press(console.get_by_role("dialog"), "Save")
    return comes_to_hold(agent.home / "past.tcl", "expr {6 * 7}")


@task
def tkcon_load_a_file(agent: Agent, desktop: Desktop) -> bool:
    for name in ("alpha", "omega"):
        note(agent, f"{name}.tcl", f"set f [open ran.txt w]; puts $f {name}; close $f\n")
    agent.start("tkcon")
    console = desktop.window("tkcon")
    console.menu("File", "Load File")
    console.get_by_role("dialog").get_by_text("omega.tcl").click()
    press(console.get_by_role("dialog"), "Open")
    return comes_to_hold(agent.home / "ran.txt", "omega")


def logisim(agent: Agent, desktop: Desktop) -> Locator:
    java(agent, LOGISIM, "-nosplash")
    return desktop.window("Logisim")


@task
def logisim_add_a_circuit(agent: Agent, desktop: Desktop) -> bool:
    window = logisim(agent, desktop)
    window.menu("Project", "Add Circuit")
    window.get_by_label("Circuit Name").fill("adder")
    press(window, "OK")
    window.menu("File", "Save")
    window.get_by_label("File Name").fill("work.circ")
    press(window.get_by_role("dialog"), "Save")
    return comes_to_hold(agent.home / "work.circ", '<circuit name="adder">')


@task
def logisim_choose_a_template(agent: Agent, desktop: Desktop) -> bool:
    logisim(agent, desktop).menu("File", "Preferences")
    desktop.window("Preferences").get_by_role("tab", name="Template").click()
    desktop.window("Preferences").get_by_label("Empty template").check()
    desktop.window("Preferences").close()
    desktop.window("Untitled").menu("File", "Exit")
    return comes_to_hold(agent.home / ".java/.userPrefs/com/cburch/logisim/prefs.xml", '"templateType" value="0"')


@task
def logisim_discard(agent: Agent, desktop: Desktop) -> bool:
    app, window = java(agent, LOGISIM, "-nosplash"), desktop.window("Logisim")
    window.menu("Project", "Add Circuit")
    window.get_by_role("dialog").get_by_role("textbox").fill("spare")
    window.get_by_role("dialog").get_by_role("textbox").press("Enter")
    expect(window.get_by_text("spare").first).to_be_visible()
    window.menu("File", "Exit")
    press(window.get_by_role("dialog"), "Discard")
    return bool(answer(app)) and not list(agent.home.glob("*.circ"))


@task
def notepad_replace(agent: Agent, desktop: Desktop) -> bool:
    wine(agent, "notepad", (path := note(agent)).name)
    editor = desktop.window("Notepad")
    editor.menu("Search", "Replace")
    editor.get_by_label("Find What").fill("honey")
    editor.get_by_label("Replace With").fill("sugar")
    press(editor, "Find Next")  # Replace All crashes Wine 8's Notepad
    press(editor, "Replace")
    press(editor, "OK")  # there is no more
    press(editor, "Cancel")
    editor.menu("File", "Save")
    return comes_to_hold(path, "milk and sugar")


@task
def notepad_save_as(agent: Agent, desktop: Desktop) -> bool:
    wine(agent, "notepad", note(agent).name)
    editor = desktop.window("Notepad")
    editor.menu("File", "Save as")
    editor.get_by_label("File name").fill("copy.txt")
    press(editor.get_by_role("dialog"), "Save")
    return comes_to_hold(agent.home / "copy.txt", "milk and honey")


@task
def notepad_keep_changes(agent: Agent, desktop: Desktop) -> bool:
    wine(agent, "notepad", (path := note(agent)).name)
    editor = desktop.window("Notepad")
    editor.press_sequentially("jam, ")
    editor.menu("File", "Exit")
    press(desktop, "Yes")
    return comes_to_hold(path, "jam, milk")


@task
def winecfg_choose_a_version(agent: Agent, desktop: Desktop) -> bool:
    app, window = wine(agent, "winecfg"), desktop.window("Wine configuration")
    window.get_by_label("Windows Version").select_option("Windows 10")
    press(window, "OK")
    return bool(answer(app)) and "Windows 10" in registry(r"HKLM\Software\Microsoft\Windows NT\CurrentVersion")


@task
def winecfg_tick_on_a_tab(agent: Agent, desktop: Desktop) -> bool:
    app, window = wine(agent, "winecfg"), desktop.window("Wine configuration")
    window.get_by_role("tab", name="Graphics").click()
    window.get_by_label("Allow the window manager to decorate the windows").uncheck()
    press(window, "OK")
    return bool(answer(app)) and "Decorated    REG_SZ    N" in registry(r"HKCU\Software\Wine\X11 Driver")


def library(agent: Agent, desktop: Desktop) -> tuple[Locator, Path]:
    return desktop.window("Town Library"), page(agent, "library.html")


@task
def library_register(agent: Agent, desktop: Desktop) -> bool:
    site, log = library(agent, desktop)
    site.get_by_label("Full name").fill("Ada Byron")
    site.get_by_label("Passphrase").fill("open sesame")
    site.get_by_label("Branch").select_option("Old Town")
    site.get_by_label("Send reminders").uncheck()
    site.get_by_label("Student").check()
    press(site, "Register")
    return comes_to_hold(log, "[member|Ada Byron|open sesame|Old Town|student]")


@task
def library_renew(agent: Agent, desktop: Desktop) -> bool:
    site, log = library(agent, desktop)
    row = site.get_by_role("row", has_text="Tanaka")
    expect(row.cell("Fine")).to_have_text("3.75")
    press(row, "Renew")
    return comes_to_hold(log, "[renewed|Persuasion]")


@task
def library_return(agent: Agent, desktop: Desktop) -> bool:
    site, log = library(agent, desktop)
    press(site.get_by_role("row", has_text="Moby Dick"), "Return")
    press(site.get_by_role("dialog"), "Return")
    expect(site.get_by_role("dialog")).to_be_hidden()
    expect(site.get_by_role("row", has_text="Moby Dick")).to_have_count(0)
    return comes_to_hold(log, "[returned|Moby Dick]")


@task
def library_scroll_to_export(agent: Agent, desktop: Desktop) -> bool:
    site, log = library(agent, desktop)
    site.get_by_text("Loans").wait_for()
    export = site.get_by_role("button", name="Export loans")
    export.scroll_into_view_if_needed()
    export.click()
    return comes_to_hold(log, "[exported]")


@task
def library_submit_by_key(agent: Agent, desktop: Desktop) -> bool:
    site, log = library(agent, desktop)
    site.get_by_label("Full name").fill("Zoë Müller")
    site.get_by_label("Full name").press("Enter")
    expect(site.get_by_text("Welcome aboard")).to_be_visible()
    return comes_to_hold(log, "[member|Zoë Müller||Harbour|reminders|adult]")
