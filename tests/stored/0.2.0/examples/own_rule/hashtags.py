"""A rule of your own: classic infer IMAGE --rules examples/own_rule/rules.toml"""

from classic import Claim, Node, Role


def hashtags(layout):
    """A word that starts with # is a link."""
    for row in layout.rows:
        tags = [unit for unit in row if unit.title.startswith("#") and " " not in unit.title]
        for tag in tags:
            yield Claim(
                Node(Role.LINK, tag.box.grown(layout.em / 4)),
                because={"beside another tag": len(tags) > 1},
                despite={"a number": tag.title[1:].isdecimal()},
            )
