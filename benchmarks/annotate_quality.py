"""What unseen compounds and a trained model find beyond `--exact`, on texts that the codebook never saw.

    python benchmarks/annotate_quality.py GOLD.jsonl...

Every second document goes into one half. A codebook is derived and a model trained on each half, and both are
scored on the other. A gold span stands for its last capitalised word. Each category gets the gold type that
most of its mentions have in the half that it came from; one whose mentions are mostly unmarked gets none, and
is not scored.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from anea_graph.annotation.annotate import annotate_documents
from anea_graph.annotation.training import train_ner
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.document import AnnotatedDocument, Document
from anea_graph.derivation.derive import derive
from anea_graph.german.spelling import WORD

type Documents = list[AnnotatedDocument]


def nouns(documents: Iterable[AnnotatedDocument]) -> dict[tuple[str | int, int], str]:
    """Each entity's label, by its document and the start of its last capitalised word."""
    labels = {}
    for document in documents:
        for entity in document.entities:
            words = WORD.finditer(document.text, entity.start, entity.end)
            if starts := [word.start() for word in words if word[0][0].isupper()]:
                labels[document.id, starts[-1]] = entity.label
    return labels


def gold_types(found: Documents, gold: Documents) -> dict[str, str | None]:
    wanted = nouns(gold)
    votes: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for place, label in nouns(found).items():
        votes[label][wanted.get(place)] += 1
    return {label: counts.most_common(1)[0][0] for label, counts in votes.items()}


def tally(found: Documents, gold: Documents, types: dict[str, str | None]) -> Counter[str]:
    wanted = nouns(gold)
    typed = {place: types[label] for place, label in nouns(found).items() if types.get(label)}
    right = sum(wanted.get(place) == label for place, label in typed.items())
    return Counter(right=right, found=len(typed), gold=len(wanted))


def trial(known: Documents, new: Documents, folder: Path) -> Iterator[tuple[str, Counter[str]]]:
    known_texts, new_texts = ([Document(d.id, d.text) for d in half] for half in (known, new))
    codebook = derive(known_texts, domain="annotate-quality")
    annotated = list(annotate_documents(codebook, known_texts))
    types = gold_types(annotated, known)
    train_ner(annotated, folder)
    for name, source, exact in [
        ("`--exact`", codebook, True),
        ("with unseen compounds", codebook, False),
        ("trained model", folder, False),
    ]:
        yield name, tally(list(annotate_documents(source, new_texts, exact=exact)), new, types)


def main(paths: list[str]) -> None:
    print("| texts | annotator | precision | recall | F1 |\n| --- | --- | --- | --- | --- |")
    for path in map(Path, paths):
        gold = list(read_annotated(path))
        totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for first in (0, 1):
            with tempfile.TemporaryDirectory() as folder:
                for name, counts in trial(gold[first::2], gold[1 - first :: 2], Path(folder, "model")):
                    totals[name].update(counts)
        for name, counts in totals.items():
            right, found, wanted = counts["right"], counts["found"], counts["gold"]
            scores = right / max(found, 1), right / wanted, 2 * right / (found + wanted)
            print(
                f"| {path.name.split('.')[0]} | {name} |", *(f"{score:.3f} |" for score in scores), flush=True
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault("ANEA_GRAPH", str(Path(scratch, "graph")))
        main(sys.argv[1:])
