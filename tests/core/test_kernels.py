import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classic import Box, Engine
from classic.core.kernels import compile_kernels
from classic.core.scene import Patch
from classic.core.spatial import Grid, clusters, connected
from classic.core.threads import side_by_side

SCREENS = sorted((Path(__file__).parents[2] / "examples/screens").rglob("*1x.png"))[::3]
# Near each other, off the picture, and so far apart that they share a strip.
PLACES = st.integers(-40, 80) | st.integers(2040, 2100) | st.integers(8180, 8250)
BOXES = st.lists(st.builds(Box.from_xywh, PLACES, PLACES, st.integers(1, 90), st.integers(1, 90) | st.just(2**31)))
THOROUGH = settings(derandomize=True, deadline=None, max_examples=150)


@THOROUGH
@given(boxes=BOXES)
def test_the_grid_and_clusters_agree_with_comparing_every_pair(boxes):
    things = list(map(Patch, boxes))
    touching = [[index for index, other in enumerate(boxes) if box.grown(5).overlap(other)] for box in boxes]
    assert list(map(Grid(things).indices_touching, (box.grown(5) for box in boxes))) == touching
    links = [(index, other) for index, near in enumerate(touching) for other in near]
    assert clusters(things, lambda thing: thing.box.grown(5), lambda a, b: True) == connected(things, links)


def test_real_screens_give_the_same_bytes_compiled():
    plain = [Engine().infer(screen).to_json() for screen in SCREENS]
    compile_kernels(after=0, rows=0)
    try:
        assert [Engine().infer(screen).to_json() for screen in SCREENS] == plain != []
    finally:
        compile_kernels(after=math.inf)


def test_only_a_process_that_meets_large_trees_loads_numba_and_it_keeps_the_kernels_on_disk(tmp_path):
    program = f"""
import sys, classic
from classic.core.kernels import compile_kernels
for patience, rows in (1000, 0), (0, 2000), (0, 0):
    compile_kernels(after=patience, rows=rows)
    classic.infer({str(SCREENS[0])!r})
    print("numba" in sys.modules)
"""
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    said = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=True)
    assert said.stdout.split() == ["False", "False", "True"]
    assert len(list(tmp_path.rglob("*.nbi"))) == 1


def test_a_failure_on_the_second_core_reaches_the_caller():
    assert side_by_side(lambda: "own", lambda: "other") == ("own", "other")
    with pytest.raises(ZeroDivisionError):
        side_by_side(lambda: "own", lambda: 1 / 0)
