"""A watcher reads again only what has changed."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from classic import Engine, Watcher
from classic.engine import pipeline_of
from classic.stages.text.builtin import BuiltinReader
from tests.drawing import Sketch
from tests.stages.windows.test_windows import window

TITLES = "Show the ruler", "Wrap long lines", "Check spelling", "Keep a backup", "Count the words", "Print in colour"


class CountingReader(BuiltinReader):
    def __init__(self):
        super().__init__()
        self.boxes = []

    def read(self, screen, lines):
        self.boxes += [line.box for line in lines]
        return super().read(screen, lines)


def form(town="Lisbon", ticked=False, button=False, menu=False):
    sketch = Sketch(420, 620).text(20, 44, "Town:").face(90, 32, 330, 56).text(98, 44, town)
    for row, title in enumerate(TITLES):
        sketch.face(20, 100 + 76 * row, 35, 115 + 76 * row, radius=2).text(44, 108 + 76 * row, title)
    if ticked:
        sketch.stroke((23, 336), (27, 340), (32, 331), width=2)
    if button:
        sketch.button(220, 570, "Apply")
    if menu:
        sketch.face(200, 150, 400, 252, radius=0).text(220, 237, "Recent").stroke((383, 232), (388, 237), (383, 242))
        for row, (title, key) in enumerate((("Open...", "Ctrl+O"), ("Save", "Ctrl+S"), ("Find", "Ctrl+F"))):
            sketch.text(220, 165 + 24 * row, title).text(390, 165 + 24 * row, key, anchor="rm")
    return np.array(sketch.button(320, 570, "Cancel").image())


def said(root):
    return [(leaf.role, leaf.name, leaf.text, leaf.value) for leaf in root.leaves()]


@pytest.mark.parametrize("change", [{"town": "Oslo"}, {"town": ""}, {"ticked": True}, {"button": True}, {"menu": True}])
def test_a_change_is_read_as_a_fresh_engine_would_and_so_is_its_undoing(engine, change):
    watcher = Watcher(engine)
    first = said(watcher.update(form()))
    assert first != said(watcher.update(form(**change))) == said(engine.infer(form(**change)))
    assert said(watcher.update(form())) == first


def test_only_the_line_that_changed_is_read_again_and_no_other_leaf_changes():
    watcher = Watcher(Engine(ocr=(reader := CountingReader())))
    before = watcher.update(form())
    reader.boxes.clear()
    after = watcher.update(form(ticked=True))
    assert {box.top // 20 for box in reader.boxes} == {16}
    assert [new.name for old, new in zip(before.leaves(), after.leaves(), strict=True) if old != new] == [TITLES[3]]


def test_a_frame_may_be_drawn_into_the_memory_of_the_last(engine):
    watcher, frame = Watcher(engine), form()
    watcher.update(frame)
    frame[:] = form("Oslo")
    assert watcher.update(frame).search("Oslo")


def test_a_frame_of_another_size_or_scale_is_read_whole(engine):
    watcher = Watcher(engine)
    for frame in (form(), form()[:300], Image.fromarray(form()).resize((840, 1240), Image.Resampling.LANCZOS)):
        watched, fresh = watcher.update(frame), engine.infer(frame)
        assert (said(watched), watched.scale) == (said(fresh), fresh.scale)


def desktop(note="Pack the suitcases", has_dialog=False):
    sketch = window(Sketch(1024, 640, "#3a6073"), (40, 70, 560, 560), "Holiday plans", "#8a8a8a").text(70, 130, note)
    window(sketch, (600, 80, 980, 400), "Printer", "#8a8a8a").text(630, 150, "There is no paper left")
    if has_dialog:
        window(sketch, (140, 240, 460, 420), "Delete the plans", "#2050b0").button(360, 380, "Delete")
    return sketch.image()


def test_on_a_desktop_only_the_window_that_changed_is_read_again():
    watcher = Watcher(Engine(ocr=(reader := CountingReader())))
    before = watcher.update(desktop())
    reader.boxes.clear()
    after = watcher.update(desktop("Water the plants"))
    assert after.search("Water the plants")
    assert max(box.right for box in reader.boxes) < 560
    (old,), (new,) = (root.search("no paper") for root in (before, after))
    assert replace(old, id=0) == replace(new, id=0)


def test_a_dialog_that_opens_within_a_window_is_found_and_lost_again(engine):
    watcher = Watcher(engine)
    titles = [{w.name for w in watcher.update(desktop(has_dialog=shown)).children} for shown in (False, True, False)]
    assert titles[0] == titles[2] == titles[1] - {"Delete the plans"} != titles[1]


class CountingClassifier:
    def __init__(self, engine):
        self.own, self.calls = pipeline_of(engine).classifier, 0

    def classify(self, *arguments):
        self.calls += 1
        return self.own.classify(*arguments)


@pytest.mark.parametrize("change", [{"town": "Lisbon harbour"}, {"menu": True}])
def test_neither_new_words_nor_a_menu_that_comes_and_goes_is_judged(engine, change):
    watcher = Watcher(Engine(classifier=(classifier := CountingClassifier(engine))))
    for frame in (form(), form(**change), form()):
        assert said(watcher.update(frame)) == said(engine.infer(frame))
    assert classifier.calls == 1


def test_what_changed_under_a_menu_is_read_when_it_closes(engine):
    watcher, later = Watcher(engine), form()
    later[160:200, 220:380] = np.array(Sketch(160, 40).text(10, 20, "Saved at noon").image())
    for frame in (form(), form(menu=True)):
        assert not watcher.update(frame).search("Saved at noon")
    assert watcher.update(later).search("Saved at noon")
