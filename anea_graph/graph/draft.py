"""A domain while it is being derived. Nobody else sees it until all of it is there."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ..codebook.model import Codebook
from ..errors import ConflictError, InputError
from . import stored_codebook
from .connect import GraphTarget, open_graph
from .engine import Transaction
from .stored_codebook import Stored, node_id

MAX_DEPTH = 30  # Ladybug's limit on a path's length


class Draft:
    def __init__(self, tx: Transaction, name: str, old: Stored | None) -> None:
        self.tx = tx
        self.name = name
        self.finished = False
        self._old = old
        self._ids: dict[str, str] = {}
        self._edges: set[tuple[str, str]] = set()
        self._starts: set[str] = set()
        self._clear()

    def walk(
        self, edges: Iterable[tuple[str, str]], starts: Iterable[str], d_max: int
    ) -> dict[str, dict[str, int]]:
        """Store the (lower, upper) pairs as the domain's hypernym graph, and walk it upwards.

        For each start, return the titles at most `d_max` edges above it with their shortest distances,
        nearest first. A graph that only adds to that of the last call is quicker to store.
        """
        if not 1 <= d_max <= MAX_DEPTH:
            raise InputError(f"d_max is {d_max}. Choose a value from 1 to {MAX_DEPTH}.")
        above: dict[str, dict[str, int]] = {start: {} for start in starts}
        self._store(set(edges), set(above))
        for row in self.tx.run("domain/walk", domain=self.name, d_max=d_max):
            if row["origin"] in above:
                ranked = sorted(zip(row["distances"], row["titles"], strict=True))
                above[row["origin"]] = {title: distance for distance, title in ranked}
        return above

    def protect_seeded(self) -> None:
        """Refuse to replace what was derived from a seed, which alone is stored without a checksum."""
        if self._old and self._old.codebook.checksum is None:
            raise ConflictError(
                f"The graph holds the domain {self.name!r}, which someone has derived from a seed. Pass its "
                "codebook as --seed, pass --overwrite to replace it, or choose another name with --domain."
            )

    def finish(self, codebook: Codebook) -> None:
        stored_codebook.write(self.tx, self.name, codebook, "derived", self._old)
        self.finished = True

    def _store(self, edges: set[tuple[str, str]], starts: set[str]) -> None:
        if not self._edges <= edges:
            self._clear()
        ids = self._ids
        if promoted := [ids[title] for title in starts - self._starts if title in ids]:
            self.tx.run("domain/mark_starts", ids=promoted)
        added = sorted(edges - self._edges)
        titles = sorted({title for edge in added for title in edge} - ids.keys())
        ids.update((title, node_id(self.name, title)) for title in titles)
        self.tx.add_nodes(
            "Concept",
            ({"id": ids[t], "domain": self.name, "title": t, "is_start": t in starts} for t in titles),
        )
        self.tx.add_edges("BELOW", ({"from": ids[lower], "to": ids[upper]} for lower, upper in added))
        self._edges, self._starts = edges, starts

    def _clear(self) -> None:
        self.tx.run("domain/delete_concepts", domain=self.name)
        self._ids, self._edges = {}, set()


class _Abandoned(Exception):
    pass


@contextmanager
def draft_domain(graph: GraphTarget, name: str, overwrite: bool = False) -> Iterator[Draft]:
    """Replace a domain in one transaction. A draft that is left unfinished changes nothing."""
    stored_codebook.check_name(name)
    with suppress(_Abandoned), open_graph(graph) as opened, opened.writing() as tx:
        old = stored_codebook.read(tx, name)
        if not overwrite:
            stored_codebook.protect(old, "Pass --overwrite to replace it")
        draft = Draft(tx, name, old)
        yield draft
        if not draft.finished:
            raise _Abandoned
