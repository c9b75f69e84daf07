"""Turn the network's frames into words and icons, each with its box."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from classic.core.geometry import Box
from classic.core.scene import Ink, Line, Word
from classic.core.screen import Pixels
from classic.stages.text import strip
from classic.stages.text.alphabet import ALPHABET, UNREAD
from classic.stages.text.carets import without_caret
from classic.stages.text.case import as_small_letters, in_their_case
from classic.stages.text.frames import Frames
from classic.stages.text.numbers import as_numbers
from classic.stages.text.spelling import Letter, spelled
from classic.stages.text.underlines import without_underlines

LETTER_GAP = 0.27  # line heights; what stands closer than this is a letter of the word, not its icon
STEM_ASPECT = 0.35  # an l, an i or a bracket
LIKE_ICONS = (UNREAD, "←", "→")  # with no words around them
SURE_ICON = 0.75  # of the votes, to overrule the letters that were read there
PLAINLY_LETTERS = 0.67  # of the votes on every frame, and no piece can be anything else
FOREIGN = 0.6  # of the votes; letters that are read in such ink are invented
HALF_SPACE = 0.12  # line heights; what each of two words gives up where they are one piece of ink
SPACE_LIKE, MIN_SPACE = 0.75, 0.25  # of a line's other spaces, and of its height
SURE_SPACE = 0.55  # of its height, between two runs of letters: as between the titles of a menu bar
RUN_OF_SPACES = 1.2  # of its height, between anything: the network may see across no such gap, and say nothing
BAR_ROOM = 0.3  # of its height; the bar of "a|b" has less
SPACED_LETTERS, SAME_TRACKING = 2, 1.3  # gaps that show a letter-spaced line; times those, and still no space
SMALL_LETTERS = 0.66  # of the height of a line with ascenders and descenders; capitals are over 0.7
OWN_STEM = 0.75  # a stroke less sure than this, right after an M or a W, is that letter's last stem
NOTEWORTHY = 0.02  # the probability from which a letter that was passed over lowers the confidence


class _Run(NamedTuple):
    """One word, or the icons between two."""

    box: Box
    letters: list[Letter]
    kind: Ink


def words_of(line: Line, area: Box, crop: Pixels, frames: Frames, usual_height: float) -> list[Word]:
    """`frames` were read from `crop`, which shows `area`. `usual_height` is that of the screen's lines, or 0."""
    per_frame = area.width / len(frames.codes)
    letters, doubts = _letters(frames, area.left, per_frame)
    letters = as_numbers(without_caret(letters, crop, area.left))
    letters = without_underlines(in_their_case(letters, crop, area.left), crop, area.left)
    if line.box.height <= SMALL_LETTERS * usual_height and len(letters) > 1:
        letters = as_small_letters(letters)
    cuts = [(a.right + b.left) / 2 for a, b in pairwise(line.pieces)]
    said: list[list[Letter]] = [[] for _ in line.pieces]
    for letter in letters:
        said[bisect(cuts, letter.x)].append(letter)
    kinds = _piece_kinds(line, area, frames, said)
    _part_at_bars(line, said, kinds)
    _mend_spaces(line, said, kinds)
    runs = [part for run in _runs(line, said, kinds) for part in _at_spaces(run, HALF_SPACE * line.box.height)]
    words, near = [], LETTER_GAP * line.box.height
    for run, (text, sureness) in zip(runs, spelled([run.letters for run in runs]), strict=True):
        is_drawing = len(runs) == 1 and run.kind is Ink.TEXT and text in LIKE_ICONS
        if run.kind is Ink.ICON or not text or is_drawing or (run is runs[0] and _leads_as_icon(runs, text, sureness)):
            words.append(Word(run.box, Ink.ICON))
        else:
            for x, odds in doubts:
                if run.box.left - near <= x <= run.box.right + near:
                    sureness *= 1 - odds
            words.append(Word(run.box, run.kind, text, 0.0 if UNREAD in text else sureness))
    return words


