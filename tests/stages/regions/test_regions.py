import numpy as np
from PIL import Image, ImageDraw

from bench.odd_images import photo
from classic import Role
from classic.stages.regions import find_regions
from classic.stages.screen import load_screen
from tests.drawing import Sketch, near, poster


def test_a_bezel_is_a_surface_whose_rim_is_not_ink(engine):
    regions = find_regions(load_screen(Sketch().button(40, 80, "Cancel").image(), 1), engine.params)
    face = min(regions.surfaces, key=lambda surface: surface.box.area)
    assert near(face.box, (41, 81, 119, 103), 0.95) and face.colour == (255, 255, 255) and face.rectangular
    assert regions.ink and all(face.box.grown(-3).contains(piece.box) for piece in regions.ink)


def test_a_gradient_bezel_is_still_one_surface(engine):
    sketch = Sketch()
    for row in range(24):
        sketch.fill(40, 80 + row, 120, 81 + row, (20, 150 - 5 * row, 255))
    surfaces = find_regions(load_screen(sketch.image(), 1), engine.params).surfaces
    assert any(near(surface.box, (40, 80, 120, 104), 0.85) for surface in surfaces)


def test_a_photo_is_one_image_and_mser_finds_the_words_on_it(engine):
    root = engine.infer(poster())
    (image,) = root.search(role=Role.IMAGE)
    assert near(image.box, (60, 80, 560, 260), 0.9)
    assert [node.text for node in root.leaves() if node is not image and image.box.contains(node.box)] == ["Autumn"]


def test_wallpaper_yields_nothing(engine):
    desktop, window = photo(900, 600), Sketch().button(40, 80, "Cancel").body().image()
    desktop.paste(window, (240, 150))
    alone = [(node.role, node.text) for node in engine.infer(window).leaves()]
    assert len(alone) == 4 and [(node.role, node.text) for node in engine.infer(desktop).leaves()] == alone


def test_the_faint_bands_of_a_vivid_wallpaper_yield_nothing(engine):
    ripple = np.arange(900) % 2 * 2
    desktop = Image.fromarray(np.broadcast_to(np.add.outer(ripple, (240, 110, 30)), (600, 900, 3)).astype(np.uint8))
    desktop.paste((240, 110, 30), (85, 85, 135, 135))
    ImageDraw.Draw(desktop).polygon([(100, 100), (118, 104), (106, 116)], (240, 160, 30))
    desktop.paste(Sketch().button(40, 80, "Cancel").body().image(), (240, 150))
    assert all(leaf.box.left > 240 for leaf in engine.infer(desktop).leaves())
