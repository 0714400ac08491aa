"""Which documents mention which terms, and how often."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import batched
from typing import IO

import msgspec

from ..codebook.file import is_edited
from ..codebook.model import Codebook, Term
from ..corpus.document import AnnotatedDocument, Document, Entity
from . import stored_codebook
from .connect import GraphTarget, open_graph
from .engine import Transaction
from .stored_codebook import Stored, checksum, node_id, term_node

DOCUMENTS_AT_ONCE = 50_000
MANY_MENTIONS = 200_000  # about 400 MB of Neo4j's heap


class MentionStore:
    """Collects mentions in a temporary file, so that the graph stays free while a corpus is annotated."""

    def __init__(self, codebook: Codebook, spool: IO[bytes]) -> None:
        self.codebook = codebook  # may be replaced until the block ends
        self.mentions = 0
        self._spool = spool
        self._terms: dict[tuple[str, str], int] = {}

    def add(self, documents: Iterable[AnnotatedDocument]) -> None:
        for document in documents:
            self.add_document(document, document.entities)

    def add_document(self, document: Document, entities: Iterable[Entity]) -> None:
        """A document's `title` and `year` are stored if it has them."""
        found = Counter((e.term or document.text[e.start : e.end], e.label) for e in entities)
        counts = [(self._terms.setdefault(term, len(self._terms)), count) for term, count in found.items()]
        self.mentions += len(counts)
        about = {key: getattr(document, key, None) for key in ("title", "year")}
        self._spool.write(msgspec.json.encode([about | {"name": str(document.id)}, counts]) + b"\n")

    def write(self, tx: Transaction, name: str, stored: Stored) -> None:
        ids = self._term_ids(tx, name, stored)
        self._spool.seek(0)
        spooled = enumerate(map(msgspec.json.decode, self._spool))
        documents = ((node_id(name, i), about, counts) for i, (about, counts) in spooled)
        for batch in batched(documents, DOCUMENTS_AT_ONCE, strict=False):
            tx.add_nodes("Document", (about | {"id": key, "domain": name} for key, about, _ in batch))
            tx.add_edges(
                "MENTIONS",
                (
                    {"from": key, "to": ids[term], "count": count}
                    for key, _, counts in batch
                    for term, count in counts
                ),
            )

    def _term_ids(self, tx: Transaction, name: str, stored: Stored) -> list[str]:
        """Find each mentioned term's node. An unlisted term has one only while it is mentioned."""
        earlier = {(node["text"], label): node["id"] for label, node in stored_codebook.read_finds(tx, name)}
        if gone := [key for term, key in earlier.items() if term not in self._terms]:
            tx.run("domain/delete_terms", ids=gone)
        ids = earlier | {(node["text"], label): node["id"] for label, node in stored.terms}
        finds = {
            (text, label): term_node(name, Term(text), label, listed=False)
            for text, label in self._terms
            if (text, label) not in ids
        }
        tx.add_nodes("Term", finds.values())
        tx.add_edges(
            "IN_CATEGORY",
            ({"from": node["id"], "to": stored.categories[label]} for (_, label), node in finds.items()),
        )
        return [ids.get(term) or finds[term]["id"] for term in self._terms]


@contextmanager
def storing_mentions(graph: GraphTarget, domain: str, codebook: Codebook) -> Iterator[MentionStore]:
    """Replace the domain's documents, in one transaction when the block ends.

    The codebook is stored with them, unless that would overwrite another that was published or edited.
    """
    stored_codebook.check_name(domain)
    with open_graph(graph) as opened, tempfile.TemporaryFile() as spool:
        with opened.reading() as tx:
            if _may_conflict(tx, domain, codebook):  # refuse before the long work
                _is_stored(stored_codebook.read(tx, domain), codebook)
        store = MentionStore(codebook, spool)
        yield store
        with opened.writing() as tx, removing_documents(tx, domain, store.mentions):
            stored = stored_codebook.read(tx, domain)
            if not (stored and _is_stored(stored, store.codebook)):
                tx.run("domain/delete_finds", domain=domain)
                origin: stored_codebook.Origin = "published" if is_edited(store.codebook) else "derived"
                stored = stored_codebook.write(tx, domain, store.codebook, origin, stored)
            store.write(tx, domain, stored)


@contextmanager
def removing_documents(tx: Transaction, domain: str, coming: int = 0) -> Iterator[None]:
    """Remove a domain's documents. The block is in steps if their mentions and the coming ones are many."""
    many = coming + tx.run("domain/count_mentions", domain=domain)[0]["mentions"] > MANY_MENTIONS
    with tx.in_steps() if many else nullcontext():
        tx.run("domain/delete_documents", domain=domain)
        yield


def _may_conflict(tx: Transaction, domain: str, codebook: Codebook) -> bool:
    """Spares reading every term. Another program's edit does not show here, and is found on writing."""
    return any(
        row["edits"] or (row["origin"] != "derived" and row["checksum"] != checksum(codebook))
        for row in tx.run("domain/revision", domain=domain)
    )


def _is_stored(stored: Stored | None, codebook: Codebook) -> bool:
    if stored and checksum(stored.codebook) == checksum(codebook):
        return True
    stored_codebook.protect(stored, "Publish this codebook first")
    return False
