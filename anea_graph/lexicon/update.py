"""Working out what new records change in the graph.

An update leaves notes in the cache folder, which say what each page's edges rest on. With them, the next
links only the pages that its records bear on. Without them it links every page, with the same result.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain

from ..german.dictionary import Dictionary
from ..graph.engine import Transaction
from ..parallel import batched_by_size, map_batches, started
from ..progress import progress
from .linking import Linker, claims_by_page
from .lookup import CACHED_FROM, cached_dictionary, dictionary_shelf
from .notes import Notes, notes_shelf
from .pages import Pages, build_dictionary
from .records import SHARDS, Shard, State, digest, pack, read_packed, read_state, shard_of, unpack
from .rows import Linked, Task, link_shards, read_lookups
from .watch import outdated_lookups

PAGES_A_BATCH = 4000  # that one core links at a time
# Wiktionary files replace the starter once they hold this share of its number of pages.
FULL_LEXICON = 0.5
# Once this share of the records changes, finding the pages that they bear on costs more than it saves.
LARGE_CHANGE = 0.1


@dataclass
class Changes:
    before: State
    after: State
    records: dict[str, bytes]  # the shards that differ, packed
    new_pages: bytes  # packed: the titles themselves would keep the dictionary's memory from being returned
    old_pages: list[str]
    linked: list[Linked]


def digests_id(shard: str) -> str:
    return f"{shard} digests"


class Update:
    """Reads the stored lexicon at once, and works without a lock from then on."""

    def __init__(self, tx: Transaction) -> None:
        self._before = read_state(tx)
        self._packed = read_packed(tx, [*SHARDS, *map(digests_id, SHARDS)])
        self._titles: list[str] = tx.run("lexicon/titles")[0]["titles"] or []
        self._unsaved: dict[str, bytes] = {}
        self._notes, self._dictionary = Notes(), Dictionary()
        self._stale: dict[str, set[str]] | None = None  # by shard, the pages to link; None is all

    def changes(self, batch: Mapping[str, bytes]) -> Changes:
        with progress("Indexing the words"):
            self._recall()
            self._merge(batch)
            outdated = self._index()
            self._read_lists(outdated)
        linked = self._link(outdated)
        notes, pages = self._notes.shards.values(), self._dictionary.inflections
        stubs = {title for shard in notes for title in shard.lists.stubs}
        after = State(
            digest([(shard.digest, shard.totals.digest) for shard in notes]).hex(),
            dict(sorted(self._sources().items())),
            len(pages) + len(stubs),
            sum(shard.totals.senses for shard in notes),
            sum(shard.totals.hypernyms for shard in notes),
        )
        if after.pages >= CACHED_FROM and (after != self._before or self._stale is None):
            dictionary_shelf(after).keep(self._dictionary)  # for the next derive, too
            notes_shelf(after.revision).keep(self._notes)
        stored = set(self._titles)
        new_pages = sorted(title for title in chain(pages, stubs) if title not in stored)
        old_pages = sorted(stored.difference(pages).difference(stubs))
        return Changes(self._before, after, self._unsaved, pack(new_pages), old_pages, linked)

    def _recall(self) -> None:
        if notes := notes_shelf(self._before.revision).recall(Notes):
            self._notes, self._stale = notes, {}
            self._dictionary = cached_dictionary(
                self._before, lambda: build_dictionary(map(self._shard, SHARDS))
            )

    def _merge(self, batch: Mapping[str, bytes]) -> None:
        allowed = LARGE_CHANGE * self._before.pages
        for name in SHARDS if self._stale is None else batch:
            if name in batch and name not in self._packed:
                shard = unpack(batch[name], Shard)
                titles, packed = set(shard.records), batch[name]
            else:
                shard = self._shard(name)
                titles = shard.update(unpack(batch.get(name), Shard))
                packed = pack(shard) if titles else b""
            self._keep(name, shard, packed)
            if titles and self._stale is not None:
                self._stale[name] = titles
                if (allowed := allowed - len(titles)) < 0:
                    self._start_over()
        sources = self._sources()
        if sources["starter"] and sources["wiktionary"] >= FULL_LEXICON * sources["starter"]:
            self._start_over()
            for name in SHARDS:
                shard = self._shard(name).without("starter")
                self._keep(name, shard, pack(shard))

    def _shard(self, name: str) -> Shard:
        return unpack(self._packed.get(name), Shard)

    def _keep(self, name: str, shard: Shard, packed: bytes) -> None:
        """`packed` is empty where the stored shard stays."""
        if packed:
            self._packed[name] = self._unsaved[name] = packed
        notes = self._notes.shards[name]
        notes.digest, notes.size, notes.sources = digest(shard), len(shard.records), shard.count()

    def _sources(self) -> Counter[str]:
        return sum((Counter(shard.sources) for shard in self._notes.shards.values()), Counter())

    def _start_over(self) -> None:
        self._stale, self._dictionary, self._notes.only_listed = None, Dictionary(), set()

    def _index(self) -> set[int]:
        """Revise the dictionary, and return the lookups that it now answers differently."""
        old, shards = self._dictionary, self._notes.shards
        pages = Pages(old, self._notes.only_listed)
        for name in SHARDS if self._stale is None else self._stale:
            shards[name].listed = pages.add(self._shard(name))
        self._dictionary, self._notes.only_listed = pages.finish([shard.listed for shard in shards.values()])
        return set() if self._stale is None else outdated_lookups(old, self._dictionary)

    def _read_lists(self, outdated: set[int]) -> None:
        linker = Linker(self._dictionary, {})
        for name, notes in self._notes.shards.items():
            if self._stale is None:
                notes.lists = linker.lists(self._shard(name))
            elif name in self._stale or not outdated.isdisjoint(notes.lists.lookups):
                old = claims_by_page([notes.lists])
                notes.lists = linker.lists(self._shard(name))
                new = claims_by_page([notes.lists])
                for title in old.keys() | new.keys():
                    if old.get(title) != new.get(title):
                        self._stale.setdefault(shard_of(title), set()).add(title)

    def _link(self, outdated: set[int]) -> list[Linked]:
        shards = self._notes.shards
        tasks = [task for name in SHARDS if (task := self._task(name, outdated))]
        batches = batched_by_size(
            tasks, lambda task: len(task.titles or ()) or shards[task.name].size, PAGES_A_BATCH
        )
        linker = Linker(self._dictionary, claims_by_page(shard.lists for shard in shards.values()))
        changed = []
        with closing(map_batches(partial(link_shards, linker), batches)) as results:
            running = chain.from_iterable(started(results))
            with progress("Linking", len(tasks)) as advance:
                for linked in running:
                    shards[linked.name].lookups, shards[linked.name].totals = linked.lookups, linked.totals
                    if linked.changed:
                        changed.append(linked._replace(lookups=b""))
                    advance(1)
        return changed

    def _task(self, name: str, outdated: set[int]) -> Task | None:
        records, digests = self._packed.get(name), self._packed.get(digests_id(name))
        if self._stale is None:
            return Task(name, None, records, digests, b"")
        lookups = self._notes.shards[name].lookups
        pages = read_lookups(lookups).items() if outdated else ()
        titles = {title for title, asked in pages if not outdated.isdisjoint(asked)}
        titles.update(self._stale.get(name, ()))
        return Task(name, titles, records, digests, lookups) if titles else None
