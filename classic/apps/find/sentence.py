"""What a command is about: without why, where else, and what is to be typed; and the words that must be there."""

from __future__ import annotations

import re
from typing import NamedTuple

_QUOTED = r"""(?<!\w)["'“‘](.+?)["'”’](?!\w)"""
QUOTED = re.compile(_QUOTED)
_POINTING = r"(?:click|press|tap|hit|select|choose)"
_AIMS = (
    "open|see|view|show|start|go|get|make|prepare|begin|access|apply|check|ensure|confirm|download|save|replace|close"
    "|continue|browse|press|wait|change|finish|bring|display"
)
_PLACES = r"dialog|menu|toolbar|toolbox|dropdown|dock|sidebar|taskbar"
_NO_SIDE = r"(?:(?!\b(?:left|right|top|bottom|in|on|from)\b).)*?"
# Each is tried in turn, and its group kept.
_CUTS = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        r"(?:right|left|double)[- ](click\b.*)",
        r"click to (?:open|start|launch) (.+?)\.?",
        r"in (the .+?)(?: of the [^,]+)?, (?:type|enter) .+",
        r".* by (?:clicking|pressing|tapping) (?:on )?((?!it\b)[^ ]+ .+)",
        rf"({_POINTING}(?: (?!to |and ).+?)?) (?:to|and) (?:{_AIMS}) .+",
        rf"(?:type|enter) {_QUOTED.replace('(.+?)', '.+?')} (?:in|into|as) (.+)",
        rf"(.+? .+?) (?:in|from|on|inside) the {_NO_SIDE}\b(?:{_PLACES})(?: box| bar| that appears)?\W*",
        r"(close|dismiss) the .*\b(?:dialog|window)(?: box)?\W*",
    )
]
_ASKING = re.compile(r"(?:(?:click|press|tap|hit)(?: on)? )?(?:the )?", re.IGNORECASE)
_GRAMMAR = re.compile(
    r"\b(?:the|an?|my|this|that|which|next to|beside|near|above|below|under|before|after|(?:left|right) (?:of|to))\b"
    r"|\w\.$|['’]s\b|\b(?:at|in) (?:top|bottom|left|right)\b"
)
_KIND_OF = re.compile(r"[a-z]+(?: [a-z]+)? (?:for|in|of) [A-Z0-9]")  # "checkbox for Wi-Fi"
_NAME = re.compile(r"(?<=\w )[A-Z][\w&-]*(?: [A-Z][\w&-]*)*")


class Sentence(NamedTuple):
    text: str
    named: str
    """The words that name the thing, all of which must be on the screen."""
    is_title: bool
    """Whether they are given as they are written there, so that a word of like meaning will not do."""
    is_bare: bool = False
    """Whether there is nothing else."""


def take_apart(command: str) -> Sentence:
    text = command.strip()
    for cut in _CUTS:
        match = cut.fullmatch(text)
        if match and not any(q.start() < match.end(1) < q.end() for q in QUOTED.finditer(text)):
            text = match[1]
    if quoted := QUOTED.search(text):
        return Sentence(text, quoted[1], True)
    rest = text[asking.end() :] if (asking := _ASKING.match(text)) else text
    if not _GRAMMAR.search(rest) and not _KIND_OF.match(rest):
        return Sentence(text, rest, not rest.islower(), rest == text == command.strip())
    name = _NAME.search(text)
    return Sentence(text, name[0] if name else "", False)
