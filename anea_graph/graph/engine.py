"""What both engines offer: transactions that run the files in cypher/ and load rows in bulk."""

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import batched, chain
from typing import Any, NamedTuple, Self

from ..errors import AneaError, SetupError
from ..progress import log
from .statements import Table, statements, tables

FORMAT_VERSION = 1
INCOMPLETE = 0  # stands in for the version while a copy arrives
BATCH_SIZE = 10_000  # rows in memory at a time, on their way into the graph

type Row = dict[str, Any]
type Values = Sequence[Any]  # a row, in the order of its table's fields


class Result(NamedTuple):
    columns: list[str]
    values: list[list[Any]]

    def rows(self) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.values]


class QueryError(AneaError):
    """The engine refused a statement. The transaction is over, and nothing of it is kept."""


class Transaction(ABC):
    def __init__(self, write: bool) -> None:
        self.write = write

    def run(self, name: str, /, **params: Any) -> list[Row]:
        """Run cypher/NAME.cypher, and return the rows of its last statement."""
        return self.result(name, params).rows()

    def result(self, name: str, params: Mapping[str, Any]) -> Result:
        for statement in statements(name):
            # Cypher takes no parameter as the bound of a path's length.
            cypher = re.sub(r"(?<=\d\.\.)\$(\w+)", lambda bound: f"{params[bound[1]]:d}", statement)
            used = {key: params[key] for key in re.findall(r"\$(\w+)", cypher)}
            result = self.execute(self.dialect(cypher), used)
        return result

    def add_nodes(self, label: str, rows: Iterable[Row]) -> None:
        """Create nodes. Each row has a new `id`; a property that it leaves out is null."""
        self._add_rows(tables()[label], rows)

    def add_edges(self, edge_type: str, rows: Iterable[Row]) -> None:
        """Create edges. Each row has the ids of two existing nodes, as `from` and `to`."""
        self._add_rows(tables()[edge_type], rows)

    def _add_rows(self, table: Table, rows: Iterable[Row]) -> None:
        fields = list(table.fields)
        self.add(table, (tuple(map(row.get, fields)) for row in rows))

    def add(self, table: Table, rows: Iterable[Values]) -> None:
        batches = batched(rows, BATCH_SIZE, strict=False)
        if first := next(batches, None):
            self.load(table, chain([first], batches))

    def in_steps(self) -> AbstractContextManager[None]:
        """A block that loads or removes more than a server's heap holds. All of it is kept, or nothing.

        Statements in it may not see what it loads, and may change nothing except by deletions marked LATER.
        """
        return nullcontext()

    def has_format(self) -> bool:
        """Whether anea-graph has written to this graph. A newer format is refused."""
        versions = [row["version"] for row in self.run("engine/format")]
        if versions and versions[0] > FORMAT_VERSION:
            raise SetupError(
                f"The graph has format {versions[0]}, but this release reads up to {FORMAT_VERSION}. "
                "Upgrade anea-graph, or name another graph with --graph."
            )
        if INCOMPLETE in versions:
            raise SetupError("A copy into this graph has not finished. Wait for it, or run `copy` again.")
        return bool(versions)

    @abstractmethod
    def execute(self, cypher: str, params: Mapping[str, Any]) -> Result:
        """Run one statement as it is."""

    @abstractmethod
    def dialect(self, cypher: str) -> str:
        """Fit a statement from cypher/ to this engine."""

    @abstractmethod
    def load(self, table: Table, batches: Iterable[Sequence[Values]]) -> None: ...

    @abstractmethod
    def plain(self, value: Any) -> Any:
        """Turn a node, an edge, a path or a date into what both engines give for it."""


class _Open(threading.local):
    def __init__(self) -> None:
        self.transactions: dict[str, Transaction] = {}


_open = _Open()


class Graph(ABC):
    """A handle that threads may share. It holds no lock outside a transaction.

    Writers take turns, and a reader sees one committed state from start to end.
    """

    writes_in_memory = False  # whether a transaction's size is limited by a server's heap

    def __init__(self, address: str) -> None:
        self.address = address
        self.borrowed = False

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction(write=False)

    def writing(self) -> AbstractContextManager[Transaction]:
        """Everything done in the block is kept, or nothing."""
        return self._transaction(write=True)

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Transaction]:
        # A thread that began a second transaction would wait for its own lock, so it joins the first.
        running = _open.transactions
        if outer := running.get(self.address):
            if write and not outer.write:
                raise RuntimeError("A graph cannot be written from inside a reading transaction.")
            yield outer
            return
        with self.begin(write) as tx:
            if not tx.has_format() and write:
                tx.run("engine/set_format", version=FORMAT_VERSION)
            running[self.address] = tx
            try:
                yield tx
            finally:
                del running[self.address]

    @abstractmethod
    def begin(self, write: bool) -> AbstractContextManager[Transaction]: ...

    def is_same(self, other: Graph) -> bool:
        return self.address == other.address

    @contextmanager
    def announcing_wait(self) -> Iterator[None]:
        message = "Waiting for another process that is using the graph at %s"
        timer = threading.Timer(4, log.info, [message, self.address])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def close(self) -> None:  # noqa: B027 (the embedded engine keeps nothing open)
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self.borrowed:
            self.close()
