"""Keeping apart the records of files that each count from 1."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ..progress import log
from .document import Document
from .paper import Paper
from .records import Lines

REMEMBERED = 1_000_000  # ids; a file of any size must still stream


class DistinctIds:
    """The second document with the id 17 becomes `17#2`. The first keeps it."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}
        self._warned = False

    def __call__(self, items: Iterable[Document | Lines]) -> Iterator[Document | Lines]:
        for item in items:
            if isinstance(item, Document):
                yield self.numbered(item)
            elif (ids := item.plain_ids()) and self._are_new(ids):
                self._remember(ids)
                yield item  # a worker gets the bytes far quicker than the documents
            else:
                yield from map(self.numbered, item)

    def numbered[Record: (Document, Paper)](self, record: Record) -> Record:
        id = new = str(record.id)
        while new in self._uses:
            self._uses[id] += 1
            new = f"{id}#{self._uses[id]}"
        if len(self._uses) < REMEMBERED:
            self._uses[new] = 1
        if new == id:
            return record
        if not self._warned:
            self._warned = True
            log.warning("Some documents share an id. The later ones are numbered: %r becomes %r.", id, new)
        return replace(record, id=new)

    def _are_new(self, ids: list[str]) -> bool:
        return len(set(ids)) == len(ids) and self._uses.keys().isdisjoint(ids)

    def _remember(self, ids: list[str]) -> None:
        self._uses |= dict.fromkeys(ids[: REMEMBERED - len(self._uses)], 1)
