"""Reading the lexicon from the graph."""

from collections.abc import Callable, Iterable

import msgspec

from ..cache import Shelf
from ..german import parts, word_list
from ..german.dictionary import Dictionary
from ..german.spelling import clean
from ..graph.connect import GraphTarget, open_graph
from ..graph.engine import Transaction
from . import pages
from .entry import StoredSense
from .records import SHARDS, Shard, State, read_packed, read_state, shard_of, unpack

_SOURCE_NAMES = {
    "starter": "starter lexicon",
    "wiktionary": "Wiktionary",
    "live": "Wiktionary, live",
    "thesaurus": "OpenThesaurus",
    "table": "own tables",
}
CACHED_FROM = 1000  # pages; a smaller dictionary is built as fast as it is read


class SenseDetails(msgspec.Struct, gc=False, array_like=True):
    title: str
    position: int
    count: int  # of its page's senses
    sense: StoredSense


_decode = msgspec.json.Decoder(SenseDetails).decode


def senses(tx: Transaction, titles: Iterable[str]) -> dict[str, list[StoredSense]]:
    """Each page's senses in dictionary order. A title without a page, or without senses, is left out."""
    first = _details(tx, [sense_id(title, 0) for title in set(titles)])
    others = _details(tx, [sense_id(one.title, at) for one in first for at in range(1, one.count)])
    found: dict[str, list[StoredSense]] = {}
    for details in sorted(first + others, key=lambda details: (details.title, details.position)):
        found.setdefault(details.title, []).append(details.sense)
    return found


def _details(tx: Transaction, ids: list[str]) -> list[SenseDetails]:
    rows = tx.result("lexicon/senses", {"ids": ids}).values if ids else []
    return [_decode(details) for (details,) in rows]


def sense_id(title: str, position: int) -> str:
    return f"{title}#{position}"


def areas(tx: Transaction) -> set[str]:
    return {row["name"] for row in tx.run("lexicon/areas")}


def describe(graph: GraphTarget) -> str:
    """Which lexicon is loaded, such as "starter lexicon (139,360 pages); revision 3f09c1d2"."""
    with open_graph(graph) as opened, opened.reading() as tx:
        state = read_state(tx)
    parts = [
        f"{name} ({count:,} {'page' if count == 1 else 'pages'})"
        for source, name in _SOURCE_NAMES.items()
        if (count := state.sources.get(source))
    ]
    return f"{' + '.join(parts)}; revision {state.revision[:8]}" if parts else "no lexicon"


def missing(graph: GraphTarget, words: Iterable[str]) -> list[str]:
    """The words to ask Wiktionary for: not stored (the starter does not count), and not asked for before."""
    titles = list(dict.fromkeys(map(clean, words)))
    with open_graph(graph) as opened, opened.reading() as tx:
        packed = read_packed(tx, set(map(shard_of, titles)))
    shards = {name: unpack(packed.get(name), Shard) for name in set(map(shard_of, titles))}
    asked = {"wiktionary", "live", "miss"}
    return [title for title in titles if asked.isdisjoint(shards[shard_of(title)].get(title))]


def load_dictionary(graph: GraphTarget) -> Dictionary:
    """The heads and lemmas of the graph's lexicon."""
    with open_graph(graph) as opened, opened.reading() as tx:
        return cached_dictionary(read_state(tx), lambda: _build_dictionary(tx))


def _build_dictionary(tx: Transaction) -> Dictionary:
    return pages.build_dictionary(unpack(packed, Shard) for packed in read_packed(tx, SHARDS).values())


def cached_dictionary(state: State, build: Callable[[], Dictionary]) -> Dictionary:
    if state.pages < CACHED_FROM:
        return build()
    return dictionary_shelf(state).fetch(Dictionary, build)


def dictionary_shelf(state: State) -> Shelf:
    return Shelf("dictionaries", state.revision, [word_list.__file__, parts.__file__, pages.__file__])