def _leads_as_icon(runs: Sequence[_Run], text: str, sureness: float) -> bool:
    """A doubtful letter before a title, higher than the title and as wide as it is high."""
    first, *rest = (run.box for run in runs)
    is_large = bool(rest) and first.height > max(box.height for box in rest) and first.aspect > 3 / 4
    return is_large and len(text) == 1 and text != UNREAD and sureness < SURE_ICON


def _letters(frames: Frames, left: int, per_frame: float) -> tuple[list[Letter], list[tuple[float, float]]]:
    """What was said; and where a letter was nearly said, with its probability."""
    heard = np.flatnonzero(frames.odds[:, 0])
    letters: list[Letter] = []
    passed_over, said_at, last = [], {}, (-2, 0)
    for frame, (code, rival), (odds, rival_odds) in zip(
        heard.tolist(), frames.codes[heard].tolist(), frames.odds[heard].tolist(), strict=True
    ):
        x = left + (frame + 0.5) * per_frame
        if code:
            said_at[frame] = code
            letter = Letter(ALPHABET[code], odds, ALPHABET[rival], rival_odds, x)
            if letter.shape in "lI" and not rival and odds < OWN_STEM and letters and letters[-1].shape in "MWmw":
                passed_over.append((frame, code, x, odds / 2))
            elif last != (frame - 1, code):
                letters.append(letter)
            elif odds > letters[-1].odds:  # a letter held over several frames is judged by its best
                letters[-1] = letter
        elif rival_odds > NOTEWORTHY:
            passed_over.append((frame, rival, x, rival_odds))
        last = frame, code
    return letters, [(x, odds) for at, code, x, odds in passed_over if code not in map(said_at.get, (at - 1, at + 1))]


def _space(x: float) -> Letter:
    return Letter(" ", 1, "\0", 0, x)


def _part_at_bars(line: Line, said: list[list[Letter]], kinds: list[Ink]) -> None:
    """An upright stroke with room on both sides parts two titles, whether it was read as a bar or not at all."""
    height = line.box.height
    for index, (before, piece, after) in enumerate(zip(line.pieces, line.pieces[1:], line.pieces[2:], strict=False), 1):
        is_stem = piece.aspect < STEM_ASPECT and piece.height >= SMALL_LETTERS * height
        if is_stem and min(piece.left - before.right, after.left - piece.right) >= BAR_ROOM * height:
            shapes = "".join(letter.shape for letter in said[index]).strip()
            if shapes == "|":
                said[index] = [_space(piece.left - 1), *said[index], _space(piece.right)]
            elif not shapes:
                kinds[index] = Ink.ICON


def _mend_spaces(line: Line, said: list[list[Letter]], kinds: Sequence[Ink]) -> None:
    """The network sees a few letters at a time. The line's other gaps tell more surely what a space is."""
    spaces, unspaced = [], []
    for index, (left, right) in enumerate(pairwise(line.pieces)):
        before, after = said[index], said[index + 1]
        if before and after and kinds[index] is kinds[index + 1] is Ink.TEXT:
            ends = before[-1].shape, after[0].shape
            if " " in ends:
                spaces.append((right.left - left.right, index))
            elif right.left - left.right >= RUN_OF_SPACES * line.box.height:
                before.append(_space((left.right + right.left) / 2))
            elif all(map(str.isalpha, ends)):
                unspaced.append((right.left - left.right, index))
    if len(unspaced) >= SPACED_LETTERS and all(sum(letter.shape != " " for letter in own) == 1 for own in said):
        tracking = median(gap for gap, _ in unspaced)
        for index in (index for gap, index in spaces if gap <= SAME_TRACKING * tracking):
            said[index : index + 2] = (
                [letter for letter in said[index] if letter.shape != " " or letter is not said[index][-1]],
                [letter for letter in said[index + 1] if letter.shape != " " or letter is not said[index + 1][0]],
            )
        return
    usual = median([gap for gap, _ in spaces] or [line.box.height])
    for gap, index in unspaced:
        is_rare = sum(other >= gap for other, _ in unspaced) <= len(spaces)
        is_wide = gap >= SURE_SPACE * line.box.height and min(len(said[index]), len(said[index + 1])) > 1
        if is_wide or (is_rare and gap >= max(SPACE_LIKE * usual, MIN_SPACE * line.box.height)):
            said[index].append(_space(line.pieces[index].right + gap / 2))


