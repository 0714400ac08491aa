"""Linking one shard's pages, as far as the rows that the graph gets. Worker processes do this."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from ..graph.engine import Values
from .entry import StoredSense
from .linking import Linker
from .lookup import SenseDetails, sense_id
from .records import Shard, digest, pack, unpack
from .watch import Lookups

_json = msgspec.json.Encoder().encode


class _Stored(Struct, gc=False, array_like=True):
    """A page's senses as they are in the graph."""

    digest: bytes
    senses: int
    hypernyms: int


class Totals(Struct):
    """Of all the pages in a shard."""

    digest: bytes = b""
    senses: int = 0
    hypernyms: int = 0


class Task(NamedTuple):
    name: str
    titles: set[str] | None  # to be linked; None is all
    records: bytes | None
    digests: bytes | None  # of the pages in the graph
    lookups: bytes


class Linked(NamedTuple):
    name: str
    changed: int  # pages
    outdated: list[str]  # pages whose stored senses go
    areas: set[str]
    rows: dict[str, bytes]  # packed, by label or edge type
    digests: bytes
    lookups: bytes
    totals: Totals


def link_shards(linker: Linker, tasks: list[Task]) -> list[Linked]:
    return [_link_shard(linker, task) for task in tasks]


def read_lookups(encoded: bytes) -> dict[str, Lookups]:
    return msgspec.msgpack.decode(encoded, type=dict[str, Lookups]) if encoded else {}


def _link_shard(linker: Linker, task: Task) -> Linked:
    shard, stored = unpack(task.records, Shard), unpack(task.digests, dict[str, _Stored])
    lookups = read_lookups(task.lookups)
    changed: dict[str, list[StoredSense]] = {}
    outdated = []
    for title in sorted(shard.records.keys() | stored.keys() if task.titles is None else task.titles):
        record = shard.get(title)
        senses, lookups[title] = linker.link(title, record) if record else ([], ())
        before = stored.pop(title, None)
        if senses:
            stored[title] = _Stored(digest(senses), len(senses), sum(len(one.hypernyms) for one in senses))
        if stored.get(title) != before:
            changed[title] = senses
            if before:
                outdated.append(title)
    rows = _rows(changed)
    return Linked(
        task.name,
        len(changed),
        outdated,
        {area for _, area in rows["IN_AREA"]},
        {table: pack(found) for table, found in rows.items()},
        pack(stored),
        msgspec.msgpack.encode(lookups),
        Totals(
            digest(stored),
            sum(page.senses for page in stored.values()),
            sum(page.hypernyms for page in stored.values()),
        ),
    )


def _rows(pages: dict[str, list[StoredSense]]) -> dict[str, list[Values]]:
    rows: dict[str, list[Values]] = {"Sense": [], "HAS_SENSE": [], "IN_AREA": [], "HYPERNYM": []}
    nodes, has_sense, in_area, hypernyms = rows.values()
    for title, senses in pages.items():
        for position, sense in enumerate(senses):
            key = sense_id(title, position)
            details = _json(SenseDetails(title, position, len(senses), sense)).decode()
            usage = sense.usage or None
            nodes.append((key, position, sense.entry, sense.gloss, sense.pos, sense.source, usage, details))
            has_sense.append((title, key))
            for area in sense.areas:
                in_area.append((key, area))
            for rank, (page, source) in enumerate(sense.hypernyms):
                hypernyms.append((key, page, source, rank))
    return rows
