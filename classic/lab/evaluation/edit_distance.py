"""Graph edit distance as the Screen2AX paper takes it: NetworkX's first estimate, or a penalty after 10 s."""

from __future__ import annotations

import multiprocessing
import signal
from multiprocessing.connection import Connection
from typing import NamedTuple

from classic.core.errors import UnavailableError
from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.lab.evaluation.paper import SIMILAR_BOX

TIME_LIMIT = 10.0  # seconds


class Graph(NamedTuple):
    boxes: list[Box]
    edges: list[tuple[int, int]]


def edit_distance(true: Node, found: Node, time_limit: float = TIME_LIMIT) -> tuple[float, bool]:
    """The distance, and whether time ran out, in which case it is the number of true edges.

    NetworkX looks at no clock before its first estimate, so that runs in a process which can be ended.
    """
    graphs = _graph(true), _graph(found)
    context = multiprocessing.get_context("spawn")
    answers, sender = context.Pipe(duplex=False)
    process = context.Process(target=_estimate, args=(*graphs, sender), daemon=True)
    process.start()
    sender.close()
    try:
        answers.recv()  # the imports are done, and the clock starts
        distance = answers.recv() if answers.poll(time_limit) else None
    except EOFError as error:
        raise UnavailableError("the process for graph edit distance ended early; is NetworkX installed?") from error
    finally:
        process.kill()
        process.join()
        answers.close()
    return (len(graphs[0].edges), True) if distance is None else (distance, False)


def _graph(root: Node) -> Graph:
    graph = Graph([], [])

    def add(node: Node) -> int:
        index = len(graph.boxes)
        graph.boxes.append(node.box)
        graph.edges.extend([(index, add(child)) for child in node.children])
        return index

    add(root)
    return graph


def _estimate(true: Graph, found: Graph, answers: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C, and ends this process
    import networkx
    import scipy.optimize  # noqa: F401  (NetworkX would import it on the clock)

    answers.send(None)
    similar = (iou_table(found.boxes, true.boxes) >= SIMILAR_BOX).tolist()
    graphs = [networkx.Graph(graph.edges) for graph in (found, true)]
    for graph, source in zip(graphs, (found, true), strict=True):
        graph.add_nodes_from((index, {"index": index}) for index in range(len(source.boxes)))
    estimates = networkx.optimize_graph_edit_distance(*graphs, node_match=lambda a, b: similar[a["index"]][b["index"]])
    try:
        answers.send(float(next(estimates)))
    except RecursionError:  # one level for each node: such a tree would not be done in time either
        answers.send(None)
