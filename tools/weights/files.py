"""Write weights as the engine reads them."""

from pathlib import Path

from classic.core.claims import BASE, Weights
from classic.engine.rulesets import WEIGHTS_VERSION


def write_weights(path: Path, weights: Weights) -> None:
    lines = ["# What each reason adds to the log odds of a claim. Written by `python -m tools.weights`."]
    lines.append(f"version = {WEIGHTS_VERSION}")
    for rule, own in weights.items():
        ordered = sorted(own.items(), key=lambda pair: (pair[0] != BASE, -pair[1]))
        lines += ["", f"[weights.{rule}]", *(f'"{name}" = {weight + 0}' for name, weight in ordered)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
