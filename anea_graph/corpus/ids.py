"""Keeping apart the records of tables that each count from 1."""

from collections.abc import Iterable, Iterator

from ..progress import log
from .document import Document

REMEMBERED = 1_000_000  # ids; a table of any size must still stream


class DistinctIds:
    """The second document with the id 17 becomes `17#2`. The first keeps it."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}
        self._warned = False

    def __call__[Batch](self, items: Iterable[Document | Batch]) -> Iterator[Document | Batch]:
        for item in items:
            # Papers are matched by their id, and batches of JSON Lines are decoded only in a worker.
            yield self._distinct(item) if type(item) is Document else item

    def _distinct(self, document: Document) -> Document:
        id = str(document.id)
        if id not in self._uses:
            if len(self._uses) < REMEMBERED:
                self._uses[id] = 1
            return document
        self._uses[id] += 1
        new = f"{id}#{self._uses[id]}"
        if not self._warned:
            self._warned = True
            log.warning("Some documents share an id. The later ones are numbered: %r becomes %r.", id, new)
        return Document(new, document.text)
