"""The embedded engine, Ladybug: one database file in a folder, open only during a transaction.

A writer works on a copy of the file, which then replaces it. Ladybug's own recovery is not enough: its log
holds a transaction's deletions but not the rows of a COPY, so a kill during a commit loses data.
"""

import os
import secrets
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from decimal import Decimal
from pathlib import Path
from typing import Any
lazy import resource

import ladybug
from filelock import FileLock

from ..atomic import StrPath
from ..errors import AneaError, SetupError
from .engine import Graph, QueryError, Result, Transaction, Values
from .statements import Table, schema_statements

# Ladybug's defaults are 80% of the machine's memory and 8 TB of address space.
BUFFER_POOL = 2 << 30
MAX_SIZE = 16 << 30
# With more threads, COPY can deadlock while it builds an index, and rows come in no fixed order.
THREADS = 1
UNSETTLED = 32 << 20  # bytes of loaded rows that may wait in memory while the next table is loaded
LOG_ROOM = 32 << 20  # free bytes for a commit: Ladybug aborts the process if it cannot write its log

# Ladybug's own list syntax for CSV cannot hold every text, so lists travel joined by marks that no text has.
_BETWEEN, _EMPTY = (f"<{secrets.token_hex(8)}>" for _ in range(2))


class EmbeddedGraph(Graph):
    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder).expanduser().resolve()
        self.file = self.folder / "graph.lbug"
        if self.folder.is_file():
            raise SetupError(f"{folder} is a file, but a graph is a folder. Name a folder in its place.")
        super().__init__(str(self.folder))

    def begin(self, write: bool) -> AbstractContextManager[Transaction]:
        return self._writing() if write else self._reading()

    @contextmanager
    def _reading(self) -> Iterator[Transaction]:
        with ExitStack() as stack:
            if self.file.exists():
                with self._gate():
                    connection = stack.enter_context(self._connected(self.file, write=False))
            else:  # reading a graph that is not there creates none
                connection = stack.enter_context(self._connected(None, write=True))
                EmbeddedTransaction(connection, write=True).create_schema()
            tx = EmbeddedTransaction(connection, write=False)
            tx.execute("BEGIN TRANSACTION READ ONLY", {})
            yield tx

    @contextmanager
    def _writing(self) -> Iterator[Transaction]:
        with self._drafting() as draft, self._connected(draft, write=True) as connection:
            tx = EmbeddedTransaction(connection, write=True)
            if not self.file.exists():
                tx.create_schema()
            tx.execute("BEGIN TRANSACTION", {})
            yield tx
            tx.settle()

    @contextmanager
    def _drafting(self) -> Iterator[Path]:
        """Wait for the turn to write, and yield a copy of the file that takes its place in the end."""
        draft = self.folder / "draft" / self.file.name
        with ExitStack() as stack:
            with self._explaining_faults():
                self.folder.mkdir(parents=True, exist_ok=True)
                with self.announcing_wait():
                    stack.enter_context(FileLock(self.folder / "lock").acquire(poll_interval=0.01))
                shutil.rmtree(draft.parent, ignore_errors=True)  # a killed writer's
                stack.callback(shutil.rmtree, draft.parent, ignore_errors=True)
                draft.parent.mkdir()
                if self.file.exists():
                    shutil.copy(self.file, draft)
                    # The copy reaches the disk while the work goes on, so that the commit need not wait.
                    flushing = threading.Thread(target=_flush, args=[draft])
                    flushing.start()
                    stack.callback(flushing.join)
            yield draft
            with self._explaining_faults():
                _flush(draft)
                with self._gate():
                    draft.replace(self.file)

    def _gate(self) -> AbstractContextManager[object]:
        """Keep the file from being replaced while it is being opened."""
        gate = self.folder / "gate"
        # A lock needs the right to write its file, which in a shared folder may be another user's.
        if not os.access(self.folder, os.W_OK) or (gate.exists() and not os.access(gate, os.W_OK)):
            return nullcontext()
        return FileLock(gate).acquire(poll_interval=0.002)

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(
                f"Cannot write the graph in {self.folder}: {error.strerror}. Nothing was changed. "
                "Free some space, or name a folder that you can write to with --graph."
            ) from error

    @contextmanager
    def _connected(self, file: Path | None, write: bool) -> Iterator[ladybug.Connection]:
        size = file.stat().st_size if file and file.exists() else 0
        try:
            database = ladybug.Database(
                file,
                read_only=not write,
                buffer_pool_size=_affordable(BUFFER_POOL),
                max_db_size=max(_affordable(MAX_SIZE), 1 << size.bit_length()),
                max_num_threads=THREADS,
            )
        except RuntimeError as error:
            advice = "If a newer release wrote it, upgrade anea-graph; else name another folder with --graph."
            if "Buffer manager" in str(error):
                advice = "Allow more memory (`ulimit -v` and `ulimit -d`)."
            raise SetupError(f"Cannot open the graph in {self.folder}: {error}\n{advice}") from error
        with database, ladybug.Connection(database) as connection:
            yield connection


