"""The apps on which the actions were developed. Packages: zenity, mousepad, featherpad, idle."""

from __future__ import annotations

from bench.agent import Agent
from bench.tasks import answer, comes_to_hold, note, press, task
from classic import Desktop, Locator, expect

FRUITS = "Apple Banana Cherry Damson Elder Fig Grape Hazel Kiwi Lemon Lime Mango Melon Olive Peach Pear Plum Quince"
IDLE = "/usr/bin/python3", "-m", "idlelib"


@task
def fill_a_form(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--forms", "--add-entry=City", "--add-entry=Street", "--add-password=Code word")
    for label, text in (("Street", "Quay"), ("Code word", "otter"), ("City", "Lisbon")):
        desktop.get_by_label(label).fill(text)
    expect(desktop.get_by_label("City")).to_have_value("Lisbon")
    press(desktop, "OK")
    return answer(app) == (0, "Lisbon|Quay|otter")


@task
def tick_and_verify(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--text-info", f"--filename={note(agent)}", "--checkbox=I accept the terms")
    terms = desktop.get_by_role("checkbox", name="I accept the terms")
    was_ticked = terms.is_checked()
    terms.check()
    press(desktop, "OK")
    return not was_ticked and answer(app) == (0, "")


@task
def pick_a_row(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--list", "--height=320", "--column=Fruit", *FRUITS.split()[:5])
    desktop.get_by_text("Cherry").click()
    press(desktop, "OK")
    return answer(app) == (0, "Cherry")


@task
def scroll_to_a_row(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--list", "--title=Fruit", "--height=300", "--column=Fruit", *FRUITS.split())
    plum = desktop.window("Fruit").get_by_text("Plum")
    plum.scroll_into_view_if_needed()
    plum.click()
    press(desktop, "OK")
    return answer(app) == (0, "Plum")


@task
def tick_two_rows(agent: Agent, desktop: Desktop) -> bool:
    rows = (cell for fruit in FRUITS.split()[:4] for cell in ("FALSE", fruit))
    app = agent.start("zenity", "--list", "--checklist", "--height=320", "--column=Buy", "--column=Fruit", *rows)
    for fruit in ("Banana", "Damson"):
        desktop.get_by_role("row", has_text=fruit).get_by_role("checkbox").check()
    press(desktop, "OK")
    return answer(app) == (0, "Banana|Damson")


@task
def choose_from_a_pop_up(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--forms", "--add-combo=Size", "--combo-values=Small|Medium|Large", "--add-entry=Name")
    desktop.get_by_label("Size").select_option("Medium")
    press(desktop, "OK")
    return answer(app) == (0, "Medium|")


@task
def wait_for_a_dialog(agent: Agent, desktop: Desktop) -> bool:
    ask = "sleep 2; exec zenity --question --text='Keep the draft?' --ok-label=Keep --cancel-label=Discard"
    app = agent.start("sh", "-c", ask)
    press(desktop.get_by_role("dialog"), "Discard")
    expect(desktop.get_by_role("dialog")).to_be_hidden()
    return answer(app) == (1, "")


@task
def confirm_an_absence(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("zenity", "--question", "--text=Store the file?", "--ok-label=Save", "--cancel-label=Later")
    desktop.get_by_role("button", name="Save").wait_for()
    is_absent = not any(desktop.get_by_role("button", name=name).count() for name in ("Save As", "Delete", "Cancel"))
    press(desktop, "Save")
    return is_absent and answer(app) == (0, "")


@task
def answer_the_front_one_of_two(agent: Agent, desktop: Desktop) -> bool:
    back = agent.start("zenity", "--info", "--title=Backup", "--width=700", "--height=400", "--text=Copied")
    desktop.get_by_text("Copied").wait_for()
    front = agent.start("zenity", "--info", "--title=Printer", "--text=Out of paper")
    press(desktop.window("Printer"), "OK")
    return answer(front) == (0, "") and back.poll() is None


def editing(desktop: Desktop, text: str) -> Locator:
    editor = desktop.window("notes.txt")
    editor.get_by_text("milk and honey").click()
    editor.press("Control+End")
    editor.press_sequentially(text)
    return editor


def save_from_the_menu(agent: Agent, desktop: Desktop, *editor: str) -> bool:
    agent.start(*editor, path := note(agent))
    editing(desktop, "bread").menu("File", "Save")
    return comes_to_hold(path, "bread")


@task
def mousepad_save(agent: Agent, desktop: Desktop) -> bool:
    return save_from_the_menu(agent, desktop, "mousepad")


@task
def mousepad_replace(agent: Agent, desktop: Desktop) -> bool:
    agent.start("mousepad", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.menu("Search", "Find and Replace")
    dialog = editor.get_by_role("dialog")
    dialog.get_by_label("Search for").fill("milk")
    dialog.get_by_label("Replace with").fill("tea")
    dialog.get_by_role("checkbox", name="Replace all in").check()
    press(dialog, "Replace All")
    press(dialog, "Close")
    expect(dialog).to_be_hidden()
    editor.press("Control+s")
    return comes_to_hold(path, "tea and honey")


@task
def mousepad_discard(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("mousepad", path := note(agent))
    editor = editing(desktop, "oops")
    editor.menu("File", "Quit")
    press(editor, "Don't Save")
    return answer(app) == (0, "") and "oops" not in path.read_text("utf-8")


@task
def mousepad_convert_case(agent: Agent, desktop: Desktop) -> bool:
    agent.start("mousepad", path := note(agent))
    editor = desktop.window("notes.txt")
    editor.menu("Edit", "Select All")
    editor.menu("Edit", "Convert", "To Uppercase")
    editor.press("Control+s")
    return comes_to_hold(path, "MILK AND HONEY")


@task
def featherpad_save(agent: Agent, desktop: Desktop) -> bool:
    return save_from_the_menu(agent, desktop, "featherpad")


@task
def featherpad_tick_a_preference(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("featherpad")
    editor = desktop.window("Untitled")
    editor.menu("Options", "Preferences")
    editor.get_by_role("tab", name="Text").click()
    editor.get_by_label("Always show line numbers").check()
    press(editor, "Close")
    editor.menu("File", "Quit")
    return bool(answer(app)) and comes_to_hold(agent.home / ".config/featherpad/fp.conf", "lineNumbers=true")


@task
def featherpad_keep_changes(agent: Agent, desktop: Desktop) -> bool:
    app = agent.start("featherpad", path := note(agent))
    editor = editing(desktop, "jam")
    editor.menu("File", "Quit")
    press(editor.get_by_role("dialog"), "Save")
    return comes_to_hold(path, "jam") and bool(answer(app))


@task
def idle_save(agent: Agent, desktop: Desktop) -> bool:
    return save_from_the_menu(agent, desktop, *IDLE)


def idle_settings(agent: Agent, desktop: Desktop, page: str) -> Locator:
    agent.start(*IDLE, note(agent))
    desktop.window("notes.txt").menu("Options", "Configure IDLE")
    desktop.window("Settings").get_by_role("tab", name=page).click()
    return desktop.window("Settings")


@task
def idle_tick_and_verify(agent: Agent, desktop: Desktop) -> bool:
    settings = idle_settings(agent, desktop, "Fonts")
    settings.get_by_label("Bold").check()
    press(settings, "Ok")
    return comes_to_hold(agent.home / ".idlerc/config-main.cfg", "font-bold = True")


@task
def idle_fill_and_choose(agent: Agent, desktop: Desktop) -> bool:
    settings = idle_settings(agent, desktop, "Windows")
    settings.get_by_label("Open Edit Window").check()
    settings.get_by_label("Height").fill("33")
    press(settings, "Ok")
    return comes_to_hold(agent.home / ".idlerc/config-main.cfg", "height = 33", "editor-on-startup = 1")


@task
def idle_replace(agent: Agent, desktop: Desktop) -> bool:
    agent.start(*IDLE, path := note(agent))
    editor = desktop.window("notes.txt")
    editor.menu("Edit", "Replace")
    editor.get_by_label("Find").fill("honey")
    editor.get_by_label("Replace with").fill("sugar")
    press(editor, "Replace All")
    editor.menu("File", "Save")
    return comes_to_hold(path, "milk and sugar")
