"""How well a codebook's categories separate the entity types of a gold corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from ..atomic import StrPath
from ..codebook.file import as_codebook
from ..codebook.model import Codebook
from ..corpus.annotated import as_annotated
from ..corpus.document import AnnotatedDocument
from ..errors import InputError
from ..german.spelling import WORD, fold


class TypeMatch(Struct):
    precision: float
    recall: float
    f1: float
    types: dict[str, str | None]  # label -> the gold type that most of its mentions have


def score_types(codebook: Codebook | StrPath, gold: Iterable[AnnotatedDocument] | StrPath) -> TypeMatch:
    """Give each category its most frequent gold type, or none, and then score the mentions.

    A gold entity counts as its last capitalised word, so that articles and adjectives make no difference.
    """
    codebook = as_codebook(codebook)
    label_of = {fold(spelling): c.label for c, term in codebook.placed() for spelling in term.spellings}
    for term in codebook.rejected:
        label_of |= dict.fromkeys(map(fold, term.spellings), "")
    mentions: dict[str, Counter[str | None]] = defaultdict(Counter)
    entities = 0
    for document in as_annotated(gold):
        nouns = {word.start(): word[0] for word in WORD.finditer(document.text) if word[0][0].isupper()}
        types = {}
        for entity in document.entities:
            if inside := [start for start in range(entity.start, entity.end) if start in nouns]:
                types[inside[-1]] = entity.label
        entities += len(types)
        for start, noun in nouns.items():
            if label := label_of.get(fold(noun)):
                mentions[label][types.get(start)] += 1
    if not entities:
        raise InputError("The gold documents have no entities with a noun. Give annotated German texts.")

    majority = {label: counts.most_common(1)[0][0] for label, counts in mentions.items()}
    typed = {label: kind for label, kind in majority.items() if kind is not None}
    right = sum(mentions[label][kind] for label, kind in typed.items())
    found = sum(mentions[label].total() for label in typed)
    return TypeMatch(right / max(found, 1), right / entities, 2 * right / (found + entities), majority)
