"""Learn an app's controls and groups from its screens, and keep out what its user typed or stored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from classic.core.classes import CLASS_OF, TEXT_ROLES
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, LEAVES, TOGGLES, Role
from classic.core.spatial import Grid, hull_of
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.layout import lay_out
from classic.lab.evaluation.matching import SAME_BOX
from classic.lab.tuning.privacy import CONTENT, Secrets, has_digits, shown_in
from classic.lab.tuning.reading import Reading, our_role
from classic.stages.taught.controls import Memory
from classic.stages.taught.groups import members_in, sample_of
from classic.stages.taught.lessons import NOTHING, Control, Group
from classic.stages.taught.pieces import Piece, Pieces, edges_of, look_of, margins_from, mark_of, owner_of

CLOSE_ENOUGH = 0.55  # IoU; the engine's own box follows a resize or a theme better than a remembered one
HOLDS_VALUE = INPUTS | {Role.POP_UP_BUTTON, Role.SLIDER}
ANCHOR_REACH = 20, 4  # text heights across and down
MAX_NAME = 60  # characters
MAX_CONTROLS, MAX_GROUPS = 2500, 1500


def controls_in(readings: Sequence[Reading]) -> tuple[Control, ...]:
    """The corrections; and where the engine was right about like ink, that too, so that context can tell them apart."""
    pieces = [Pieces(r.scene, r.found.proposals, r.found.elements) for r in readings]
    both = list(zip(readings, pieces, strict=True))
    secrets = Secrets([shown_in(r.truth.layout.padded, ((t.text, t.box) for t in own.texts)) for r, own in both])
    private = {piece.digest for own in pieces for piece in own.texts if secrets(piece.text or "")}
    seen = [
        (piece, control._replace(after=None) if control.after in private else control, is_news)
        for reading, own in both
        for piece, control, is_news in _lessons(reading, own, private)
        if piece.digest not in private
    ]
    corrections = [control for _, control, is_news in seen if is_news]
    memory = Memory(corrections)
    alike = {id(piece) for own in pieces for piece, known in memory.known(own) if any(not c.beside for c in known)}
    confirmations = [control for piece, control, is_news in seen if not is_news and id(piece) in alike]
    return tuple(_merged([*corrections, *confirmations]))[:MAX_CONTROLS]


def names_of(controls: Sequence[Control]) -> tuple[Control, ...]:
    """Only what they say of the name of something that the engine finds by itself."""
    named = (c for c in controls if c.name and c.role == c.seen_as and not c.beside)
    return tuple(dict.fromkeys(control._replace(area=None, on=(), off=()) for control in named))


def _lessons(reading: Reading, pieces: Pieces, private: Set[str | None]) -> Iterator[tuple[Piece, Control, bool]]:
    """Each with its piece, and whether it says anything that the engine does not."""
    if Covers.ELEMENTS not in reading.truth.sample.covers:
        return
    ours = {id(true): node for node in reading.elements if (true := reading.twins.get(id(node)))}
    described, root = Grid(reading.found.root.leaves()), reading.truth.layout.padded
    content = {leaf.box for node in root.walk() if node.role in CONTENT for leaf in node.leaves()}
    used: set[int] = set()
    menus = [node for node in root.walk() if node.role == Role.MENU and node.children]
    covers = [hull_of(menu.leaves()) for menu in menus]
    for true in (true for true in reading.true if true.role in CLASS_OF):
        own = ours.get(id(true))
        if any(cover.overlap(true.box.grown(2)) and not cover.contains(true.box) for cover in covers):
            continue  # an open menu hides a part of it
        # What a list shows comes and goes, so nothing near it says that it is there.
        is_fixed = not (true.box in content or true.role == Role.IMAGE)
        if piece := _own_piece(reading, pieces, true) or (
            _anchor(reading, pieces, true.box, private) if is_fixed else None
        ):
            used.add(id(piece))
            named = owner_of(described, own.box) if own else None
            yield piece, *_lesson(reading, piece, true, own, named.name if named else None)
    for piece in (piece for piece in (*pieces.texts, *pieces.glyphs) if id(piece) not in used):
        own, true = piece.owner, owner_of(reading.true_grid, piece.box)
        is_known = not any(area.holds_centre(piece.box) for area in reading.truth.sample.ignore)
        if is_known and not (true and true.role in CLASS_OF) and (own is None or reading.is_scored(own)):
            twin = own and reading.twins.get(id(own))
            is_false = own is not None and own.role in CLASS_OF and (twin is None or twin.role in TEXT_ROLES)
            role = Role.STATIC_TEXT if own and own.role in TEXT_ROLES else NOTHING
            yield piece, _known_by(piece, role), is_false
    for own in (node for node in reading.wrong() if not pieces.grid.centred_in(node.box)):
        if piece := _anchor(reading, pieces, own.box, private):
            area = margins_from(reading.scene, piece.box, own.box)
            yield piece, _known_by(piece, NOTHING)._replace(beside=True, area=area), True


def _own_piece(reading: Reading, pieces: Pieces, true: Node) -> Piece | None:
    if our_role(true) in HOLDS_VALUE:
        return None
    inside = [p for p in pieces.grid.centred_in(true.box) if owner_of(reading.true_grid, p.box) is true]
    return max(inside, key=lambda piece: (bool(piece.text), piece.box.area), default=None)


def _anchor(reading: Reading, pieces: Pieces, box: Box, private: Set[str | None]) -> Piece | None:
    """The nearest ink that is the app's own, and best a label."""
    near = pieces.grid.touching(box.grown(*(reach * reading.scene.text_height for reach in ANCHOR_REACH)))

    def distance(piece: Piece) -> float:
        across, down = (max(-overlap, 0) for overlap in (piece.box.overlap_x(box), piece.box.overlap_y(box)))
        return across / 4 + down + reading.scene.text_height * (2 * (not piece.text) + (piece.box.left > box.centre_x))

    outside = (piece for piece in near if not box.holds_centre(piece.box) and piece.digest not in private)
    owners = ((piece, owner_of(reading.true_grid, piece.box)) for piece in outside)
    return min((p for p, o in owners if not o or our_role(o) not in HOLDS_VALUE), key=distance, default=None)


