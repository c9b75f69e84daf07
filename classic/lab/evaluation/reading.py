"""How exactly a tree gives back a page's text, in reading order."""

from __future__ import annotations

import re
import unicodedata

import numpy as np

from classic.core.node import Node
from classic.lab.evaluation.figures import NO_TRUTH, Tally


def tokens(text: str) -> list[str]:
    """Whatever stands between spaces; in Chinese and Japanese, each character."""
    return re.findall(r"[\u3000-\u9fff]|[^\s\u3000-\u9fff]+", unicodedata.normalize("NFKC", text))


def painted(root: Node) -> str:
    return " ".join(node.text or "" for node in root.walk() if not node.children)


def reading(page: str, root: Node) -> Tally:
    """One less the edit distance between the two lists of tokens, over the length of the true one."""
    wanted, said = tokens(page), np.array(tokens(painted(root)), object)
    if not wanted:
        return NO_TRUTH
    steps = np.arange(len(said) + 1)
    costs = steps
    for count, token in enumerate(wanted, 1):
        without_insertions = np.append(count, np.minimum(costs[1:] + 1, costs[:-1] + (said != token)))
        costs = np.minimum.accumulate(without_insertions - steps) + steps
    return Tally(max(0.0, 1 - int(costs[-1]) / len(wanted)), 1)
