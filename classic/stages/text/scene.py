"""Sort the ink into lines of text and glyphs, by what the reader makes of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from classic.core.geometry import Box
from classic.core.params import Params
from classic.core.scene import Ink, Line, Patch, Regions, Scene, Surface, Text, Word
from classic.core.screen import Screen, limit_for
from classic.core.spatial import Grid
from classic.stages.regions.lettering import LARGE
from classic.stages.text import monospace
from classic.stages.text.circled import circled_numbers
from classic.stages.text.dividers import MAX_HIGHLIGHT, Dividers
from classic.stages.text.lines import MAX_TEXT_HEIGHT, find_lines, line_of
from classic.stages.text.reader import Reader
from classic.stages.text.scripts import in_the_screens_script
from classic.stages.text.spacing import cut_at_chevrons, cut_at_columns, rejoined
from classic.stages.text.turned import turned_texts

OVERPRINT_CONFIDENCE = 0.8  # texture reads as text too, but seldom surely
OVERPRINT_LETTERS = 3  # texture may pass for one or two
MIN_TEXT_ASPECT = 0.26  # a lone stroke is a divider or a caret far more often than an "l"
MAX_GLYPHS = 3_000  # each costs the rules as much as several words; a page 20,000 px long has fewer
SURE_LETTER = 0.88  # the confidence of each letter, on average, for a row of large shapes to be text
FULL_HEIGHT = 0.75  # of a row of large shapes; lower words are a label beside an icon, or a title in a frame
AS_GOOD, BETTER = 0.85, 1.05  # of the letters that were read in the same place at the usual size

Reading = Sequence[Word]


def read_scene(screen: Screen, regions: Regions, reader: Reader, params: Params) -> Scene:
    dividers = Dividers(regions, screen.scale)
    found = find_lines(screen, regions, dividers, params.merge_gap)
    lines = [line for line in found if line.box.height <= MAX_TEXT_HEIGHT * screen.scale]
    large = [line_of(row) for row in regions.lettering]
    readings = list(reader.read(screen, [*lines, *large, *(Line(box, (box,)) for (box,) in regions.overprint)]))
    usual, large_readings, overprint = (
        readings[: len(lines)],
        readings[len(lines) : len(lines) + len(large)],
        readings[len(lines) + len(large) :],
    )
    if squeezed := [own for line, words in zip(lines, usual, strict=True) for own in _squeezed(line, words)]:
        usual = _overruled(usual, reader.read(screen, squeezed), screen.scale, BETTER)
    usual += [[Word(line.box, Ink.ICON)] for line in found if line.box.height > MAX_TEXT_HEIGHT * screen.scale]
    known = Grid(lines)
    usual = _overruled(usual, _lettering(large, large_readings, usual), screen.scale)
    for text in sorted(map(Text.of, filter(_is_legible, overprint)), key=lambda text: -text.box.area):
        if not known.centred_in(text.box) and not known.encloses(text.box):
            known.add(Line(text.box, (text.box,)))
            usual.append(text.words)
    texts, glyphs = _sorted_out(usual, dividers, params.merge_gap)
    if again := monospace.longer_lines(texts, glyphs, dividers):
        texts, glyphs = _sorted_out(
            _overruled(usual, reader.read(screen, again), screen.scale), dividers, params.merge_gap
        )
    texts, chevrons = cut_at_chevrons(cut_at_columns(monospace.whole_lines(texts, dividers), screen.scale))
    glyphs += chevrons
    glyphs += [Patch(text.box) for text in texts if text.box.aspect < MIN_TEXT_ASPECT]
    texts = [text for text in texts if text.box.aspect >= MIN_TEXT_ASPECT]
    regions = _without_parts_of(texts, regions, screen.scale)
    if len(glyphs) > (most := limit_for(screen, MAX_GLYPHS)):
        regions = replace(regions, complete=False)
    scene = _with_hidden_texts(Scene(screen, regions, tuple(texts), tuple(glyphs[:most])), reader)
    return replace(scene, texts=tuple(in_the_screens_script(scene.texts)))


def _squeezed(line: Line, words: Reading) -> Iterator[Line]:
    """Doubtful words that a higher icon or a scrap of a border made small for the reader, to be read again alone."""
    for is_icon, group in groupby(words, lambda word: word.kind is Ink.ICON):
        run = list(group)
        hull, letters = Box.around(word.box for word in run), sum(len(word.text or "") for word in run)
        is_low = not is_icon and hull.height <= FULL_HEIGHT * line.box.height and hull.aspect > 1
        if is_low and _sure_letters(run) < SURE_LETTER * letters:
            yield from map(line_of, filter(None, [[piece for piece in line.pieces if hull.contains(piece)]]))


def _with_hidden_texts(scene: Scene, reader: Reader) -> Scene:
    """What passed for glyphs may be text that is turned, or a number on a disc."""
    screen, regions = scene.screen, scene.regions
    unsure = [text.box for text in scene.texts if len(text.content or "") == 1 or text.confidence < 1 / 2]
    circled = circled_numbers(screen, scene.texts, scene.glyphs, reader)
    turned = turned_texts(screen, [*(glyph.box for glyph in scene.glyphs), *unsure], reader)
    if not circled and not turned:
        return scene
    discs = tuple(disc for _, disc in circled)
    taken = Grid[Text | Surface]([*turned, *discs])
    texts = (*(text for text in scene.texts if not taken.encloses(text.box)), *turned, *(text for text, _ in circled))
    glyphs = tuple(glyph for glyph in scene.glyphs if not taken.encloses(glyph.box))
    return Scene(screen, replace(regions, surfaces=regions.surfaces + discs), texts, glyphs)


def _sorted_out(readings: Iterable[Reading], dividers: Dividers, merge_gap: float) -> tuple[list[Text], list[Patch]]:
    texts, glyphs = [], []
    for words in readings:
        for is_icon, run in groupby(words, lambda word: word.kind is Ink.ICON):
            if is_icon:
                glyphs += [Patch(word.box) for word in run]
            else:
                texts.append(Text.of(list(run)))
    return monospace.with_pitches(rejoined(texts, dividers, merge_gap)), glyphs


def _sure_letters(words: Iterable[Word]) -> float:
    return sum(len(word.text) * word.confidence ** (1 / len(word.text)) for word in words if word.text)


def _lettering(rows: Sequence[Line], large: Sequence[Reading], usual: Sequence[Reading]) -> list[Reading]:
    """The rows of large shapes that are letters."""
    legible = Grid(Text.of(words) for words in (usual if large else ()) if _is_legible(words))

    def is_text(line: Line, words: Reading) -> bool:
        row, written = Box.around(word.box for word in words), [word for word in words if word.kind is not Ink.ICON]
        if not written or Box.around(word.box for word in written).height < FULL_HEIGHT * row.height:
            return False
        inside = [text.box for text in legible.touching(row) if text.box.height < FULL_HEIGHT * row.height]
        if any(piece.contains(box) for piece in line.pieces for box in inside):
            return False
        known = [word for word in written if word.kind is Ink.TEXT]
        letters = sum(len(word.text or "") for word in known)
        return (
            len(written) >= len(words) / 2
            and _sure_letters(known) >= SURE_LETTER * letters
            and row.aspect > (not known)
        )

    return [words for line, words in zip(rows, large, strict=True) if is_text(line, words)]


def _overruled(
    readings: list[Reading], better: Iterable[Reading], scale: float, least: float = AS_GOOD
) -> list[Reading]:
    """Each of `better` takes the place of the words and icons under it, unless those said more."""
    under, gone, added = Grid(word for words in readings for word in words), set[Word](), []
    for words in sorted(better, key=lambda words: -sum(word.box.area for word in words)):
        for is_icon, group in groupby(words, lambda word: word.kind is Ink.ICON):
            run = list(group)
            hull = Box.around(word.box for word in run).grown(scale)
            covered = [word for word in under.touching(hull) if 2 * word.box.overlap(hull) > word.box.area]
            cuts_a_word = any(w.text and w.box.width - w.box.overlap_x(hull) > hull.height / 3 for w in covered)
            if (
                not (is_icon or cuts_a_word)
                and gone.isdisjoint(covered)
                and _sure_letters(run) >= least * _sure_letters(covered)
            ):
                gone.update(covered)
                added.append(run)
    if not added:
        return readings
    kept = (list(run) for words in readings for lost, run in groupby(words, gone.__contains__) if not lost)
    return [*kept, *added]


def _is_legible(words: Reading) -> bool:
    sure = [word.text or "" for word in words if word.confidence >= OVERPRINT_CONFIDENCE]
    return sum(char.isalnum() for char in "".join(sure)) >= OVERPRINT_LETTERS


def _without_parts_of(texts: Sequence[Text], regions: Regions, scale: float) -> Regions:
    """The strokes and counters of large letters, highlights, and the gaps between close-set lines are no surfaces."""
    grid = Grid(texts)

    def is_stroke(box: Box) -> bool:
        return any(
            text.box.grown(scale).contains(box) and text.box.height > LARGE.low * scale for text in grid.touching(box)
        )

    def is_behind(box: Box) -> bool:
        return any(
            box.height <= MAX_HIGHLIGHT * text.box.height
            and 2 * box.overlap_y(text.box) >= min(box.height, text.box.height)
            and 2 * box.overlap_x(text.box) > box.width
            and (text.box.grown(scale).contains(box) or text.box.width - box.overlap_x(text.box) > text.box.height)
            for text in grid.touching(box)
        )

    low = LARGE.high * scale
    return replace(
        regions,
        surfaces=tuple(s for s in regions.surfaces if s.box.height > low or not is_behind(s.box)),
        separators=tuple(line for line in regions.separators if line.box.longer > low or not is_stroke(line.box)),
        capsules=tuple(capsule for capsule in regions.capsules if not is_stroke(capsule.box)),
    )
