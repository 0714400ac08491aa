"""From what the user names to an open graph."""

import copy
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import platformdirs
lazy from neo4j import Driver

from ..atomic import StrPath
from .engine import Graph
lazy from .embedded import EmbeddedGraph

type GraphTarget = StrPath | Graph | Driver | None

_SERVER = re.compile(r"://|^\w[\w.-]*:\d{4,5}$")  # localhost:7687 lacks its scheme, but means no folder


def open_graph(target: GraphTarget = None) -> Graph:
    """Open a folder, a bolt:// or neo4j:// address, or the caller's own Neo4j driver.

    The default is ANEA_GRAPH, or else the user's data folder. A driver or a graph passed in is never closed.
    """
    if isinstance(target, Graph):
        lent = copy.copy(target)
        lent.borrowed = True
        return lent
    target = target or os.environ.get("ANEA_GRAPH") or platformdirs.user_data_path("anea-graph") / "graph"
    if isinstance(target, os.PathLike) or (isinstance(target, str) and not _SERVER.search(target)):
        return EmbeddedGraph(target)
    with _hidden("pandas"), _hidden("pyarrow"):
        from .bolt import Neo4jGraph  # here, while they are hidden

    return Neo4jGraph(target)


@contextmanager
def _hidden(module: str) -> Iterator[None]:
    """The driver spends a second on importing data frame libraries, only to accept them as parameters."""
    sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules.get(module) is None:
            sys.modules.pop(module, None)
