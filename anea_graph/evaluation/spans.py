"""Precision, recall and F1 of entities against gold spans."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import mean

from msgspec import Struct

from ..atomic import StrPath
from ..corpus.annotated import as_annotated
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


def score_spans(
    predicted: Iterable[AnnotatedDocument] | StrPath, gold: Iterable[AnnotatedDocument] | StrPath
) -> SpanScores:
    """Score each gold type. Documents that only `predicted` has are ignored."""
    found_in = _by_id(as_annotated(predicted), "predicted")
    gold_in = _by_id(as_annotated(gold), "gold")
    labels = sorted({entity.label for document in gold_in.values() for entity in document.entities})
    if not labels:
        raise InputError("The gold documents have no entities. Give a file with annotated spans.")
    predictions = _predictions(found_in, gold_in)
    if not predictions:
        raise InputError(
            f"No predicted document has the text or the id of a gold one, such as {min(gold_in)!r}. "
            "Annotate the gold file's own texts."
        )
    if missing := len(gold_in) - len(predictions):
        log.warning("%d gold documents have no prediction; their spans count as missed.", missing)

    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, document in gold_in.items():
        other = predictions.get(name, AnnotatedDocument(name, document.text, []))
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


def _predictions(
    found_in: dict[str, AnnotatedDocument], gold_in: dict[str, AnnotatedDocument]
) -> dict[str, AnnotatedDocument]:
    """Pair by id, and the rest by text: `annotate` makes up an id where the gold file has none."""
    predictions = {}
    unpaired: defaultdict[str, list[AnnotatedDocument]] = defaultdict(list)
    for name, document in found_in.items():
        if name in gold_in and gold_in[name].text == document.text:
            predictions[name] = document
        else:
            unpaired[document.text].append(document)
    for name, document in gold_in.items():
        if name in predictions:
            continue
        if same_text := unpaired.get(document.text):
            predictions[name] = same_text.pop(0)
        elif name in found_in:
            raise InputError(
                f"Document {name!r} has another text in the gold file, so offsets cannot be compared. "
                "Annotate the gold file's own texts."
            )
    return predictions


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
