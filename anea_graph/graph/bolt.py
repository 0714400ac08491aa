"""The shared engine, Neo4j."""

import os
import re
import secrets
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import neo4j
from neo4j import exceptions

from ..errors import InputError, SetupError
from .bolt_transaction import PRIVATE, Neo4jTransaction
from .engine import Graph, Transaction
from .statements import source, statements, tables

_ADDRESS = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[0-9a-fA-F:]+\])(:(?P<port>\d{1,5}))?/?")


class Neo4jGraph(Graph):
    writes_in_memory = True

    def __init__(self, target: str | neo4j.Driver) -> None:
        if isinstance(target, str):
            self.driver = _connect(target)
            super().__init__(target)
        else:
            self.driver = target
            super().__init__(f"the address of your driver ({id(target):#x})")
            self.borrowed = True

    def close(self) -> None:
        self.driver.close()

    def is_same(self, other: Graph) -> bool:
        """A server has many addresses, and a restored backup has its id. Only it sees its transactions."""
        if not isinstance(other, Neo4jGraph):
            return False
        token = secrets.token_hex(16)
        with self._explaining_faults(), self._session() as session:
            session.begin_transaction(metadata={"anea": token}).run("RETURN 1").consume()
            with other._explaining_faults(), other._session() as watcher:
                return bool(watcher.run(source("engine/find_transaction"), token=token).value())

    @contextmanager
    def begin(self, write: bool) -> Iterator[Transaction]:
        with self._explaining_faults(), self._writing() if write else self._reading() as tx:
            yield tx

    @contextmanager
    def _reading(self) -> Iterator[Transaction]:
        # The gate's lock needs a transaction that may write, which a reader's own must not.
        with self._session() as keeper, self._session(neo4j.READ_ACCESS) as session:
            Neo4jTransaction(keeper.begin_transaction(), False, self._session).run("engine/enter_gate")
            yield Neo4jTransaction(session.begin_transaction(), False, self._session)

    @contextmanager
    def _writing(self) -> Iterator[Transaction]:
        tx = None
        try:
            with self._session() as session:
                yield (tx := self._take_turn(session))
                if tx.has_hidden and not tx.was_in_steps:
                    tx.run("engine/delete_hidden")
                with self.announcing_wait():
                    tx.run("engine/close_gate")
                tx.native.commit()
        finally:
            if tx and tx.was_in_steps:
                # If this fails too, the next writer sweeps.
                with suppress(exceptions.Neo4jError, exceptions.DriverError), self._session() as session:
                    self._take_turn(session)

    def _take_turn(self, session: neo4j.Session) -> Neo4jTransaction:
        """Wait for other writers, and sweep away the hidden nodes that one in steps has left."""
        tx = Neo4jTransaction(session.begin_transaction(), True, self._session)
        with self.announcing_wait():
            turn = tx.run("engine/take_turn")
        if not turn:
            tx.native.rollback()
            _create_schema(session)
            return self._take_turn(session)
        if turn[0]["has_hidden"]:
            with self._session() as sweeper:
                for statement in statements("engine/sweep"):
                    sweeper.run(statement).consume()
        return tx

    @contextmanager
    def _session(self, mode: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """Closing a session rolls back what it has not committed."""
        with self.driver.session(
            database=os.environ.get("NEO4J_DATABASE") or None,
            default_access_mode=mode,
            fetch_size=-1,
            notifications_min_severity="OFF",
        ) as session:
            try:
                yield session
            except KeyboardInterrupt, SystemExit:
                # Closing would wait for the running statement, and read on in the middle of its answer.
                # The driver drops the connection instead only if it is told of a cancellation.
                session.__exit__(CancelledError, None, None)
                raise

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            fault = "refused the user name or password" if os.getenv("NEO4J_PASSWORD") else "wants a password"
            raise SetupError(
                f"Neo4j at {self.address} {fault}. Set NEO4J_USERNAME (default: neo4j) and NEO4J_PASSWORD."
            ) from error
        except exceptions.IncompleteCommit as error:
            raise SetupError(
                f"The connection to Neo4j at {self.address} broke during a commit. "
                "The change was kept whole or not at all: check the server, and run again."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise SetupError(
                f"Cannot reach Neo4j at {self.address}. Check the address, or start a server with "
                "`anea-graph neo4j` or `docker compose up`."
            ) from error
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            cause = getattr(error, "message", None) or error
            advice = "Check the server's log"
            if "Memory" in (getattr(error, "code", None) or ""):
                advice = "Give it more memory (`anea-graph neo4j --heap`, or server.memory.heap.max_size)"
            raise SetupError(f"Neo4j at {self.address} failed: {cause}\n{advice}, and run again.") from error


def _connect(address: str) -> neo4j.Driver:
    if "@" in address:
        raise InputError(
            "A graph's address takes no password. Set NEO4J_USERNAME and NEO4J_PASSWORD instead."
        )
    if not (parts := _ADDRESS.fullmatch(address)) or int(parts["port"] or 0) > 65535:
        raise InputError(
            f"{address} is not a graph's address. Name a folder, or a server such as bolt://localhost:7687."
        )
    password = os.environ.get("NEO4J_PASSWORD")
    return neo4j.GraphDatabase.driver(
        address,
        auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
        connection_timeout=10,
        liveness_check_timeout=30,
        telemetry_disabled=True,
    )


def _create_schema(session: neo4j.Session) -> None:
    labels = {table.name: table.columns for table in tables().values() if not table.ends}
    labels["Lock"] = {}
    rules = []
    for label, columns in labels.items():
        name, node = f"anea_{label.lower()}", f"(n:{PRIVATE}{label})"
        rules.append(f"CREATE CONSTRAINT {name}_id IF NOT EXISTS FOR {node} REQUIRE n.id IS UNIQUE")
        if "domain" in columns:
            rules.append(f"CREATE INDEX {name}_domain IF NOT EXISTS FOR {node} ON (n.domain)")
    for statement in (*rules, "CALL db.awaitIndexes()", source("engine/create_locks")):
        # A managed transaction is retried when processes that start together get in each other's way.
        try:
            session.execute_write(lambda tx, cypher: tx.run(cypher).consume(), statement)
        except exceptions.ClientError as error:
            # IF NOT EXISTS does not cover a rule that another process creates at the same moment.
            if error.code != "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists":
                raise
