"""The findings, drawn and named on the screenshot."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from classic.apps.audit.findings import Fault, Finding
from classic.core.overlay import BLUE, BROWN, GREY, ORANGE, PURPLE, RED, draw_boxes
from classic.core.screen import Screen

COLOURS = dict(zip(Fault, (RED, PURPLE, ORANGE, BLUE, BROWN, GREY), strict=True))
LABEL_SIZE = 10  # points


def draw_findings(screen: Screen, findings: Sequence[Finding]) -> Image.Image:
    picture = draw_boxes(screen, ((box, COLOURS[finding.fault]) for finding in findings for box in finding.boxes))
    size = LABEL_SIZE * screen.scale
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(size)
    for finding in findings:
        colour, box = COLOURS[finding.fault], finding.boxes[0]
        if finding.fault is Fault.SHIFTED:
            pen.line([each.centre for each in finding.boxes], colour, max(round(screen.scale), 1))
        corner = max(box.left, 0), max(box.top - size, 0)
        pen.rectangle(pen.textbbox(corner, finding.fault, font, "lt"), colour)
        pen.text(corner, finding.fault, "white", font, "lt")
    return picture
