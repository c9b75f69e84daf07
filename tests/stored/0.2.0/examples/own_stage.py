"""A stage of your own. Run this file, or: classic infer IMAGE --grouper examples.own_stage:Halves"""

from pathlib import Path

from classic import Engine, Node, Role


class Halves:
    """A grouper that parts the window down the middle."""

    def group(self, scene, elements, params):
        window = scene.screen.window
        middle = round(window.centre_x)
        halves = window._replace(right=middle), window._replace(left=middle)
        return [Node(Role.GROUP, box, rule="halves") for box in halves]


if __name__ == "__main__":
    root = Engine(grouper=Halves()).infer(Path(__file__).parent / "screens/Galculator/basic-light-2x.png")
    print([len(half.children) for half in root.children if half.rule == "halves"])
