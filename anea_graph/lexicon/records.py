"""What each source said of each page, kept in the graph beside the nodes that are made from it.

An edge depends on other pages than its own: a genus needs a page, a hyponym list names a sense elsewhere.
Making all edges from these records is what lets sources come in any order and replace only their own words.
"""

import base64
import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Struct

from ..graph.engine import Transaction
from ..parallel import batched_by_size
from .entry import Entry, Source

# Hundreds of packed shards are read many times faster than a property of each page.
# They stay packed in memory too, and are unpacked one at a time.
SHARDS = tuple(f"{number:02x}" for number in range(256))
BYTES_AT_ONCE = 16 << 20  # of packed shards, which the engines copy several times while loading

# A page's entries by layer: a source's name, "table:FILE", or "miss" where Wiktionary has no such page.
type Record = dict[str, list[Entry]]

_encode = msgspec.msgpack.Encoder(order="deterministic").encode
_decode = msgspec.msgpack.Decoder(Record).decode
_layers = msgspec.msgpack.Decoder(dict[str, msgspec.Raw]).decode


class State(Struct):
    """Which lexicon the graph holds. Equal lexicons have equal revisions, on either engine."""

    revision: str = ""
    sources: dict[str, int] = {}  # pages from each
    pages: int = 0
    senses: int = 0
    hypernyms: int = 0
    complete: bool = True  # false between the transactions of a very large ingest


class Shard(Struct):
    records: dict[str, bytes] = {}

    def __iter__(self) -> Iterator[tuple[str, Record]]:
        return zip(self.records, map(_decode, self.records.values()), strict=True)

    def get(self, title: str) -> Record:
        return _decode(self.records[title]) if title in self.records else {}

    def update(self, newer: Iterable[tuple[str, Record]]) -> set[str]:
        """Replace, page by page, what the same sources said before. Return the titles that this changes."""
        changed = set()
        for title, update in newer:
            record = self.get(title)
            if "wiktionary" in update or "live" in update:
                for layer in ("wiktionary", "live", "miss"):
                    record.pop(layer, None)
            if (encoded := _encode(record | update)) != self.records.get(title):
                self.records[title] = encoded
                changed.add(title)
        return changed

    def count(self) -> dict[str, int]:
        """The number of pages from each source."""
        counts: Counter[str] = Counter()
        for layers, pages in Counter(map(tuple, map(_layers, self.records.values()))).items():
            counts.update({layer.partition(":")[0]: pages for layer in layers})
        return dict(counts)

    def without(self, source: Source) -> Shard:
        rest = ((title, {k: v for k, v in record.items() if k != source}) for title, record in self)
        return Shard({title: _encode(record) for title, record in rest if record})


def shard_of(title: str) -> str:
    return SHARDS[zlib.crc32(title.encode()) % len(SHARDS)]


def digest(value: object) -> bytes:
    return hashlib.blake2b(_encode(value), digest_size=8).digest()


def pack(value: object) -> bytes:
    return zlib.compress(_encode(value), 1)


def unpack[T](packed: bytes | None, shape: type[T]) -> T:
    """What was never stored is empty."""
    return msgspec.msgpack.decode(zlib.decompress(packed), type=shape) if packed else shape()


def read_packed(tx: Transaction, ids: Iterable[str]) -> dict[str, bytes]:
    return {row["id"]: base64.b64decode(row["records"]) for row in tx.run("lexicon/shards", ids=list(ids))}


def write_packed(tx: Transaction, packed: Mapping[str, bytes]) -> None:
    if packed:
        tx.run("lexicon/delete_shards", ids=list(packed))
    for ids in batched_by_size(packed, lambda key: len(packed[key]), BYTES_AT_ONCE):
        tx.add_nodes("Shard", ({"id": key, "records": base64.b64encode(packed[key]).decode()} for key in ids))


def read_state(tx: Transaction) -> State:
    rows = tx.run("lexicon/state")
    return msgspec.json.decode(rows[0]["state"], type=State) if rows else State()


def write_state(tx: Transaction, state: State) -> None:
    tx.run("lexicon/set_state", state=msgspec.json.encode(state).decode())
