"""Keeping apart the records of files that each count from 1."""

import dataclasses
from collections.abc import Iterable, Iterator
from mmap import mmap

from msgspec.structs import replace

from ..progress import log
from .document import Document
from .paper import Paper
from .records import Lines

REMEMBERED = 1_000_000  # ids; a file of any size must still stream
_SLOTS = 2 * REMEMBERED + 1


class DistinctIds:
    """The second document with the id 17 becomes `17#2`. The first keeps it."""

    def __init__(self) -> None:
        # A table of the ids' 64-bit hashes, with open addressing. A dict of short ids is seven times as big.
        # Mapped pages cost nothing until they are used.
        self._hashes = memoryview(mmap(-1, 8 * _SLOTS)).cast("q")
        self._repeats = memoryview(mmap(-1, 4 * _SLOTS)).cast("I")
        self._room = REMEMBERED
        self._warned = False

    def __call__(self, items: Iterable[Document | Lines]) -> Iterator[Document | Lines]:
        for item in items:
            if isinstance(item, Document):
                yield self.numbered(item)
            else:  # a worker gets the bytes far quicker than the documents
                ids = enumerate(item.ids(), item.first_number)
                new_ids = {number: self._next(id) for number, id in ids if not self._claim(id)}
                yield dataclasses.replace(item, new_ids=new_ids)

    def numbered[Record: (Document, Paper)](self, record: Record) -> Record:
        id = str(record.id)
        return record if self._claim(id) else replace(record, id=self._next(id))

    def _claim(self, id: str) -> bool:
        """Whether the id was free."""
        if self._hashes[slot := self._slot(key := hash(id) | 1)]:
            return False
        if self._room:
            self._hashes[slot] = key
            self._room -= 1
        return True

    def _next(self, id: str) -> str:
        """Claim the next free number of an id that is in use."""
        slot = self._slot(hash(id) | 1)
        while True:
            self._repeats[slot] += 1
            if self._claim(new := f"{id}#{self._repeats[slot] + 1}"):
                break
        if not self._warned:
            self._warned = True
            log.warning("Some documents share an id. The later ones are numbered: %r becomes %r.", id, new)
        return new

    def _slot(self, key: int) -> int:
        """Where the key is, or else the empty slot for it. Keys are odd, so none is 0."""
        slot = key % _SLOTS
        while (found := self._hashes[slot]) and found != key:
            slot = (slot + 1) % _SLOTS
        return slot
