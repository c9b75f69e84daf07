"""The inspector: one HTML page that holds a screenshot, its tree, and the means to correct that tree."""

from __future__ import annotations

import html
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from PIL import Image

from classic.apps.drive.suggestions import locators_for
from classic.core.node import SCHEMA_VERSION, STORED, Node
from classic.core.overlay import GREY, ROLE_COLOURS, png_bytes
from classic.core.quoting import json_text, one_line
from classic.core.roles import LEAVES, Role, spoken

# Each uses only those before it.
SCRIPTS = ("model.js", "changes.js", "outline.js", "zoom.js", "picture.js", "editor.js", "saving.js")


def inspector_page(picture: Image.Image, root: Node, name: str, selected: Node | None = None) -> str:
    """`name` is the screenshot's, without its ending; a saved sample takes it too."""
    script, style = "".join(map(_part, SCRIPTS)), _part("inspector.css")
    png = b64encode(png_bytes(picture)).decode()
    tree = {"schema_version": SCHEMA_VERSION, "scale": 1.0, **root.to_dict()}
    data = {
        "name": name,
        "digest": _digest(png + json_text(tree)),  # under which the browser keeps a draft
        "tree": tree,
        "selected": next((place for place, node in enumerate(root.walk()) if node is selected), 0),
        "locators": locators_for(root),
        "storedRule": STORED,
        "roles": {role: spoken(role) for role in Role if role is not Role.UNKNOWN},
        "leafRoles": sorted(LEAVES),
        "colours": ROLE_COLOURS,
        "containerColour": GREY,
    }
    return Template(_part("page.html")).substitute(
        title=html.escape(one_line(name)),
        policy=f"default-src 'none'; img-src data:; script-src {_digest(script)}; style-src {_digest(style)}",
        width=picture.width,
        height=picture.height,
        png=png,
        data=json_text(data).replace("<", "\\u003c"),  # so that no text can end the element that holds it
        script=script,
        style=style,
    )


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode(errors='replace')).digest()).decode()}'"
