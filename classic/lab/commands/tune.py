"""`classic tune`."""

from __future__ import annotations

import json
import shlex
import sys
from hashlib import blake2b
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click

from classic.apps.cli import INTERRUPTED, emit, report
from classic.apps.cli.options import engine_options
from classic.core.columns import aligned
from classic.core.documents import unknown
from classic.core.errors import InputError, SettingsError
from classic.core.quoting import one_line, quoted
from classic.engine import Engine, profiles, provenance

if TYPE_CHECKING:
    from classic.lab.tuning import Outcome, Plan

PATH = click.Path(path_type=Path, readable=False)


@click.command("tune")
@click.option("--app", required=True, metavar="NAME", help="The app that the profile is for.")
@click.option("--data", type=PATH, metavar="DIR", help="Screenshots with truth; else those recorded for the app.")
@click.option("--method", type=click.Choice(["bayes", "grid"]), default="bayes", show_default=True)
@click.option("--trials", type=click.IntRange(1), metavar="N", help="The most sets of values to try.  [default: 100]")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="Same seed, same profile.")
@click.option(
    "--objective", default="element,role,control,group", show_default=True, help="Figures whose mean to raise."
)
@click.option("--search", multiple=True, metavar="KEY[=A,B,C]", help="Search only this parameter, or these values.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Save the profile here, not where --app looks.")
@click.option("--fresh", is_flag=True, help="Start again, and not from the profile that the app has now.")
@engine_options("words", "explain", "app")
def command(
    app: str, data: Path | None, output: Path | None, fresh: bool, settings: dict[str, Any], **flags: Any
) -> int:
    """Learn one app's parameters, ways and controls, and save them as its profile."""
    from tqdm import tqdm

    from classic.lab.tuning import tune
    from classic.lab.tuning.journal import Journal
    from classic.lab.tuning.samples import rehearsals

    plan, target = _plan(settings, **flags), _target(app, output)
    engine = Engine(**settings | ({} if fresh else _so_far(app, target, settings)))
    screens, faults = rehearsals(engine, data or _recorded(app), app, plan.objective)
    for fault in faults:
        report(fault)
    if not screens:
        return InputError.exit_status

    journal = Journal(_journal_path(app, engine, settings))
    report(_announcement(plan, engine, len(screens)) + (", resuming" if len(journal) else ""))
    try:
        with tqdm(total=plan.size(engine.params), unit="trial", disable=None, leave=False) as progress:
            outcome = tune(screens, engine.params, plan, journal, progress.update)
    except KeyboardInterrupt:
        report("interrupted: the same command goes on from here")
        return INTERRUPTED
    finally:
        journal.save()
    replaced = profiles.keep_copy(target)
    profiles.write_profile(target, outcome.profile(app, provenance(engine)["rules"]))
    journal.discard()
    saved = f"Saved {target}" + (f"; the one before is now {replaced.name}" if replaced else "")
    emit("\n".join([*_comparison(outcome), outcome.verdict, outcome.learned, *_words(outcome), one_line(saved)]))
    return 0


