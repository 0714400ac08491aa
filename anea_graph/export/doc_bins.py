"""spaCy's DocBin, the file that `spacy train` reads."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
lazy import numpy
lazy from spacy.strings import get_string_id
lazy from spacy.tokens import DocBin

from ..corpus.document import AnnotatedDocument
from ..corpus.pieces import pieces
from .tokens import PIECE, Tokens, tokenise
from .writer import Writer

SPACY_LIMIT = 1_000_000  # spaCy refuses to train on a longer text

_COLUMNS = ["ORTH", "ENT_IOB", "ENT_TYPE", "ENT_ID"]  # in the order that DocBin sorts them into
_INSIDE, _OUTSIDE, _BEGINS = 1, 2, 3  # as spaCy numbers them


class _Doc(NamedTuple):
    rows: Any  # an array, with a row for each token
    spaces: Any
    user_data: bytes


type Part = tuple[list[_Doc], set[str]]  # and the strings that the rows hold as hashes


class DocBins(Writer):
    """Fills the DocBin's lists itself, since `DocBin.add` looks up nine strings for each token."""

    tokenises = True

    def encode(self, documents: Sequence[AnnotatedDocument]) -> Part:
        docs: list[_Doc] = []
        strings: set[str] = set()
        for document in documents:
            # MessagePack has no room for a longer number.
            id = str(document.id) if isinstance(document.id, int) and abs(document.id) >> 63 else document.id
            limit = SPACY_LIMIT if len(document.text) <= SPACY_LIMIT else PIECE
            for offset, text, entities in pieces(document, limit):
                tokens = tokenise(text, entities, self.language)
                docs.append(_doc(tokens, {"id": id, "offset": offset}))
                strings.update(tokens.words, *((e.label, e.term or "") for e in entities))
        return docs, strings

    def joined(self, parts: Iterable[Part]) -> Iterable[bytes]:
        docs = DocBin(_COLUMNS, store_user_data=True)
        for part, strings in parts:
            docs.strings |= strings
            for doc in part:
                docs.tokens.append(doc.rows)
                docs.spaces.append(doc.spaces)
                docs.user_data.append(doc.user_data)
                docs.flags.append({"has_unknown_spaces": False})
                docs.cats.append({})
                docs.span_groups.append(b"")
        return [docs.to_bytes()]


def _doc(tokens: Tokens, user_data: dict[str, Any]) -> _Doc:
    starts, words, spans = tokens
    rows = numpy.zeros((len(words), len(_COLUMNS)), "uint64")
    rows[:, 0], rows[:, 1] = list(map(get_string_id, words)), _OUTSIDE
    for first, end, entity in spans:
        rows[first:end, 1:] = _INSIDE, get_string_id(entity.label), get_string_id(entity.term or "")
        rows[first, 1] = _BEGINS
    spaces = numpy.diff(starts) > list(map(len, words))
    return _Doc(rows, spaces.reshape(-1, 1), msgspec.msgpack.encode(user_data))
