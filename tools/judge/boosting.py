"""Fit trees with LightGBM, and store them as the engine runs them."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from classic.core.files import write_atomically
from classic.core.threads import thread_limit
from classic.stages.judge import Judge, Question
from classic.stages.judge.forest import STEP, Forest, matrix_of
from classic.stages.measure.arrays import Column

USUAL = {"num_leaves": 32, "min_data_in_leaf": 30, "feature_fraction": 0.2, "lambda_l2": 10, "max_bin": 31}
ALWAYS = {
    "verbose": -1,
    "deterministic": True,
    "force_col_wise": True,
    "use_missing": False,
    "feature_pre_filter": False,
}
LARGEST = np.iinfo(np.int16).max  # a role that no screen has starts far lower
Tree = dict[str, Any]


class Examples:
    """The rows of many screens' tables, each with a weight."""

    def __init__(self, tables: Sequence[Mapping[str, Column]], weights: Sequence[Column]) -> None:
        self.names, self.weights = sorted({name for table in tables for name in table}), np.concatenate(weights)
        self.rows = np.concatenate([matrix_of(t, self.names, len(w)).T for t, w in zip(tables, weights, strict=True)])
        self._data = lightgbm.Dataset(self.rows, np.zeros(len(self.rows)), params=USUAL | ALWAYS).construct()

    def trees(
        self, labels: Column, rounds: int, known: Column | float = 1, start: Column | None = None, **settings: Any
    ) -> list[list[Tree]]:
        """For each sum that the objective has. `known` is 0 for rows that have no truth."""
        weights = self.weights * known
        self._data.set_label(labels)
        self._data.set_weight(weights / weights[weights > 0].mean())
        self._data.set_field("init_score", start if start is None else start.copy())
        booster = lightgbm.train(USUAL | ALWAYS | {"num_threads": thread_limit()} | settings, self._data, rounds)
        trees, sums = (
            [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]],
            settings.get("num_class", 1),
        )
        return [trees[output::sums] for output in range(sums)]

    def question(self, sums: Sequence[Sequence[Tree]]) -> Question:
        return question_of(self.names, sums)


def question_of(names: Sequence[str], sums: Sequence[Sequence[Tree]]) -> Question:
    asked, values, pending = list[tuple[int, float] | None](), [], deque(tree for trees in sums for tree in trees)
    while pending:
        node = pending.popleft()
        values.append(_mean(node)[0])
        if "split_feature" in node:
            asked.append((node["split_feature"], _at_most(node["threshold"])))
            pending += node["left_child"], node["right_child"]
        else:
            asked.append(None)
    questions = {question: index for index, question in enumerate(sorted(set(filter(None, asked))))}
    used, columns = np.unique(np.array([column for column, _ in questions], np.intp), return_inverse=True)
    forest = Forest(
        columns,
        np.array([limit for _, limit in questions], np.float32),
        np.array([questions[question] if question else -1 for question in asked], np.int32),
        np.rint(np.array(values) / STEP).clip(-LARGEST, LARGEST).astype(np.int16),
        np.repeat(np.arange(len(sums), dtype=np.uint8), list(map(len, sums))),
    )
    return Question([names[column] for column in used], forest)


def _mean(node: Tree) -> tuple[float, int]:
    """Of the leaves under it, and how many rows reached them."""
    if "split_feature" not in node:
        return node["leaf_value"], node.get("leaf_count", 1)
    if "mean" not in node:
        (left, first), (right, second) = _mean(node["left_child"]), _mean(node["right_child"])
        node["mean"] = (left * first + right * second) / max(first + second, 1), first + second
    return node["mean"]


def _at_most(limit: float) -> float:
    """LightGBM compares in double precision, and the engine in single."""
    single = np.float32(limit)
    return float(single if float(single) <= limit else np.nextafter(single, np.float32(-np.inf)))


def save_judge(path: Path, judge: Judge) -> None:
    arrays = {"words": np.array("\n".join(judge.words)), "odds": np.array(list(judge.words.values()), np.int8)}
    for name, question in judge.questions.items():
        arrays[f"{name}/names"] = np.array("\n".join(question.names))
        arrays |= {f"{name}/{part}": getattr(question.forest, part) for part in Forest.__dataclass_fields__}
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    write_atomically(path, file.getvalue())
