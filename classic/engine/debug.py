"""A picture of what each stage found."""

from __future__ import annotations

from PIL import Image

from classic.core.geometry import Box
from classic.core.overlay import BLUE, GREEN, ORANGE, PINK, RED, draw_boxes, draw_nodes
from classic.core.params import Params
from classic.engine.pipeline import Trace
from classic.stages.layout.page import Page
from classic.stages.layout.panes import find_panes


def stage_pictures(trace: Trace, params: Params) -> dict[str, Image.Image]:
    screen, regions = trace.scene.screen, trace.scene.regions
    layers = (regions.surfaces, BLUE), (regions.separators, ORANGE), (regions.ink, RED), (regions.pictures, PINK)
    text = (trace.scene.texts, GREEN), (trace.scene.glyphs, PINK)
    return {
        "1-screen": draw_boxes(screen, [(screen.window, RED)]),
        "2-regions": draw_boxes(screen, ((item.box, colour) for items, colour in layers for item in items)),
        "3-text": draw_boxes(screen, ((item.box, colour) for items, colour in text for item in items)),
        "4-detect": draw_nodes(screen, trace.proposals),
        "4-layout": draw_boxes(screen, layout_boxes(trace, params)),
        "5-classify": draw_nodes(screen, trace.elements),
        "6-group": draw_boxes(screen, ((group.box, BLUE) for group in trace.groups)),
        "7-tree": draw_nodes(screen, trace.root.walk()),
    }


def layout_boxes(trace: Trace, params: Params) -> list[tuple[Box, str]]:
    """Panes are blue, runs orange, faces red and units green."""
    page = Page(trace.scene, trace.proposals, params)
    panes = find_panes(trace.scene, trace.elements).walk() if trace.elements else ()
    runs = (run for run in (*page.rows, *page.columns) if len(run) > 1)
    return [
        *(
            (pane.box.grown(4 * page.point), BLUE)
            for pane in panes
            if pane.parts and pane.parent and pane.parent.is_ruled
        ),
        *((run.box.grown(2 * page.point), ORANGE) for run in runs),
        *((face.box, RED) for face in page.faces),
        *((unit.box, GREEN) for unit in page.units),
    ]