def _affordable(size: int) -> int:
    """Ladybug reserves its sizes at once. Under `ulimit -v` or `-d` each gets at most a quarter."""
    if sys.platform == "win32":
        return size
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            size = min(size, 1 << (limit // 4).bit_length() - 1)  # it takes only powers of two
    return size


def _flush(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


class EmbeddedTransaction(Transaction):
    def __init__(self, connection: ladybug.Connection, write: bool) -> None:
        super().__init__(write)
        self.connection = connection
        self.failure: AneaError | None = None
        self._loading, self._unsettled = "", 0

    def create_schema(self) -> None:
        for statement in schema_statements():
            self.execute(statement, {})

    def settle(self) -> None:
        """Move what was written from memory into the draft. Nobody sees it before that replaces the file."""
        folder = Path(self.connection.database.database_path).parent
        if shutil.disk_usage(folder).free < LOG_ROOM:
            raise SetupError(f"The disk of {folder.parent} is full. Nothing was changed. Free some space.")
        self.execute("COMMIT", {})
        self.execute("CHECKPOINT", {})
        self._unsettled = 0

    def execute(self, cypher: str, params: Mapping[str, Any]) -> Result:
        if self.failure:  # Ladybug has rolled back, and would now commit each statement by itself
            raise self.failure
        try:
            result: Any = self.connection.execute(cypher, dict(params))
            with result:
                return Result(result.get_column_names(), result.get_all())
        except RuntimeError as error:
            self.failure = QueryError(f"The graph answered: {error}")
            if "IO exception" in str(error) and self.write:
                self.failure = SetupError(
                    f"Cannot write the graph: {str(error).rpartition('IO exception: ')[2]}\n"
                    "Nothing was changed. Check paths and free space."
                )
            raise self.failure from error

    def dialect(self, cypher: str) -> str:
        # Asked for the least length, Neo4j searches breadth first. Ladybug lists every path unless told.
        return cypher.replace("/*SHORTEST*/", "SHORTEST")

    def load(self, table: Table, batches: Iterable[Sequence[Values]]) -> None:
        """One COPY for all rows: each further one would rework the index and the edge lists."""
        if table.name != self._loading and self._unsettled > UNSETTLED:
            self.settle()
            self.execute("BEGIN TRANSACTION", {})
        self._loading = table.name
        columns = table.fields
        header = ", ".join(
            f"c{i} {'STRING' if '[' in kind else kind}" for i, kind in enumerate(columns.values())
        )
        values = ", ".join(_value(f"c{i}", kind) for i, kind in enumerate(columns.values()))
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rows.csv")
            with file.open("w", encoding="utf-8", newline="") as lines:
                for rows in batches:
                    cells = map(_cells, zip(*rows, strict=True), columns.values(), strict=True)
                    lines.write("\n".join(map(",".join, zip(*cells, strict=True))) + "\n")
            self._unsettled += file.stat().st_size
            self.execute(
                f"COPY {table.name} FROM (LOAD WITH HEADERS ({header}) FROM {file.as_posix()!r} "
                f"(header=false, auto_detect=false, parallel=false, escape='\"') RETURN {values})",
                {},
            )

    def plain(self, value: Any) -> Any:
        if isinstance(value, Decimal):  # which is what a sum of integers comes as
            return int(value) if value == int(value) else float(value)
        if not isinstance(value, dict):
            return value
        if "_NODES" in value and "_RELS" in value:
            return {"nodes": value["_NODES"], "edges": value["_RELS"]}
        if "_LABEL" not in value:
            return value
        properties = {key: value[key] for key in sorted(value) if key[0] != "_" and value[key] is not None}
        return {"_type" if "_SRC" in value else "_label": value["_LABEL"]} | properties


def _cells(values: Iterable[Any], kind: str) -> list[str]:
    """Ladybug reads an empty cell as null, and empty quotes as the empty text."""
    if kind.endswith("[]"):
        values = [
            None if items is None else _BETWEEN.join([str(item) or _EMPTY for item in items])
            for items in values
        ]
    elif kind != "STRING":
        return ["" if value is None else str(value) for value in values]
    return ["" if text is None else '"' + text.replace('"', '""') + '"' for text in values]


def _value(column: str, kind: str) -> str:
    if not kind.endswith("[]"):
        return column
    items = f"list_filter(string_split({column}, '{_BETWEEN}'), item -> item <> '')"
    return f"CAST(list_transform({items}, item -> replace(item, '{_EMPTY}', '')) AS {kind})"
