"""Print the way from the window down to each control, with NetworkX: python examples/graph.py IMAGE"""

import sys

import networkx

import classic
from classic.formats import to_networkx

root = classic.infer(sys.argv[1])
graph = to_networkx(root)
for control in root.interactive().children:
    way = networkx.shortest_path(graph, root.id, control.id)
    print(" > ".join(graph.nodes[step]["role"] for step in way), control.name)
