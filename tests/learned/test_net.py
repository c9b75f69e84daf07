"""The network that ships."""

import subprocess
import sys

from classic import Engine, Role
from classic.core.classes import Kind
from classic.core.geometry import corner_array
from classic.engine import screen_for
from classic.learned.net_maps import MODEL, Network


def test_it_tells_the_kinds_of_a_real_screens_controls_by_itself(engine, screenshot):
    root, maps = engine.infer(screenshot), Network()(screen_for(engine, screenshot))
    for name, role, kind in (("Close", Role.BUTTON, Kind.PRESS), ("Sort folders", Role.CHECK_BOX, Kind.CHECK)):
        (node,) = root.search(name, role=role)
        chances, boxes = maps.within(corner_array([node.box]))
        assert chances[0].argmax() == kind and node.box.iou(node.box.from_xyxy(*boxes[0].tolist())) > 0.5


def test_it_is_heard_beside_the_judge(engine, screenshot):
    plain, heard = (own.infer(screenshot) for own in (engine, Engine(classifier="net")))
    assert heard.extra["engines"]["classifier"] == "net"
    boxes = [root.search(role=Role.CHECK_BOX) for root in (plain, heard)]
    assert [(n.name, n.value) for n in boxes[0]] == [(n.name, n.value) for n in boxes[1]]
    assert [n.confidence for n in boxes[0]] != [n.confidence for n in boxes[1]]


def test_it_is_small_and_needs_no_pytorch(screenshot):
    code = "import sys, classic; classic.Engine(classifier='net').infer(sys.argv[1]); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, screenshot], check=False).returncode == 0
    assert MODEL.stat().st_size <= 2_000_000
