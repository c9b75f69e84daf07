"""Learn from what a person changed in a tree. What they left alone is only kept as it was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from classic.core.node import CORRECTED, REMOVED
from classic.core.params import Params
from classic.engine.pipeline import Trace
from classic.lab.tuning.edits import edits
from classic.lab.tuning.privacy import Secrets, shown_in
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.taught.corrections import corrected
from classic.stages.taught.lessons import CHANGE, Correction, Lessons


def with_corrections(screens: Sequence[Rehearsal], start: Params, params: Params, lessons: Lessons) -> Lessons:
    """`start` is the values that each screen's known lessons go with."""
    secrets = Secrets([shown_in(s.sample, ((leaf.text, leaf.box) for leaf in s.sample.leaves())) for s in screens])
    edited = [s for s in screens if s.is_corrected or any(node.rule == CORRECTED for node in s.sample.walk())]
    corrections = list(lessons.corrections)
    for screen in edited:
        found = screen.reading(params, replace(lessons, corrections=())).found
        # New parameters and habits are to change nothing that a person has looked over.
        before = screen.reading(start, replace(screen.known, corrections=())).found if screen.is_corrected else found
        wanted = corrected(before.scene, before.root, corrections)
        if screen.fingerprint not in lessons.samples:  # or it would undo what later samples said
            wanted = corrected(before.scene, wanted, _edits_in(screen, before, start, secrets))
        corrections += edits(found.scene, found.root, wanted, secrets, earlier=corrections)
    samples = tuple(dict.fromkeys((*lessons.samples, *(screen.fingerprint for screen in edited))))
    return replace(lessons, corrections=_without_replaced_names(corrections), samples=samples if corrections else ())


def _edits_in(screen: Rehearsal, before: Trace, start: Params, secrets: Secrets) -> list[Correction]:
    """The person began from the tree that the profile gave, or from the one with no profile: whichever is nearer."""
    scene, sample = before.scene, screen.sample
    origin = corrected(scene, before.root, screen.known.corrections)
    if screen.known:
        untaught = screen.reading(start, Lessons()).found.root
        origin = min(origin, untaught, key=lambda origin: len(edits(scene, origin, sample, secrets)))
    return edits(scene, origin, sample, secrets, only_marked=REMOVED in sample.extra or not screen.is_corrected)


def _without_replaced_names(corrections: Sequence[Correction]) -> tuple[Correction, ...]:
    """A name that was given anew is not left behind in the file."""
    last = {(c.of, c.read): index for index, c in enumerate(corrections) if c.name is not None}
    kept = (c._replace(name=None) if last.get((c.of, c.read), 0) > index else c for index, c in enumerate(corrections))
    return tuple(
        correction for correction in kept if correction != Correction(CHANGE, correction.of, read=correction.read)
    )
