"""Deriving a codebook: read, count, find the terms, run a method, store the result."""

from collections.abc import Callable
from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..atomic import StrPath, replacing
from ..codebook.file import check_replaceable, encode, sealed, with_own_keys
from ..codebook.model import Codebook
from ..codebook.own_keys import OwnKeys
from ..corpus.read import Inputs, read_documents
from ..errors import InputError
from ..german.vectors import Vectors, load_vectors
from ..graph.connect import GraphTarget, open_graph
from ..graph.draft import Draft, draft_domain
from ..graph.engine import Graph
from ..lexicon import lookup
from ..lexicon.starter import ensure_lexicon
from ..progress import log, progress
from .assembly import assemble
from .carrying import Finder, carried_over, heirs, with_rejections_applied
from .counting import WordCounts, count_words
from .job import Job, Outcome
from .language import check_language
from .nouns import capitalised_nouns
from .phrases import find_phrases
from .settings import Method, Settings
from .terms import find_terms
lazy from ..lexicon.live import fetch_missing
lazy from .anea.method import anea
lazy from .published.clustering import clustering
lazy from .published.paper import paper
lazy from .published.tagging import tagged_nouns


def derive(
    inputs: Inputs,
    output: StrPath | None = None,
    *,
    domain: str | None = None,
    graph: GraphTarget = None,
    seed: Codebook | StrPath | None = None,
    vectors: StrPath | None = None,
    text_column: str | None = None,
    live: bool = False,
    scheduler: str | None = None,
    overwrite: bool = False,
    **settings: Any,
) -> Codebook:
    """Derive a codebook from German texts, store it in the graph as `domain`, and save it to `output`.

    `inputs` are files, folders or Documents; the domain is named after the first, unless given. Further
    keywords are the fields of `Settings`. Only `overwrite` replaces a codebook that was edited or published,
    or, without a `seed`, one that was seeded.
    """
    chosen = Settings.of(settings)
    if seed is not None and chosen.method != "anea":
        raise InputError("A seed codebook works only with the default method. Leave out --method or --seed.")
    seed, own_keys = (None, OwnKeys()) if seed is None else with_own_keys(seed)
    kept = None if seed is None else (seed, own_keys)
    if output is not None:
        check_replaceable(output, overwrite, kept=kept)
    domain = _name_of(inputs) if domain is None else domain
    counts = count_words(read_documents(inputs, text_column, output=output), scheduler)
    check_language(counts.words)
    own_vectors = load_vectors(vectors)

    with open_graph(graph) as opened, ExitStack() as saving:
        ensure_lexicon(opened)
        if live:
            _fetch_pages(opened, counts)
        with draft_domain(opened, domain, overwrite=overwrite) as draft:
            if seed is None and not overwrite:
                draft.protect_seeded()
            _warn_of_unknown_areas(chosen, draft)
            found, own_keys = run_method(counts, chosen, seed, own_vectors, opened, draft, own_keys)
            codebook = replace(found, domain=domain)
            # A seed is somebody's work, so the result stays protected, in its file and in the graph.
            codebook = sealed(codebook) if seed is None else codebook
            draft.finish(codebook)
            if output is not None:  # written now, but put in place only once the graph has committed
                check_replaceable(output, overwrite, kept=kept)
                saving.enter_context(replacing(output)).write_bytes(encode(codebook, own_keys))
    return codebook


def run_method(
    counts: WordCounts,
    settings: Settings,
    seed: Codebook | None,
    vectors: Vectors,
    graph: Graph,
    draft: Draft,
    own_keys: OwnKeys,
    keep_placed: bool = False,
) -> tuple[Codebook, OwnKeys]:
    dictionary, general = lookup.load_dictionary(graph), load_vectors()
    if settings.method == "anea":
        nouns = capitalised_nouns(counts, dictionary, general)
        terms = find_terms(nouns, counts, dictionary, general, settings.digits)
        terms += find_phrases(terms, counts, dictionary, general)
    else:
        terms = find_terms(tagged_nouns(counts), counts, dictionary, general, settings.digits)
    headless = sum(term.head is None for term in terms)
    words = counts.words.total()
    counted = f"{len(terms):,} term{'s' * (len(terms) != 1)}"
    have = "has" if headless == 1 else "have"
    log.info(f"Found {counted} in {words:,} words; {headless:,} {have} no head in the lexicon.")

    if seed is not None:
        find = Finder(terms, dictionary)
        seed = seed if keep_placed else with_rejections_applied(seed, find)
        own_keys = own_keys.inherited(heirs(seed, find))
        seed = carried_over(seed, find, settings.examples, own_keys.terms)
    job = Job(settings, terms, counts, dictionary, vectors, general, seed, draft)
    with progress("Forming categories"):
        outcome = _method(settings.method)(job) if terms or seed else Outcome([], {})
    if not outcome.categories and seed is None:
        raise InputError(
            f"Too few related terms for a category: it takes {settings.min_size} that belong together, "
            f"and the texts have {counted} in all. Give more text from one field (a few thousand "
            "words work well), or lower --min-size or --min-confidence."
        )
    return replace(assemble(job, outcome), lexicon=lookup.describe(graph)), own_keys


def _method(name: Method) -> Callable[[Job], Outcome]:
    if name == "paper":
        return paper
    return clustering if name == "clustering" else anea


def _fetch_pages(graph: Graph, counts: WordCounts) -> None:
    fetch_missing(graph, sorted(capitalised_nouns(counts, lookup.load_dictionary(graph), load_vectors())))


def _warn_of_unknown_areas(settings: Settings, draft: Draft) -> None:
    """No error, since one script may serve graphs with different lexicons."""
    if not settings.areas:
        return
    known = lookup.areas(draft.tx)
    for area in settings.areas:
        if area in known:
            continue
        if not known:
            step = "It has no areas at all; load Wiktionary with `anea-graph ingest`."
        elif near := get_close_matches(area, known):
            step = f"Did you mean {' or '.join(map(repr, near))}?"
        else:
            step = "`anea-graph query 'MATCH (a:Area) RETURN a.name'` lists its areas."
        log.warning("The lexicon has no area %r, so no sense is preferred for it. %s", area, step)


def _name_of(inputs: Inputs) -> str:
    first = next(iter(inputs), None) if isinstance(inputs, list | tuple) else inputs
    if isinstance(first, str | Path) and first != "-":
        path = Path(first).resolve()
        return (path.name if path.is_dir() else path.name.partition(".")[0]) or "texts"
    return "texts"
