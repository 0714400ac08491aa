"""A transaction on Neo4j.

The database may hold other programs' nodes, even under our labels. So each of ours has a second, private
label (`:Page:AneaPage`): constraints are on that one alone, and every statement from cypher/ is given it.
A node on its way in or out has only the label `AneaHidden`. No such statement sees it, and its id is free.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

import neo4j

from .engine import QueryError, Result, Transaction, Values
from .statements import Table, tables

PRIVATE = "Anea"
_HIDDEN = f":{PRIVATE}Hidden"
_LATER = re.compile(
    r"(?s)(?P<match>.*\((?P<node>\w+)(?P<labels>[:\w]+) .*)DETACH DELETE /\*LATER\*/ (?P=node)$"
)

type Runner = neo4j.Transaction | neo4j.Session
type NewSession = Callable[[], AbstractContextManager[neo4j.Session]]


@cache
def _node_pattern() -> re.Pattern[str]:
    labels = "|".join(table.name for table in tables().values() if not table.ends)
    return re.compile(rf"\(\s*\w*\s*:\s*({labels})\b")


class Neo4jTransaction(Transaction):
    def __init__(self, native: neo4j.Transaction, write: bool, session: NewSession) -> None:
        super().__init__(write)
        self.native = native
        self.has_hidden = self.was_in_steps = False
        self._session = session
        self._aside: neo4j.Session | None = None  # commits each batch while loading in steps
        self._staged: list[tuple[str, list[str]]] = []  # each of its batches' label and element ids
        self._places: defaultdict[str, dict[str, str]] = defaultdict(dict)  # label -> id -> element id

    def execute(self, cypher: str, params: Mapping[str, Any]) -> Result:
        return _run(self.native, cypher, dict(params))

    def dialect(self, cypher: str) -> str:
        cypher = _node_pattern().sub(rf"\g<0>:{PRIVATE}\1", cypher)
        # Each deleted node slows every later look-up in its transaction, which would take quadratic time.
        if later := _LATER.match(cypher):
            self.has_hidden = True
            return f"{later['match']} REMOVE {later['node']}{later['labels']} SET {later['node']}{_HIDDEN}"
        return cypher

    @contextmanager
    def in_steps(self) -> Iterator[None]:
        if self._places:  # another session could not link to what this one has loaded
            yield
            return
        self.was_in_steps = True
        with self._session() as self._aside:
            yield
        self._aside = None
        for label, places in self._staged:
            labelling = f"REMOVE n{_HIDDEN} SET n:{label}:{PRIVATE}{label}"
            _unwind(self.native, places, f"MATCH (n) WHERE elementId(n) = row {labelling} RETURN count(*)")

    def load(self, table: Table, batches: Iterable[Sequence[Values]]) -> None:
        fields = [f"`{name}`: row[{i}]" for i, name in enumerate(table.fields) if name in table.columns]
        create = self._create_edges if table.ends else self._create_nodes
        for rows in batches:
            create(table, "{" + ", ".join(fields) + "}", list(map(list, rows)))

    def _create_nodes(self, table: Table, properties: str, rows: list[list[Any]]) -> None:
        labels = _HIDDEN if self._aside else f":{table.name}:{PRIVATE}{table.name}"
        places = self._locate(
            self._aside or self.native, table.name, rows, f"CREATE (n{labels} {properties})"
        )
        if self._aside:
            self._staged.append((table.name, places))

    def _create_edges(self, table: Table, properties: str, rows: list[list[Any]]) -> None:
        """A node is found three times as fast by its element id as through the index."""
        for end, label in enumerate(table.ends or ()):
            places = self._places[label]
            if unknown := list({row[end] for row in rows if row[end] not in places}):
                self._locate(self.native, label, unknown, f"MATCH (n:{PRIVATE}{label} {{id: row}})")
            for row in rows:
                row[end] = places.get(row[end])
        ends = "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1]"
        create = f"{ends} CREATE (a)-[:{table.name} {properties}]->(b) RETURN count(*)"
        (count,) = _unwind(self._aside or self.native, rows, create)
        if count != len(rows):
            self.native.rollback()
            raise QueryError(f"{len(rows) - count} {table.name} edges lead to no node.")

    def _locate(self, runner: Runner, label: str, rows: list[Any], cypher: str) -> list[str]:
        ids, places = _unwind(runner, rows, f"{cypher} RETURN collect(n.id), collect(elementId(n))")
        self._places[label].update(zip(ids, places, strict=True))
        return list(places)

    def plain(self, value: Any) -> Any:
        if isinstance(value, neo4j.graph.Node):
            private = {PRIVATE + label for label in value.labels}
            return {"_label": ":".join(sorted(value.labels - private))} | dict(sorted(value.items()))
        if isinstance(value, neo4j.graph.Relationship):
            return {"_type": value.type} | dict(sorted(value.items()))
        if isinstance(value, neo4j.graph.Path):
            return {"nodes": list(value.nodes), "edges": list(value.relationships)}
        return value.to_native() if hasattr(value, "to_native") else value


def _run(runner: Runner, cypher: str, params: dict[str, Any]) -> Result:
    try:
        result = runner.run(cypher, params)
        return Result(list(result.keys()), [list(tuple.__iter__(record)) for record in result])
    except neo4j.exceptions.ClientError as error:
        raise QueryError(f"The graph answered: {error.message}") from error


def _unwind(runner: Runner, rows: list[Any], cypher: str) -> list[Any]:
    return _run(runner, f"UNWIND $rows AS row {cypher}", {"rows": rows}).values[0]
