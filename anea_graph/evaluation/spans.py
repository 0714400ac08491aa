"""Precision, recall and F1 of entities against gold spans."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import mean

from msgspec import Struct

from ..corpus.document import AnnotatedDocument
from ..errors import InputError
from ..progress import log

type Span = tuple[int, int]


class Score(Struct):
    precision: float
    recall: float
    f1: float


class TypeScores(Struct):
    exact: Score  # the same offsets
    overlap: Score  # matched one to one, with a character in common
    found: int
    gold: int


class SpanScores(Struct):
    """The means over the gold types, and each type's own scores."""

    exact: Score
    overlap: Score
    types: dict[str, TypeScores]


def score_spans(predicted: Iterable[AnnotatedDocument], gold: Iterable[AnnotatedDocument]) -> SpanScores:
    """Pair the documents by id and score each gold type. Documents that only `predicted` has are ignored."""
    found_in = _by_id(predicted, "predicted")
    gold_in = _by_id(gold, "gold")
    labels = sorted({entity.label for document in gold_in.values() for entity in document.entities})
    if not labels:
        raise InputError("The gold documents have no entities. Give a file with annotated spans.")
    missing = gold_in.keys() - found_in.keys()
    if len(missing) == len(gold_in):
        raise InputError(
            f"No predicted document has the id of a gold one, such as {min(missing)!r}. "
            "Annotate the gold file's own texts."
        )
    if missing:
        log.warning("%d gold documents have no prediction; their spans count as missed.", len(missing))

    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, document in gold_in.items():
        other = found_in.get(name, AnnotatedDocument(name, document.text, []))
        if other.text != document.text:
            raise InputError(
                f"Document {name!r} has another text in the gold file, so offsets cannot be compared. "
                "Annotate the gold file's own texts."
            )
        found, wanted = _spans(other), _spans(document)
        for label in found.keys() | wanted.keys():
            counts[label].update(
                found=len(found[label]),
                gold=len(wanted[label]),
                exact=len(found[label] & wanted[label]),
                overlap=_overlaps(found[label], wanted[label]),
            )
    if unscored := sorted(counts.keys() - labels):
        log.warning("Not scored, because the gold file has no such type: %s.", ", ".join(unscored))
    types = {label: _type_scores(counts[label]) for label in labels}
    return SpanScores(
        _mean([scores.exact for scores in types.values()]),
        _mean([scores.overlap for scores in types.values()]),
        types,
    )


def _by_id(documents: Iterable[AnnotatedDocument], side: str) -> dict[str, AnnotatedDocument]:
    by_id: dict[str, AnnotatedDocument] = {}
    for document in documents:
        if str(document.id) in by_id:
            raise InputError(f"Two {side} documents have the id {document.id!r}. Give each its own.")
        by_id[str(document.id)] = document
    return by_id


def _spans(document: AnnotatedDocument) -> defaultdict[str, set[Span]]:
    spans = defaultdict(set)
    for entity in document.entities:
        spans[entity.label].add((entity.start, entity.end))
    return spans


def _overlaps(found: set[Span], gold: set[Span]) -> int:
    """Give each found span, from the left, the first free gold span that it touches."""
    free = sorted(gold, reverse=True)
    matched = 0
    for start, end in sorted(found):
        while free and free[-1][1] <= start:
            free.pop()
        if free and free[-1][0] < end:
            free.pop()
            matched += 1
    return matched


def _type_scores(counts: Counter[str]) -> TypeScores:
    found, gold = counts["found"], counts["gold"]
    exact, overlap = (
        Score(round(right / max(found, 1), 3), round(right / gold, 3), round(2 * right / (found + gold), 3))
        for right in (counts["exact"], counts["overlap"])
    )
    return TypeScores(exact, overlap, found, gold)


def _mean(scores: list[Score]) -> Score:
    columns = zip(*((score.precision, score.recall, score.f1) for score in scores), strict=True)
    return Score(*(round(mean(column), 3) for column in columns))