def _known_by(piece: Piece, role: str) -> Control:
    control = Control(role, seen_as=piece.seen_as, after=piece.after, at=piece.at)
    if piece.text:
        return control._replace(digest=piece.digest)
    width, height = (round(side / piece.screen.scene.screen.scale, 1) for side in piece.box.xywh[2:])
    return control._replace(look=piece.look, size=(width, height))


def _lesson(reading: Reading, piece: Piece, true: Node, own: Node | None, our_name: str | None) -> tuple[Control, bool]:
    role = our_role(true) if reading.knows_roles or not own or own.role in TEXT_ROLES else str(own.role)
    is_beside = not true.box.holds_centre(piece.box)
    fits = own is not None and own.box.iou(true.box) >= CLOSE_ENOUGH
    said = true.name or true.description or ""
    is_icon = not piece.text and not true.text and role not in (Role.IMAGE, Role.LINK, *INPUTS) and not is_beside
    name = said if is_icon and 0 < len(said) <= MAX_NAME and said != our_name and not has_digits(said) else None
    control = _known_by(piece, role)._replace(beside=is_beside, name=name)
    if is_beside or not fits or piece.owner is not own:
        control = control._replace(area=margins_from(reading.scene, piece.box, true.box))
    is_misread = role in TOGGLES and true.value in (0, 1) and (not own or (own.role, own.value) != (role, true.value))
    if role in TOGGLES and true.value in (0, 1):
        looks = (look_of(reading.scene, mark_of(own.box if own and not control.area else true.box)),)
        control = control._replace(on=looks) if true.value else control._replace(off=looks)
    is_news = not fits or own is None or own.role != role or bool(name) or is_misread
    return (control if is_news or is_beside else control._replace(on=(), off=(), area=None)), is_news


def _merged(controls: Sequence[Control]) -> Iterator[Control]:
    """One lesson for each thing in each context, with the looks of all its states."""
    alike: defaultdict[Control, list[Control]] = defaultdict(list)
    for control in controls:
        alike[control._replace(on=(), off=())].append(control)
    for key, same in alike.items():
        on, off = (tuple(dict.fromkeys(look for c in same for look in getattr(c, state))) for state in ("on", "off"))
        yield key._replace(on=on, off=off)


def groups_in(readings: Sequence[Reading]) -> tuple[Group, ...]:
    """Every true group, and each of the engine's that is none."""
    found: list[Group] = []
    secrets = Secrets([shown_in(r.truth.layout.padded, ((n.text, n.box) for n in r.found.elements)) for r in readings])
    for reading in (reading for reading in readings if Covers.NESTING in reading.truth.sample.covers):
        elements, true = Grid(reading.found.elements), reading.truth.layout
        containers = [node for node in true.padded.walk() if node.children and node is not true.padded]
        by_hull = {hull_of(node.leaves()): node for node in containers}  # the innermost of those with one hull
        ours = lay_out(reading.found.root, reading.truth.sample.ignore, reading.truth.texts).groups
        wrong = [box for box in ours if not any(box.iou(other) > SAME_BOX for other in true.groups)]
        for box, is_true in (*((box, True) for box in true.groups), *((box, False) for box in wrong)):
            members = members_in(elements, box)
            public = [node for node in members if not (node.text and secrets(node.text))]
            if len(members) > 1 and public:
                node = by_hull.get(box)
                is_ours = node is not None and node.role in tuple(Role) and node.role not in (*LEAVES, Role.WINDOW)
                role = NOTHING if not is_true else str(node.role) if node and is_ours else str(Role.GROUP)
                found.append(Group(role, edges_of(reading.scene, hull_of(members)), sample_of(public)))
    return tuple(dict.fromkeys(found))[:MAX_GROUPS]
