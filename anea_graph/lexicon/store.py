"""Storing entries: they are gathered, the changes are worked out, and only those are written."""

import gc
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from msgspec import Struct

from ..errors import InputError
from ..german.spelling import clean
from ..graph.connect import GraphTarget, open_graph
from ..graph.domains import link_heads
from ..graph.engine import Graph, Transaction, Values
from ..graph.statements import tables
from ..parallel import batched_by_size
from ..progress import progress
from . import lookup
from .entry import Entry, Source
from .records import Record, Shard, State, pack, read_state, shard_of, unpack, write_packed, write_state
from .rows import Linked
from .update import Changes, Update, digests_id

# Pages added or removed in one transaction. Neo4j holds one in its heap, at some 15 KB a page.
PAGES_AT_ONCE, PAGES_IN_A_HEAP = 2_000_000, 20_000
REMOVED_AT_ONCE = 250_000  # pages; Ladybug streams what it loads, but keeps what it deletes in memory
ENTRIES_UNPACKED = 50  # of one shard, while sources are read
MAX_TITLE = 255  # as on Wiktionary


class _Line(Struct, gc=False, array_like=True):
    source: int  # its number in the batch
    title: str
    layer: str
    entry: Entry | None


@dataclass(frozen=True)
class Ingested:
    """The closing count."""

    entries: int  # read from the sources
    changed: int  # pages that are new, or whose senses or edges changed
    pages: int  # this and the next two: in the whole lexicon afterwards
    senses: int
    hypernyms: int

    def __str__(self) -> str:
        return (
            f"Read {_count(self.entries, 'entry', 'entries')}; {_count(self.changed, 'page')} changed. "
            f"The lexicon has {_count(self.pages, 'page')}, {_count(self.senses, 'sense')} "
            f"and {_count(self.hypernyms, 'hypernym edge')}."
        )


def _count(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


class Batch:
    """Sources that are stored together. A later source's page replaces an earlier one's."""

    def __init__(self) -> None:
        self.entries = 0
        self._sources = 0
        self._latest: dict[str, list[_Line]] = defaultdict(list)  # by shard
        self._packed: dict[str, list[bytes]] = defaultdict(list)

    def add(
        self, entries: Iterable[Entry], source: Source, file: str = "", misses: Iterable[str] = ()
    ) -> int:
        """Read a source to its end, and return its number of entries. Tables are told apart by `file`."""
        layer = f"table:{file}" if source == "table" else source
        before = self.entries
        self._sources += 1
        for entry in entries:
            if title := clean(entry.title.strip()):
                if len(title) > MAX_TITLE:
                    raise InputError(
                        f"{file or 'A source'} has a word of over {MAX_TITLE} characters: {title[:40]}… "
                        "Shorten or remove it."
                    )
                entry.title = title
                self._append(title, layer, entry)
                self.entries += 1
        for word in misses:
            self._append(clean(word), "miss", None)
        return self.entries - before

    def _append(self, title: str, layer: str, entry: Entry | None) -> None:
        name = shard_of(title)
        self._latest[name].append(_Line(self._sources, title, layer, entry))
        if len(self._latest[name]) == ENTRIES_UNPACKED:
            self._packed[name].append(pack(self._latest.pop(name)))

    def _take(self, name: str) -> Shard:
        earlier = (line for packed in self._packed.pop(name, ()) for line in unpack(packed, list[_Line]))
        said: dict[tuple[int, str], Record] = defaultdict(dict)
        for line in chain(earlier, self._latest.pop(name, ())):
            known = said[line.source, line.title].setdefault(line.layer, [])
            if line.entry is not None and line.entry not in known:
                known.append(line.entry)
        shard = Shard()
        shard.update((title, record) for (_, title), record in said.items())
        return shard

    def store(self, graph: GraphTarget) -> Ingested:
        """Store what was added, which empties the batch."""
        with open_graph(graph) as opened, _no_collection():
            with progress("Sorting the entries"):
                batch = {name: pack(self._take(name)) for name in sorted({*self._latest, *self._packed})}
            while True:
                changes = _changes(opened, batch)
                gc.collect(0)  # the dictionary's memory is free before the graph needs its own
                if _write(opened, changes):
                    after, changed = changes.after, sum(linked.changed for linked in changes.linked)
                    return Ingested(self.entries, changed, after.pages, after.senses, after.hypernyms)


def store_entries(
    graph: GraphTarget, entries: Iterable[Entry], source: Source = "wiktionary", misses: Iterable[str] = ()
) -> Ingested:
    """Store one source's entries. `misses` are words that Wiktionary was asked for and does not have."""
    batch = Batch()
    batch.add(entries, source, misses=misses)
    return batch.store(graph)


def _changes(graph: Graph, batch: dict[str, bytes]) -> Changes:
    with graph.reading() as tx:
        update = Update(tx)
    return update.changes(batch)


@dataclass
class _Step:
    """What one transaction writes."""

    new_pages: list[str] = field(default_factory=list)
    linked: list[Linked] = field(default_factory=list)


def _write(graph: Graph, changes: Changes) -> bool:
    """Return False if another process has changed the lexicon since the changes were worked out.

    The first transaction holds all new records, so that if the process dies, any later one can finish the
    work without the sources. Pages come first and go last, so that every edge always has both its ends.
    """
    if changes.after == changes.before:
        return True
    steps = _steps(changes, PAGES_IN_A_HEAP if graph.writes_in_memory else PAGES_AT_ONCE)
    stored = changes.before
    with progress("Storing", len(steps)) as advance:
        for step in steps:
            with graph.writing() as tx:
                if read_state(tx) != stored:
                    return False
                if step is steps[0]:
                    write_packed(tx, changes.records)
                _write_step(tx, step)
                stored = State(secrets.token_hex(8), changes.after.sources, complete=False)
                if step is steps[-1]:
                    if changes.old_pages:
                        tx.run("lexicon/delete_pages", titles=changes.old_pages)
                    tx.run("lexicon/delete_unused_areas")
                    link_heads(tx)
                    stored = changes.after
                write_state(tx, stored)
            if len(steps) > 1:
                gc.collect()  # Neo4j's driver leaves the rows that it sent in cycles
            advance(1)
    return True


def _steps(changes: Changes, pages: int) -> list[_Step]:
    titles = unpack(changes.new_pages, list[str])
    steps = [_Step(titles[start : start + pages]) for start in range(0, len(titles) or 1, pages)]
    weight = max(1, pages // REMOVED_AT_ONCE)
    parts = batched_by_size(changes.linked, lambda part: part.changed + weight * len(part.outdated), pages)
    steps[-1].linked = next(parts, [])
    return steps + [_Step(linked=part) for part in parts]


def _write_step(tx: Transaction, step: _Step) -> None:
    if outdated := [title for linked in step.linked for title in linked.outdated]:
        tx.run("lexicon/delete_senses", titles=outdated)
    write_packed(tx, {digests_id(linked.name): linked.digests for linked in step.linked})
    areas = {area for linked in step.linked for area in linked.areas}
    areas -= lookup.areas(tx)
    tx.add_nodes("Area", ({"id": area, "name": area} for area in sorted(areas)))
    tx.add(tables()["Page"], zip(step.new_pages, step.new_pages, strict=True))
    for table in ("Sense", "HAS_SENSE", "IN_AREA", "HYPERNYM"):
        parts = (unpack(linked.rows[table], list[Values]) for linked in step.linked)
        tx.add(tables()[table], chain.from_iterable(parts))


@contextmanager
def _no_collection() -> Iterator[None]:
    """Linking makes millions of objects and no cycles, so the collector would search them in vain."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
