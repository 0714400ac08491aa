"""Copying all that anea-graph keeps in one graph into another."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import batched

from ..errors import ConflictError, InputError
from ..progress import progress
from .connect import GraphTarget, open_graph
from .engine import FORMAT_VERSION, INCOMPLETE, Graph, Result, Transaction
from .statements import Table, tables

ROWS_A_STEP = 50_000

type Step = Callable[[], AbstractContextManager[Transaction]]


def copy_graph(source: GraphTarget, target: GraphTarget, overwrite: bool = False) -> dict[str, int]:
    """Copy the lexicon and every domain, and return the count for each label and edge type.

    A target that holds a lexicon or a domain is refused, unless `overwrite` allows removing them.
    """
    if target == "":  # a script's unset variable must not stand for the default graph
        raise InputError("The target's name is empty. Name a folder or a Neo4j address.")
    with open_graph(source) as origin, open_graph(target) as copy:
        if origin.is_same(copy):
            raise InputError(f"The graph at {origin.address} is both source and target. Name another target.")
        with origin.reading() as reader:
            counts = _counts(reader)
            if not any(counts.values()):
                raise InputError(f"The graph at {origin.address} is empty. Name the source with --graph.")
            with _steps(copy) as step, progress("Copying", sum(counts.values())) as advance:
                _clear(step, overwrite)
                for table in _tables():
                    for rows in batched(_read(reader, table).values, ROWS_A_STEP, strict=False):
                        with step() as tx:
                            tx.add(table, rows)
                        advance(len(rows))
                with step() as tx:
                    if _counts(tx) != counts:
                        raise ConflictError("Another copy was written to the target meanwhile. Run again.")
                    tx.run("engine/set_format", version=FORMAT_VERSION)
    return counts


@contextmanager
def _steps(graph: Graph) -> Iterator[Step]:
    """A lexicon does not fit into one transaction on Neo4j. INCOMPLETE keeps others out meanwhile."""
    if graph.writes_in_memory:
        yield partial(graph.begin, write=True)
    else:
        with graph.begin(write=True) as tx:
            yield lambda: nullcontext(tx)


def _clear(step: Step, overwrite: bool) -> None:
    with step() as tx:
        is_leftover = tx.run("engine/format") == [{"version": INCOMPLETE}]
        if not is_leftover:
            tx.has_format()  # refuses a newer one
        counts = _counts(tx)
        if any(counts.values()) and not (is_leftover or overwrite):
            raise ConflictError(
                "The target already holds a lexicon or domains. "
                "Pass --overwrite to replace them all, or move one domain with `publish`."
            )
        tx.run("engine/set_format", version=INCOMPLETE)
    for table in reversed(_tables()):
        for _ in range(0, counts[table.name], ROWS_A_STEP):
            with step() as tx:
                _match(tx, table, f"WITH it LIMIT {ROWS_A_STEP} {'' if table.ends else 'DETACH'} DELETE it")


def _tables() -> list[Table]:
    """Nodes first, then edges."""
    return sorted((t for t in tables().values() if t.name != "Format"), key=lambda table: bool(table.ends))


def _counts(tx: Transaction) -> dict[str, int]:
    return {table.name: _match(tx, table, "RETURN count(*)").values[0][0] for table in _tables()}


def _read(tx: Transaction, table: Table) -> Result:
    ends = ["a.id AS `from`", "b.id AS `to`"] if table.ends else []
    return _match(
        tx, table, "RETURN " + ", ".join([*ends, *(f"it.`{key}` AS `{key}`" for key in table.columns)])
    )


def _match(tx: Transaction, table: Table, rest: str) -> Result:
    pattern = f"(it:{table.name})"
    if table.ends:
        pattern = f"(a:{table.ends[0]})-[it:{table.name}]->(b:{table.ends[1]})"
    return tx.execute(tx.dialect(f"MATCH {pattern} {rest}"), {})
