"""The bridge at work: each view, key and request in turn, and what the screen reader is then given."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue
from time import monotonic

from classic.apps.bridge.cursor import moved, searched
from classic.apps.bridge.eyes import BUSY, Eyes
from classic.apps.bridge.hands import Hands, Refused
from classic.apps.bridge.items import DOUBTFUL, ROOT, UNLABELLED, Items, id_of, items_of, name_of, value_of
from classic.apps.bridge.keys import IN_A_LINE, IN_A_TEXT, Chord, Keys
from classic.apps.bridge.news import News, message_in
from classic.apps.bridge.publisher import Connected, Publisher, Request
from classic.apps.bridge.systems import System
from classic.apps.bridge.view import View
from classic.apps.desktop.stack import Kind
from classic.core.errors import UnavailableError
from classic.core.node import Node
from classic.core.roles import INPUTS, INTERACTIVE, Role

TICK = 0.04  # seconds that an event from another thread may wait
ANSWER = 2 * BUSY  # seconds after a press in which a change is taken for its answer
KEPT_CURSORS = 32  # windows
BLACK = "The screen is black, so nothing can be read. Turn off the screen curtain, or unlock the screen"
OPENERS = Role.MENU, Role.SHEET, Role.WINDOW

Event = View | Chord | Request | Connected | None

log = logging.getLogger("classic")


class Session:
    def __init__(self, system: System, eyes: Eyes, hands: Hands, keys: Keys, says_changes: bool = True) -> None:
        self._system, self._eyes, self._hands, self._keys = system, eyes, hands, keys
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._publisher, self._news = Publisher(system, self._events.put), News()
        self._view: View | None = None
        self._items: Items = {}
        self._cursors: dict[int, Node] = {}
        """In each window and menu, to come back to."""
        self._lost: Node | None = None
        """What vanished from under the cursor since the last key. Its window may only have been half repainted."""
        self._has_keys, self._says_changes = True, says_changes
        self._entered: str | None = None
        """The field that is being typed into."""
        self._opener: str | None = None
        """Where the cursor was when a dialog or a menu opened within the window."""
        self._search: str | None = None
        self._last_search = ""
        self._pressed_at = -ANSWER
        self._notices: list[str] = []

    def run(self, stopped: threading.Event) -> None:
        watching = threading.Thread(target=self._eyes.watch, args=(self._events.put, stopped), daemon=True)
        watching.start()
        try:
            while not stopped.is_set():
                for chord in self._system.wait_for_keys(TICK):
                    self._events.put(chord)
                self.catch_up()
                self._hands.put_back()
        finally:
            stopped.set()
            self._system.hold(None, ())
            self._hands.put_back(at_once=True)
            self._eyes.hurry()
            watching.join()

    def catch_up(self) -> None:
        while not self._events.empty():
            self._try(self._events.get())

    def _try(self, event: Event) -> None:
        try:
            self.handle(event)
        except UnavailableError:
            raise
        except Exception as error:  # its user has no other way to see, so one bad update must not end it
            log.warning("an update was passed over: %s: %s", type(error).__name__, error)

    def handle(self, event: Event) -> None:
        if isinstance(event, Connected):
            return self._publisher.resend()
        if event is None:
            self._view, self._search, self._entered, self._lost = None, None, None, None
            self._system.hold(None, ())
            return self._publisher.rest()
        try:
            if isinstance(event, View):
                self._see(event)
            elif self._view and isinstance(event, Request):
                self._answer(self._view, event)
            elif self._view and isinstance(event, Chord):
                self._obey(self._view, event)
        except Refused as reason:
            self._notices.append(str(reason))
        if self._view:
            self._publish(self._view)
        return None

    @property
    def _cursor(self) -> Node | None:
        found = self._view and self._view.find(_ref(self._cursors.get(self._view.layers[-1].id)))
        return found[1] if found else None

    def _go(self, view: View, to: Node | str) -> None:
        if isinstance(to, str):
            self._notices.append(to)
            return
        self._cursors.pop(view.layers[-1].id, None)
        self._cursors[view.layers[-1].id] = to
        self._cursors = dict(list(self._cursors.items())[-KEPT_CURSORS:])
        self._entered = self._entered if self._entered == to.ref else None

    def _publish(self, view: View) -> None:
        cursor, notice, self._notices = self._cursor, ". ".join(filter(None, self._notices)), []
        is_typing = cursor is not None and cursor.ref == self._entered
        theirs = () if not (cursor and is_typing) else IN_A_TEXT if cursor.role == Role.TEXT_AREA else IN_A_LINE
        held = [c for c, command in self._keys.items() if command == "mode" or (self._has_keys and c.key not in theirs)]
        leads = self._has_keys and not is_typing and len(view.layers) == 1
        self._system.hold(view.window, None if self._search is not None else held, leads)
        self._publisher.show(self._items, view.layers[0].live.area, id_of(cursor) if cursor else ROOT, notice)

    def _see(self, view: View) -> None:
        before, was_at = self._view, self._cursor
        self._view, self._items = view, items_of(view)
        stops, is_caused = view.stops(), monotonic() - self._pressed_at < ANSWER
        known = {node.ref for _, node in before.nodes()} if before else set()
        opened = [n for n in view.layers[0].root.walk() if before and n.role in OPENERS and n.ref not in known]
        new_controls = [stop for stop in stops if stop.ref not in known and stop.role in INTERACTIVE]
        lit = next((stop for stop in stops if stop.selected), None) if len(view.layers) > 1 else None
        was_lit = before and lit and (old := before.find(lit.ref)) and old[1].selected
        said: list[str] = []
        if view.is_black:
            self._notices += [] if before and before.is_black else [BLACK]
        elif not stops:
            self._notices += [] if before and not before.stops() else ["Nothing can be read in this window"]
        elif lit and not was_lit:
            self._go(view, lit)
            self._notices += [_words_of(lit)] if lit.ref == _ref(was_at) else []  # the key that lit it is answered
        elif opened and (inside := [stop for stop in stops if stop in opened[0].leaves()]):
            self._opener = _ref(was_at)
            self._go(view, _entrance(inside))
            said += ["Menu"] if opened[0].role == Role.MENU else ["Dialog", message_in(inside)]
        elif found_again := [s for s in stops if (lost := self._lost) and s.name == lost.name and s.box.iou(lost.box)]:
            self._lost = None
            self._go(view, found_again[0])
        elif before and is_caused and len(new_controls) > 1 and not (self._entered or self._opener or view.layers[1:]):
            self._go(view, new_controls[0])
        elif self._cursor not in stops:
            place = self._cursors.get(view.layers[-1].id)
            back = [stop for stop in stops if stop.ref == self._opener and was_at and not view.find(was_at.ref)]
            self._go(view, back[0] if back else _nearest(stops, place) if place else _entrance(stops))
            self._opener, self._lost = None, None if back else self._lost or place
            said += ["Dialog", message_in(stops)] if not before and view.window.kind is Kind.DIALOG else []
        if before and not opened and not (view.is_black or before.is_black):
            said += self._news.of(view.changes, _ref(self._cursor), monotonic(), is_caused)
        self._notices += said if self._says_changes else []

    def _answer(self, view: View, request: Request) -> None:
        node = next((node for _, node in view.nodes() if id_of(node) == request.target), None)
        if node is None or node.children:
            return
        if node not in view.stops():
            raise Refused("That is behind a menu or a dialog")
        self._lost = None
        self._go(view, node)
        if request.action == "CLICK" or (request.action == "FOCUS" and _is_sure_field(node)):
            self._press(view, node)
        elif request.action == "SHOW_CONTEXT_MENU":
            self._act(view, node, self._hands.right_click)

    def _obey(self, view: View, chord: Chord) -> None:
        command, node, self._lost = self._keys.get(chord), self._cursor, None
        if self._search is not None:
            self._type_to_search(view, chord, self._search)
        elif command == "mode":
            self._has_keys, self._entered = (
                not self._has_keys or (not self._system.shares_keys and bool(self._entered)),
                None,
            )
            self._notices.append(f"Bridge keys {'on' if self._has_keys else 'off'}")
        elif command == "changes":
            self._says_changes = not self._says_changes
            self._notices.append(f"Changes {'spoken' if self._says_changes else 'silent'}")
        elif command == "search":
            self._search = ""
            self._notices.append("Search for")
        elif command == "read_again":
            self._eyes.hurry(again=True)
            self._notices.append(BLACK if view.is_black else _words_of(node) if node else "")
        elif command == "press" and node:
            self._press(view, node)
        elif command in ("context_menu", "scroll_down", "scroll_up") and node:
            self._act(
                view, node, self._hands.right_click if command == "context_menu" else getattr(self._hands, command)
            )
        elif command:
            self._go(view, to := BLACK if view.is_black else moved(view, _ref(node), command))
            self._notices += [_words_of(to)] if isinstance(to, Node) and to is node else []  # no key goes unanswered
            # Reading past a field clicks nothing; going to it by its kind does.
            if isinstance(to, Node) and command.endswith(("_control", "_field")) and _is_sure_field(to):
                self._press(view, to)

    def _type_to_search(self, view: View, chord: Chord, words: str) -> None:
        if chord.key == "enter":
            self._search, self._last_search = None, words or self._last_search
            node = self._cursor
            found = searched(view, _ref(node), self._last_search)
            self._go(view, _words_of(found) if isinstance(found, Node) and found is node else found)
        elif chord.key == "escape" or self._keys.get(chord) == "mode":
            self._search = None
            self._notices.append("Search ended")
        else:
            self._search = words[:-1] if chord.key == "backspace" else words + chord.typed

    def _press(self, view: View, node: Node) -> None:
        if node.role == Role.SLIDER:
            raise Refused("A press would move this slider. Turn the bridge's keys off, and use the app's own")
        if node.enabled is False:
            self._notices.append("It looks unavailable")
        if node.role not in INPUTS or node.ref != self._entered:
            self._act(view, node, self._hands.click)
        self._entered = node.ref if node.role in INPUTS else None
        # By name, since Orca takes a focus that follows a click in silence.
        self._notices += [f"Editing {name_of(node)}".strip()] if self._entered else []

    def _act(self, view: View, node: Node, act: Callable[[View, Node], None]) -> None:
        try:
            act(view, node)
            self._pressed_at = monotonic()
        finally:
            self._eyes.hurry(node)


def _ref(node: Node | None) -> str | None:
    return node.ref if node else None


def _words_of(node: Node) -> str:
    return f"{name_of(node) or UNLABELLED} {value_of(node)}".strip()


def _is_sure_field(node: Node) -> bool:
    """What may be a button is not clicked unasked."""
    return node.role in INPUTS and node.confidence >= DOUBTFUL


def _entrance(stops: list[Node]) -> Node:
    """Where the cursor starts: on what has the focus, or else on the first control."""
    return max(stops, key=lambda stop: (stop.extra.get("focused") is True, stop.role in INTERACTIVE))


def _nearest(stops: list[Node], gone: Node) -> Node:
    return min(
        stops, key=lambda stop: abs(stop.box.centre_x - gone.box.centre_x) + abs(stop.box.centre_y - gone.box.centre_y)
    )
