"""spaCy documents that keep every entity, wherever the tokens end."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

lazy import numpy
lazy from spacy.language import Language
lazy from spacy.tokens import Doc, Span

from ..corpus.document import AnnotatedDocument, Entity
from ..corpus.pieces import pieces
from .tokens import PIECE, trimmed


def make_doc(nlp: Language, text: str, entities: Sequence[Entity]) -> Doc:
    # Splitting a token takes time in proportion to its whole document.
    cut = pieces(AnnotatedDocument("", text, list(entities)), PIECE)
    docs = [set_entities(nlp.tokenizer(piece), own, piece) for _, piece, own in cut]
    return docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)


def set_entities(doc: Doc, entities: Sequence[Entity], text: str | None = None) -> Doc:
    """Make these the document's entities, and split each token in which one starts or ends."""
    text = doc.text if text is None else text
    spans = trimmed(text, entities)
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


def _split_tokens(doc: Doc, borders: list[int]) -> None:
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
        inside = -1 if -1 in sentences.values() else 0
        kept = [sentences.get(start, inside) for start in doc.to_array("IDX").tolist()]
        doc.from_array(["SENT_START"], cast(Any, numpy.array(kept, "int64").astype("uint64")))
