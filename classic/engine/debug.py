"""A picture of what each stage found."""

from __future__ import annotations

from PIL import Image

from classic.core.overlay import BLUE, GREEN, ORANGE, PINK, RED, draw_boxes, draw_nodes
from classic.engine.pipeline import Trace


def stage_pictures(trace: Trace) -> dict[str, Image.Image]:
    screen, regions = trace.scene.screen, trace.scene.regions
    layers = (regions.surfaces, BLUE), (regions.separators, ORANGE), (regions.ink, RED), (regions.pictures, PINK)
    text = (trace.scene.texts, GREEN), (trace.scene.glyphs, PINK)
    return {
        "1-screen": draw_boxes(screen, [(screen.window, RED)]),
        "2-regions": draw_boxes(screen, ((item.box, colour) for items, colour in layers for item in items)),
        "3-text": draw_boxes(screen, ((item.box, colour) for items, colour in text for item in items)),
        "4-detect": draw_nodes(screen, trace.proposals),
        "5-classify": draw_nodes(screen, trace.elements),
        "6-group": draw_boxes(screen, ((group.box, BLUE) for group in trace.groups)),
        "7-tree": draw_nodes(screen, trace.root.walk()),
    }
