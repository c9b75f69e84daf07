"""The trees give in NumPy what LightGBM fitted, and a judge is stored whole."""

import lightgbm
import numpy as np
import pytest

from classic.stages.judge import Judge, load_judge
from classic.stages.judge.forest import STEP
from tools.judge.boosting import question_of, save_judge

NAMES, ROUNDS = ["width", "height", "never used", "letters"], 20


@pytest.fixture(scope="module", params=[1, 3], ids=["two ways", "three ways"])
def fitted(request):
    rng, sums = np.random.default_rng(0), request.param
    rows = (rng.normal(size=(700, 4)) * [1, 1, 0, 3]).round(1).astype(np.float32)
    labels = (rows[:, 0] * rows[:, 1] > 0).astype(int) + (rows[:, 3] > 1) * (sums > 1)
    settings = {"objective": "multiclass", "num_class": sums} if sums > 1 else {"objective": "binary"}
    booster = lightgbm.train(settings | {"verbose": -1, "num_threads": 1}, lightgbm.Dataset(rows, labels), ROUNDS)
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    question = question_of(NAMES, [trees[output::sums] for output in range(sums)])
    return question, dict(zip(NAMES, rows.T, strict=True)), booster.predict(rows, raw_score=True).reshape(-1, sums)


def test_the_forest_agrees_with_lightgbm(fitted):
    question, columns, expected = fitted
    assert np.abs(question(columns) - expected).max() <= ROUNDS * STEP / 2
    assert "never used" not in question.names


def test_a_rows_reasons_add_up_to_its_log_odds(fitted):
    question, columns, _ = fitted
    rows = [0, 63, 64, 699]
    assert [sum(own.values()) for own in question.reasons(columns, rows)] == pytest.approx(question(columns)[rows, 0])


def test_a_stored_judge_gives_the_same_answers(fitted, tmp_path):
    question, columns, _ = fitted
    save_judge(tmp_path / "judge.npz", Judge({"sort": question}, {"save-": 3}))
    judge = load_judge(tmp_path / "judge.npz")
    assert judge.words == {"save-": 3} and (judge.questions["sort"](columns) == question(columns)).all()
