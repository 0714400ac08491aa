"""Linking one shard's pages, as far as the rows that the graph gets. Worker processes do this."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from ..graph.engine import Row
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
        {edge["to"] for edge in rows["IN_AREA"]},
        {table: pack(found) for table, found in rows.items()},
        pack(stored),
        msgspec.msgpack.encode(lookups),
        Totals(
            digest(stored),
            sum(page.senses for page in stored.values()),
            sum(page.hypernyms for page in stored.values()),
        ),
    )


def _rows(pages: dict[str, list[StoredSense]]) -> dict[str, list[Row]]:
    nodes, has_sense, in_area, hypernyms = [], [], [], []
    for title, senses in pages.items():
        for position, sense in enumerate(senses):
            key = sense_id(title, position)
            nodes.append(
                {
                    "id": key,
                    "position": position,
                    "entry": sense.entry,
                    "gloss": sense.gloss,
                    "pos": sense.pos,
                    "source": sense.source,
                    "usage": sense.usage or None,
                    "details": _json(SenseDetails(title, position, len(senses), sense)).decode(),
                }
            )
            has_sense.append({"from": title, "to": key})
            in_area += [{"from": key, "to": area} for area in sense.areas]
            hypernyms += [
                {"from": key, "to": page, "source": source, "position": rank}
                for rank, (page, source) in enumerate(sense.hypernyms)
            ]
    return {"Sense": nodes, "HAS_SENSE": has_sense, "IN_AREA": in_area, "HYPERNYM": hypernyms}
