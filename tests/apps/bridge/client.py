"""An AT-SPI client that shares no code with classic, for Debian's Python: client.py TITLE [press|focus NAME ROLE]."""

import json
import sys

import pyatspi


def walk(node):
    yield node
    for child in filter(lambda child: child is not None, node):
        yield from walk(child)


def told(node):
    text = node.queryText().getText(0, -1) if "Text" in node.get_interfaces() else None
    box = list(node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS))
    states = [pyatspi.stateToString(state) for state in node.getState().getStates()]
    return {"role": node.getRoleName(), "name": node.name, "text": text, "box": box, "states": states}


title, *request = sys.argv[1:]
nodes = [n for app in pyatspi.Registry.getDesktop(0) for window in app if window.name == title for n in walk(window)]
if request:
    (node,) = (node for node in nodes if [node.name, node.getRoleName()] == request[1:])
    node.queryAction().doAction(0) if request[0] == "press" else node.queryComponent().grabFocus()
print(json.dumps(list(map(told, nodes))))