def _so_far(app: str, target: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that give the profile to build on. `--params` comes after it, as in `infer`."""
    has_profile = profiles.app_key(app) in profiles.known_profiles()
    is_there = target.is_file() and target.stat().st_size > 0
    return {"app": app if has_profile else None, "params": settings["params"] or (target if is_there else None)}


def _words(outcome: Outcome) -> list[str]:
    plain, digested, earlier = outcome.words
    lists = {"It holds these words": plain, "It holds digests of these, against which a guess can be checked": digested}
    lines = [f"{title}: {', '.join(map(quoted, words))}" for title, words in lists.items() if words]
    lines += [f"It holds {earlier} more digests, of texts that these screens do not show."] if earlier else []
    return lines or ["It holds no words."]


def _plan(
    settings: dict[str, Any], method: str, trials: int | None, seed: int, objective: str, search: tuple[str, ...]
) -> Plan:
    from classic.lab.evaluation.figures import PER_SCREEN
    from classic.lab.tuning import Plan
    from classic.lab.tuning.space import parse_axes

    figures = tuple(dict.fromkeys(name.strip() for name in objective.split(",")))
    for name in figures:
        if name not in PER_SCREEN:
            raise SettingsError(f"--objective: {unknown('figure', name, PER_SCREEN)}")
    return Plan(method, trials, seed, figures, parse_axes(search), fixed=tuple(settings["overrides"]))


def _target(app: str, output: Path | None) -> Path:
    usual = profiles.user_profile_path(app)
    if output and output.is_dir():
        return output / usual.name
    if output and output.is_file() and output.suffix.lower() != ".toml" and output.stat().st_size:
        raise SettingsError(f"{output} is not a profile, and would be overwritten")
    return output or usual


def _recorded(app: str) -> Path:
    from classic.lab.commands.record import record_into
    from classic.lab.recording import why_impossible

    folder = profiles.user_samples_folder(app)
    if any(folder.glob("*.json")):
        return folder
    obstacle = why_impossible()
    can_ask = sys.stdin and sys.stdin.isatty() and obstacle is None
    if can_ask and click.confirm(one_line(f"{app} has no samples yet. Record some now?"), default=True, err=True):
        record_into(app, folder)
        return folder
    name, but = shlex.quote(app), f" (but {obstacle})" if obstacle else ""
    raise InputError(
        f"no samples of {app} in {folder}. If the app has an accessibility tree, open it and run "
        f"`classic record --app {name}`{but}. If not, correct a few screenshots in `classic view x.png`, "
        f"save each as x.json beside its x.png, and run `classic tune --app {name} --data FOLDER`"
    )


def _journal_path(app: str, engine: Engine, settings: dict[str, Any]) -> Path:
    """Scores hold for as long as the engine is the same; the journal itself tells screens and values apart."""
    from classic.engine.rulesets import load_rule_set

    made_with = {**provenance(engine), "params": None, "scale": settings["scale"], "app": profiles.app_key(app)}
    identity = json.dumps([made_with, load_rule_set(settings["rules"]).rules])
    return profiles.user_data_folder() / "tuning" / f"{blake2b(identity.encode(), digest_size=8).hexdigest()}.json"


def _announcement(plan: Plan, engine: Engine, screens: int) -> str:
    from classic.lab.tuning.space import grid_size

    if screens == 1:
        return "learning from one screen"
    space = plan.space(engine.params)
    if plan.method == "grid":
        axes = " x ".join(f"{len(values)} {name}" for name, values in space.items())
        what = f"a grid of {grid_size(space)} points ({axes})"
    else:
        what = f"Bayesian search over {len(space)} parameters"
    return f"{what}: {plan.size(engine.params)} trials{' at most' * (plan.method != 'grid')}, {screens} screens"


def _comparison(outcome: Outcome) -> list[str]:
    if not outcome.before:
        return []
    columns = outcome.before, outcome.after if outcome.accepted else outcome.before, outcome.taught
    figures = {name: [column[name] for column in columns] for name in outcome.before}
    figures["mean"] = [fmean(column.values()) for column in columns]
    rows = [[name, *(f"{figure:.1f}" for figure in own), f"{own[-1] - own[0]:+.1f}"] for name, own in figures.items()]
    lines = [one_line(f"Left out of the search: {', '.join(outcome.left_out)}")]
    lines += [*aligned([["figure", "before", "parameters", "and lessons", "change"], *rows]), ""]
    if outcome.found:
        moves = [
            [name, f"{getattr(outcome.start, name):g}", f"{outcome.found[name]:g}", f"{worth:+.1f}"]
            for name, worth in sorted(outcome.worth.items(), key=lambda entry: -entry[1])
        ]
        lines += [*aligned([["parameter", "from", "to", "worth in the search"], *moves]), ""]
    return lines
