"""From papers and a glossary to a fitted folder."""

import os
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from importlib.util import find_spec

from ..annotation.folders import writing_folder
from ..atomic import StrPath
from ..corpus.paper import Paper
from ..errors import InputError, SetupError
from ..graph.connect import GraphTarget
from ..progress import log
from .extractor import Extractor, Method, fitted_files, save_extractor
from .glossary import NONE, read_glossary
from .read import Papers, read_papers
from .store import storing_papers
lazy from .learning import learn
lazy from .published.compare import compare
lazy from .published.model import fit_published
lazy from .spans import Style

MIN_TERMS = 5  # of each type


def fit(
    papers: Papers,
    glossary: StrPath | Mapping[str, str],
    output: StrPath,
    *,
    method: Method = "anea",
    cues: Mapping[str, Iterable[str]] | None = None,
    split_acronyms: bool = False,
    trim_cues: bool = False,
    classifier: str | None = None,
    word2vec: str | None = None,
    domain: str | None = None,
    graph: GraphTarget = None,
) -> Extractor:
    """Learn to find the glossary's types of entity in papers, and write the model to the folder `output`.

    The default method takes three settings. `cues` gives a type the nouns that name it, in place of its
    default ones: `{"material": ["alloy", "polymer"]}`. `split_acronyms` marks a long form and its acronym in
    brackets as two entities, and `trim_cues` marks "BERT" where the text has "BERT model".

    `classifier` and `word2vec` are settings of the method "paper". With a `domain`, the papers and their
    entities are stored in the graph too.
    """
    if method not in ("anea", "paper"):
        raise InputError(f"There is no method {method!r}. Choose anea or paper.")
    if method != "paper" and (classifier or word2vec):
        raise InputError(
            "--classifier and --word2vec are settings of the published method. Add --method paper."
        )
    if method == "paper" and (cues or split_acronyms or trim_cues):
        raise InputError(
            "--cues, --split-acronyms and --trim-cues are settings of the default method. "
            "Leave them out, or --method paper."
        )
    if method == "paper":
        _check_gensim()
    records, terms = _read(papers, glossary)
    labels = sorted(set(terms.values()) - {NONE})
    # Entered first, so that a domain that cannot be replaced is refused before the long work.
    with storing_papers(graph, domain, labels) if domain is not None else nullcontext() as store:
        with writing_folder(output, fitted_files) as draft:
            extractor: Extractor
            for_records: Extractor
            if method == "paper":
                extractor = for_records = fit_published(records, terms, classifier, word2vec)
            else:
                extractor, for_records = learn(records, terms, cues or {}, Style(split_acronyms, trim_cues))
            save_extractor(extractor, method, draft)
        log.info("Wrote %s.", output)
        if store:
            store.extract(for_records, records)
    return extractor


def compare_classifiers(papers: Papers, glossary: StrPath | Mapping[str, str]) -> str:
    """Return the published method's two comparisons on these papers, as tables of text."""
    _check_gensim()
    return compare(*_read(papers, glossary))


def _check_gensim() -> None:
    if not find_spec("gensim"):
        raise SetupError(
            "--method paper and --compare need gensim, which pip cannot install as it is. Build it in "
            f"anea-graph's checkout with `PYTHON={shlex.quote(sys.executable)} scripts/install-gensim` "
            "(needs a C++ compiler), or use the default method."
        )


def _read(papers: Papers, glossary: StrPath | Mapping[str, str]) -> tuple[list[Paper], dict[str, str]]:
    terms = read_glossary(glossary) if isinstance(glossary, str | os.PathLike) else dict(glossary)
    _check_glossary(terms)
    records = list(read_papers(papers))
    if not records:
        raise InputError("No record has an abstract. Export the records again, with their abstracts.")
    return records, terms


def _check_glossary(glossary: Mapping[str, str]) -> None:
    sizes = Counter(label for label in glossary.values() if label != NONE)
    if not sizes or min(sizes.values()) < MIN_TERMS:
        found = ", ".join(f"{size} of type {label!r}" for label, size in sizes.items() if size < MIN_TERMS)
        raise InputError(
            f"The glossary has too few terms: {found or 'none with a type'}. Each type needs at least "
            f"{MIN_TERMS}, and 50 or more work best. Add terms, or remove the type."
        )