def _runs(line: Line, said: list[list[Letter]], kinds: list[Ink]) -> Iterator[_Run]:
    """Join the pieces that no space parts."""
    for is_icon, members in groupby(zip(line.pieces, said, kinds, strict=True), lambda part: part[2] is Ink.ICON):
        run = None
        for piece, own, kind in members:
            if is_icon:
                yield _Run(piece, [], kind)
                continue
            letters = _unread(piece, own) if kind is Ink.OTHER_SCRIPT else own
            if run and not any(letter.shape == " " for letter in run.letters[-1:] + letters[:1]):
                run = _Run(Box.around((run.box, piece)), run.letters + letters, run.kind if kind is Ink.TEXT else kind)
            else:
                yield from [run] if run else []
                run = _Run(piece, letters, kind)
        yield from [run] if run else []


def _unread(piece: Box, letters: list[Letter]) -> list[Letter]:
    if any(letter.shape == UNREAD for letter in letters):
        return letters
    kept = [letter for letter in letters if letter.shape == " "]
    return sorted([*kept, Letter(UNREAD, 1, UNREAD, 0, piece.centre_x)], key=lambda letter: letter.x)


def _at_spaces(run: _Run, half_space: float) -> Iterator[_Run]:
    """Small or underlined words run together into one piece of ink."""
    if all(letter.shape != " " for letter in run.letters[1:-1]):
        yield run._replace(letters=[letter for letter in run.letters if letter.shape != " "])
        return
    words = [list(word) for is_space, word in groupby(run.letters, lambda letter: letter.shape == " ") if not is_space]
    left, top, right, bottom = run.box
    for word, following in pairwise(words):
        x = next(letter.x for letter in run.letters if letter.shape == " " and word[-1].x <= letter.x <= following[0].x)
        end = min(max(round(x - half_space), left + 1), right)
        kind = run.kind if any(letter.shape == UNREAD for letter in word) else Ink.TEXT
        yield _Run(Box(min(left, end - 1), top, end, bottom), word, kind)
        left = min(max(round(x + half_space), end), right - 1)
    last = words[-1] if words else []
    kind = run.kind if len(words) < 2 or any(letter.shape == UNREAD for letter in last) else Ink.TEXT
    yield _Run(Box(left, top, right, bottom), last, kind)


def _piece_kinds(line: Line, area: Box, frames: Frames, said: Sequence[list[Letter]]) -> list[Ink]:
    count, pieces = len(frames.codes), line.pieces
    if frames.kinds[:, strip.LETTERS].min() > PLAINLY_LETTERS:
        return [Ink.TEXT] * len(pieces)
    per_pixel, totals = count / area.width, frames.kinds.cumsum(0).tolist()

    def shares(piece: Box) -> list[float]:
        start = min(max(int((piece.left - area.left) * per_pixel), 0), count - 1)
        end = min(max(round((piece.right - area.left) * per_pixel), start + 1), count)
        before = totals[start - 1] if start else [0] * strip.KIND_COUNT
        return [(total - earlier) / (end - start) for total, earlier in zip(totals[end - 1], before, strict=True)]

    def kind(index: int) -> Ink:
        piece, votes = pieces[index], shares(pieces[index])
        if votes[strip.ICON] < 0.5:
            unread = any(letter.shape == UNREAD for letter in said[index])
            foreign = votes[strip.OTHER_SCRIPT] > (votes[strip.LETTERS] / 2 if unread else FOREIGN)
            return Ink.OTHER_SCRIPT if foreign else Ink.TEXT
        neighbours = pieces[max(index - 1, 0) : index] + pieces[index + 1 : index + 2]
        hugs = any(-piece.overlap_x(other) <= LETTER_GAP * line.box.height for other in neighbours)
        spells = any(letter.shape.isalnum() for letter in said[index])
        is_letter = (hugs and (spells or piece.aspect < STEM_ASPECT)) or (spells and votes[strip.ICON] < SURE_ICON)
        return Ink.TEXT if is_letter else Ink.ICON

    return [kind(index) for index in range(len(pieces))]
