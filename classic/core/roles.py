"""The macOS accessibility roles that the engine gives, and how they are spoken."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    BUTTON = "AXButton"
    CHECK_BOX = "AXCheckBox"
    RADIO_BUTTON = "AXRadioButton"
    POP_UP_BUTTON = "AXPopUpButton"
    MENU_ITEM = "AXMenuItem"
    DISCLOSURE_TRIANGLE = "AXDisclosureTriangle"
    LINK = "AXLink"
    TEXT_FIELD = "AXTextField"
    TEXT_AREA = "AXTextArea"
    SLIDER = "AXSlider"
    INCREMENTOR = "AXIncrementor"
    SCROLL_BAR = "AXScrollBar"
    PROGRESS_INDICATOR = "AXProgressIndicator"
    IMAGE = "AXImage"
    STATIC_TEXT = "AXStaticText"

    WINDOW = "AXWindow"
    GROUP = "AXGroup"
    TOOLBAR = "AXToolbar"
    MENU_BAR = "AXMenuBar"
    MENU = "AXMenu"
    TAB_GROUP = "AXTabGroup"
    LIST = "AXList"
    OUTLINE = "AXOutline"
    TABLE = "AXTable"
    ROW = "AXRow"
    CELL = "AXCell"
    SCROLL_AREA = "AXScrollArea"
    SPLIT_GROUP = "AXSplitGroup"
    SHEET = "AXSheet"

    # A proposal that the classify stage has yet to see; never in a finished tree.
    UNKNOWN = "AXUnknown"


INPUTS = frozenset({Role.TEXT_FIELD, Role.TEXT_AREA, Role.INCREMENTOR})
FORM_ROLES = INPUTS | {Role.POP_UP_BUTTON, Role.SLIDER}
TOGGLES = frozenset({Role.CHECK_BOX, Role.RADIO_BUTTON})
PRESSABLE = frozenset({Role.BUTTON, Role.POP_UP_BUTTON, Role.MENU_ITEM, Role.DISCLOSURE_TRIANGLE, Role.LINK})
INTERACTIVE = INPUTS | TOGGLES | PRESSABLE | {Role.SLIDER, Role.SCROLL_BAR}
LEAVES = INTERACTIVE | {Role.PROGRESS_INDICATOR, Role.IMAGE, Role.STATIC_TEXT}
DOCK_ITEM, HEADING, SECURE = "AXApplicationDockItem", "AXHeading", "AXSecureTextField"  # subroles
TOGGLE = "AXToggle"  # a button that stays pressed

# Only where the spoken form is not simply the role's words.
SPOKEN = {
    "AXStaticText": "text",
    "AXCheckBox": "checkbox",
    "AXTextArea": "text entry area",
    "AXIncrementor": "stepper",
    "AXHeading": "heading",
    "AXSwitch": "switch",
    "AXToggle": "toggle button",
    "AXTabButton": "tab",
    "AXSearchField": "search text field",
    "AXSecureTextField": "secure text field",
    "AXCloseButton": "close button",
    "AXMinimizeButton": "minimize button",
    "AXZoomButton": "zoom button",
}


@lru_cache(maxsize=256)
def spoken(role: str, subrole: str | None = None) -> str:
    words = "".join(f" {char.lower()}" if char.isupper() else char for char in role.removeprefix("AX"))
    return SPOKEN.get(subrole or "") or SPOKEN.get(role) or words.strip()
