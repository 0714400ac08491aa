"""Print how well a seed of three terms for each category gathers the rest, on the example corpora.

    python benchmarks/seeds.py DATA

DATA is the folder of public data sets that docs/speed.md describes.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from harness import ROOT
from quality import print_header, print_row

import anea_graph
from anea_graph import Category, Codebook, Term
from anea_graph.corpus.annotated import read_annotated

EXAMPLES = 3

type Types = dict[str, list[str]]  # the terms of each label, the most typical first


def main(data: Path) -> None:
    corpora = [ROOT / "examples/schichtberichte.gold.jsonl", *sorted(ROOT.glob("examples/fields/*.jsonl"))]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as graph:
        anea_graph.ingest(data / "lexicon/dewiktionary-nouns.jsonl.xz", graph)
        for corpus in corpora:
            plain = anea_graph.derive(corpus, graph=graph, overwrite=True)
            derived = {c.label: [term.term for term in c.terms] for c in plain.categories[:3]}
            seeds = {
                "each gold type": gold_types(corpus, plain),
                "three derived categories, under their labels": derived,
                "the same, under labels that mean nothing": {
                    f"K{number}": terms for number, terms in enumerate(derived.values())
                },
            }
            for name, types in seeds.items():
                totals[name] += gathered(corpus, graph, types)
    print_header(["precision", "recall"])
    for name, total in totals.items():
        print_row(name, [f"{total['right'] / total[whole]:.2f}" for whole in ("found", "wanted")])


def gold_types(corpus: Path, codebook: Codebook) -> Types:
    """A term has the type that most of its marked mentions have. A form that the codebook lacks is a term."""
    terms = [*(term for _, term in codebook.placed()), *codebook.left_out]
    lemmas = {form: term.term for term in terms for form in (term.term, *term.forms)}
    mentions: Counter[tuple[str, str]] = Counter(
        (lemmas.get(noun, noun), entity.label)
        for document in read_annotated(corpus)
        for entity in document.entities
        if (noun := document.text[entity.start : entity.end].split()[-1])[0].isupper()
    )
    labels: dict[str, str] = {}
    for (lemma, label), _ in mentions.most_common():
        labels.setdefault(lemma, label)
    return {label: [t for t in labels if labels[t] == label] for label in dict.fromkeys(labels.values())}


def gathered(corpus: Path, graph: str, types: Types) -> Counter[str]:
    """Count the terms beyond the seed's own."""
    seed = [Category(label=label, terms=list(map(Term, terms[:EXAMPLES]))) for label, terms in types.items()]
    filled = anea_graph.derive(corpus, graph=graph, seed=Codebook(categories=seed), overwrite=True)
    counts: Counter[str] = Counter()
    for category, terms in zip(filled.categories, types.values(), strict=False):
        found = {term.term for term in category.terms} - set(terms[:EXAMPLES])
        wanted = set(terms[EXAMPLES:])
        counts.update(found=len(found), wanted=len(wanted), right=len(found & wanted))
    return counts


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
