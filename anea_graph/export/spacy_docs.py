"""spaCy documents that keep every entity, wherever the tokens end."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, cast

import msgspec

from ..corpus.document import AnnotatedDocument, Entity
from ..corpus.pieces import pieces
from .writer import Writer

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

SPACY_LIMIT = 1_000_000  # spaCy refuses to train on a longer text
CACHED_WORDS = 200_000  # spaCy keeps only the first 10,000 that it meets
PIECE = 20_000  # splitting a token takes time in proportion to its whole document


@cache
def blank(language: str) -> "Language":
    import spacy

    nlp = spacy.blank(language)
    cast(Any, nlp.tokenizer).max_cache_size = CACHED_WORDS
    return nlp


def make_doc(nlp: "Language", text: str, entities: Sequence[Entity]) -> "Doc":
    from spacy.tokens import Doc

    cut = pieces(AnnotatedDocument("", text, list(entities)), PIECE)
    docs = [set_entities(nlp.tokenizer(piece), own, piece) for _, piece, own in cut]
    return docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)


def set_entities(doc: "Doc", entities: Sequence[Entity], text: str | None = None) -> "Doc":
    """Make these the document's entities, and split each token in which one starts or ends."""
    from spacy.tokens import Span

    text = doc.text if text is None else text
    spans = [(*_trimmed(text, entity), entity) for entity in entities]
    spans = [span for span in spans if span[0] < span[1]]
    _split_tokens(doc, sorted({border for start, end, _ in spans for border in (start, end)}))
    starts = doc.to_array("IDX").tolist()
    doc.set_ents(
        [
            Span(doc, bisect_left(starts, start), bisect_left(starts, end), e.label, span_id=e.term or "")
            for start, end, e in spans
        ],
        default="outside",
    )
    return doc


class DocBins(Writer):
    tokenises = True

    def encode(self, documents: Sequence[AnnotatedDocument]) -> bytes:
        from spacy.tokens import DocBin

        docs = DocBin(["ENT_IOB", "ENT_TYPE", "ENT_ID"])
        for document in documents:
            limit = SPACY_LIMIT if len(document.text) <= SPACY_LIMIT else PIECE
            for offset, text, entities in pieces(document, limit):
                docs.add(make_doc(blank(self.language), text, entities))
                # spaCy's own packing searches all installed packages for encoders, for each document.
                docs.user_data.append(msgspec.msgpack.encode({"id": document.id, "offset": offset}))
        docs.store_user_data = True
        return docs.to_bytes()

    def joined(self, parts: Iterable[bytes]) -> Iterable[bytes]:
        from spacy.tokens import DocBin

        docs = DocBin().from_bytes(self.encode([]))
        docs.store_user_data = True
        for part in parts:
            docs.merge(DocBin(store_user_data=True).from_bytes(part))
        return [docs.to_bytes()]


def _trimmed(text: str, entity: Entity) -> tuple[int, int]:
    mention = text[entity.start : entity.end]
    return entity.end - len(mention.lstrip()), entity.start + len(mention.rstrip())


def _split_tokens(doc: "Doc", borders: list[int]) -> None:
    starts, lengths = doc.to_array("IDX").tolist(), doc.to_array("LENGTH").tolist()
    cuts = defaultdict(list)
    for border in borders:
        position = bisect_right(starts, border) - 1
        if 0 < border - starts[position] < lengths[position]:
            cuts[position].append(border - starts[position])
    if not cuts:
        return
    # Splitting forgets the sentences that no parser set.
    sentences = dict(zip(starts, doc.to_array("SENT_START").astype("int64").tolist(), strict=True))
    with doc.retokenize() as retokenizer:
        for position, inner in cuts.items():
            token = doc[position]
            words = [token.text[start:end] for start, end in pairwise([0, *inner, len(token)])]
            last = (token, len(inner))
            heads: list[Any] = [last] * len(inner) + [last if token.head == token else token.head]
            retokenizer.split(token, words, heads)
    if not doc.has_annotation("DEP"):
        import numpy

        inside = -1 if -1 in sentences.values() else 0
        kept = [sentences.get(start, inside) for start in doc.to_array("IDX").tolist()]
        doc.from_array(["SENT_START"], cast(Any, numpy.array(kept, "int64").astype("uint64")))
