"""`classic export`."""

from __future__ import annotations

from pathlib import Path

import click

from classic.apps.cli import emit, report
from classic.core.errors import InputError

PATH = click.Path(path_type=Path, readable=False)
SHARE = click.FloatRange(0, 1, min_open=True, max_open=True)


@click.command("export")
@click.argument("data", type=PATH)
@click.option("--to", "form", type=click.Choice(["yolo", "coco"]), required=True, help="The form of the labels.")
@click.option("-o", "--output", type=PATH, metavar="DIR", help="A new folder; export-yolo or export-coco if left out.")
@click.option("--images", type=PATH, metavar="DIR", help="Where the screenshots are, if not beside their trees.")
@click.option("--val-share", type=SHARE, default=0.2, show_default=True, help="The share of apps kept for validation.")
@click.option("--seed", type=int, default=0, help="Picks those apps.")
def command(data: Path, form: str, output: Path | None, images: Path | None, val_share: float, seed: int) -> int:
    """Turn the trees in DATA, true or inferred, into training sets of elements, groups and crops."""
    from classic.lab.datasets.export import export

    output = output or Path(f"export-{form}")
    summary, unreadable = export(data, images, output, form, val_share, seed)
    for entry in unreadable:
        report(entry.reason)
    emit("\n".join(summary))
    return InputError.exit_status if unreadable else 0
