"""How long MCP's interactive snapshot is, against `--interactive --format aria`: `python -m bench.tokens FOLDER`.

Tokens are counted as byte-pair tokenizers first split a text: words, up to three digits, and runs of punctuation.
"""

from __future__ import annotations

import argparse
import logging
import re
from collections import Counter
from pathlib import Path

from classic import Box, Engine
from classic.apps.drive.page import Page
from classic.apps.mcp.brief import controls
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight, look
from classic.capture import Capture
from classic.formats import render

TOKEN = re.compile(r"[^\n\w]?[^\W\d]+|\d{1,3}| ?[^\s\w]+\n*|\s+")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    engine, counts = Engine(), Counter()
    logging.disable()
    for path in sorted(parser.parse_args().folder.rglob("*.png")):
        sight = look(engine, path)
        live = Capture(sight.screen.rgb, Box(0, 0, *sight.screen.grey.shape[::-1])).with_screen_points(sight.root)
        for case, root, has_points in (
            ("a file", sight.root, True),
            ("live", live, True),
            ("--allow-input", live, False),
        ):
            counts[case, "aria"] += len(TOKEN.findall(render(root.interactive(), "aria")))
            counts[case, "brief"] += len(TOKEN.findall(controls(Page(View(Sight(root))), root, has_points)[0]))
    for case in dict.fromkeys(case for case, _ in counts):
        print(f"{case:16}{counts[case, 'brief'] / counts[case, 'aria']:.0%} of {counts[case, 'aria']:,} tokens")


if __name__ == "__main__":
    main()
