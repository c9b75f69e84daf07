"""`classic audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from classic.apps.cli import emit
from classic.apps.cli.options import engine_options
from classic.core.files import refuse_overwriting
from classic.core.overlay import save_picture
from classic.core.quoting import json_text, one_line
from classic.engine import Engine, trace

PATH = click.Path(path_type=Path, readable=False)
FAULTS = ("missing", "invisible", "shifted", "misclassified", "unnamed", "ungrouped")
FAILED = 1


@click.command("audit")
@click.argument("image", type=PATH)
@click.option("--tree", type=PATH, required=True, metavar="FILE", help="The app's own accessibility tree.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--overlay", type=PATH, metavar="FILE", help="Also save the screenshot with the findings drawn on it.")
@click.option("--skip", type=click.Choice(FAULTS), multiple=True, help="Leave out this kind of finding.")
@click.option("--allow", type=click.IntRange(0), default=0, metavar="N", help="Pass with up to this many findings.")
@engine_options("words", "explain")
def command(
    image: Path,
    tree: Path,
    as_json: bool,
    overlay: Path | None,
    skip: tuple[str, ...],
    allow: int,
    settings: dict[str, Any],
) -> int:
    """List where an app's accessibility tree and its screenshot IMAGE disagree. Exits with 1 if they do."""
    from classic.apps.audit import audit, grade
    from classic.apps.audit.drawing import draw_findings
    from classic.apps.audit.findings import Grade
    from classic.lab.datasets.sources import faults_of, read_json
    from classic.lab.datasets.trees import tree_sample

    refuse_overwriting([image, tree], [overlay] if overlay else [])
    found = trace(Engine(**settings), image)
    with faults_of(tree):
        sample = tree_sample(tree.stem, read_json(tree), image, {})
    assert sample.truth
    everything = audit(found.scene.screen, found.root, sample.truth, sample.ignore)
    verdict, findings = grade(sample.truth, everything), [each for each in everything if each.fault not in skip]
    counts = {fault: sum(each.fault == fault for each in findings) for fault in FAULTS if fault not in skip}
    if overlay:
        save_picture(draw_findings(found.scene.screen, findings), overlay)
    if as_json:
        emit(json_text({"grade": verdict, "counts": counts, "findings": [each.to_dict() for each in findings]}))
    else:
        totals = ", ".join(f"{count} {fault}" for fault, count in counts.items() if count) or "no findings"
        emit("\n".join([*(one_line(str(each)) for each in findings), f"grade: {verdict} ({totals})"]))
    return FAILED if len(findings) > allow or verdict is Grade.ABSENT else 0
