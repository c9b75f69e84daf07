"""The style of a screen. Pages and desktop apps differ in what they make a link, a group or a hit area."""

from __future__ import annotations

from dataclasses import dataclass

from classic.core.claims import chance, ramp
from classic.core.geometry import Box
from classic.core.scene import Scene, once_per_scene
from classic.stages.layout import probes
from classic.stages.layout.lights import find_lights
from classic.stages.layout.signs import Sign, sign_of
from classic.stages.layout.wording import MENU_TITLES, first_word

CLOSE_CORNER = 36  # points from the top right, where Windows and Linux put the close button
CROSS = 6  # points from the middle of a close button: all of its cross, and none of its face
MENU_DEPTH = 5  # text heights from the top: under a title bar at most
SAMPLES = 24  # texts
# Log odds that a screen is a page, by each thing that is measured on it.
PAGE_WEIGHTS = {
    "base": -2.5,
    "window lights": -9.0,
    "menu titles": -4.0,
    "labels with colons": -3.5,
    "a close button": -2.0,
    "text on dialog grey": -2.0,
    "a centred title": -1.0,
    "a phone's shape": 4.5,
    "a coloured bar": 2.5,
    "a large heading": 2.2,
    "coloured text": 2.0,
    "a large window": 2.0,
    "several sizes of type": 1.9,
    "large body text": 1.3,
    "text on white": 1.0,
    "sentences": 0.8,
    "roomy lines": 0.6,
}
PHONE_ASPECT = 0.6  # 9:16 and narrower
PHONE_WIDTH = 320  # px, of the smallest; a narrower window is a dialog


@dataclass(frozen=True)
class Style:
    page: float
    """From 0 for a desktop app to 1 for a web page or a phone's app."""
    lights: list[list[Box]]
    is_phone: bool

    @property
    def is_page(self) -> bool:
        """For paddings, which must be one or the other."""
        return self.page > 1 / 2


@once_per_scene
def measure_style(scene: Scene) -> Style:
    lights = find_lights(scene)
    cues = style_cues(scene) | {"window lights": bool(lights), "base": 1}
    page = chance(sum(PAGE_WEIGHTS[name] * extent for name, extent in cues.items()))
    return Style(page, lights, page > 1 / 2 and _is_phone_shaped(scene.screen.window))


def style_cues(scene: Scene) -> dict[str, float]:
    screen, window, em = scene.screen, scene.screen.window, scene.text_height
    sample = scene.texts[:: len(scene.texts) // SAMPLES + 1]
    count = max(len(sample), 1)
    grounds = [probes.ground(screen, text.box) for text in sample]
    head = scene.text_grid.touching(window._replace(bottom=window.top + round(MENU_DEPTH * em)))
    files = [text.box for text in scene.texts if text.words[0].text == "File"]
    bars = [text for box in files for text in scene.text_grid.touching(box._replace(right=window.right))]
    under = ((text.box, scene.text_grid.touching(text.box.below(3 * em))) for text in sample)
    steps = sorted(min(other.box.bottom for other in near) - box.bottom for box, near in under if near)
    inks = (
        probes.peak_chroma(screen, t.box) - probes.INK_DILUTION * probes.chroma(g)
        for t, g in zip(sample, grounds, strict=True)
    )
    bar = probes.colour_at(screen, window.left + 0.6 * window.width, window.top + em / 3)
    return {
        "menu titles": ramp(len({first_word(w.text or "") for t in head + bars for w in t.words} & MENU_TITLES), 1, 2),
        "a close button": _has_close_button(scene),
        "text on dialog grey": sum(probes.chroma(g) < probes.TINTED and 180 < min(g) < 243 for g in grounds) / count,
        "labels with colons": ramp(sum((text.words[-1].text or "").endswith(":") for text in sample) / count, 0, 0.2),
        "a phone's shape": _is_phone_shaped(window),
        "a large window": ramp(min(window.width / 100, window.height / 60) / em, 0.5, 0.85),
        "a large heading": ramp(max((t.box.height for t in scene.texts if t.box.aspect > 2), default=0) / em, 1.3, 1.8),
        "coloured text": ramp(sum(ink > probes.VIVID for ink in inks) / count, 0, 0.1),
        "roomy lines": ramp(steps[len(steps) // 2] / em, 1.7, 2.4) if steps else 0,
        "a centred title": any(
            abs(t.box.centre_x - window.centre_x) < em and t.box.top - window.top < 2 * em for t in head
        ),
        "text on white": sum(min(g) > 250 for g in grounds) / count,
        "large body text": ramp(em / screen.scale, 12, 15),
        "sentences": ramp(sum(len(text.words) > 6 for text in sample) / count, 0, 0.2),
        "several sizes of type": ramp(len({round(4 * t.box.height / em) for t in sample if t.box.aspect > 3}), 2, 5),
        "a coloured bar": probes.chroma(bar) > probes.VIVID,
    }


def _is_phone_shaped(window: Box) -> bool:
    return window.aspect < PHONE_ASPECT and window.width >= PHONE_WIDTH


def _has_close_button(scene: Scene) -> bool:
    screen, window = scene.screen, scene.screen.window
    corner = Box(window.right, window.top, window.right, window.top).grown(CLOSE_CORNER * screen.scale)
    pieces = (grid.centred_in(corner) for grid in (scene.glyph_grid, scene.text_grid, scene.regions.surface_grid))
    middles = (Box.from_xywh(*piece.box.centre, 0, 0).grown(CROSS * screen.scale) for near in pieces for piece in near)
    return any(sign_of(probes.ink(screen, box.clipped(window))) is Sign.CROSS for box in middles)
