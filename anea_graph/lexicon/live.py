"""Fetching from Wiktionary just the pages that the graph lacks."""

import re
from collections.abc import Iterable, Iterator
from itertools import batched, chain

from ..german.dictionary import MAX_WORD, Dictionary
from ..german.spelling import clean, is_acronym
from ..graph.connect import GraphTarget, open_graph
from ..graph.engine import Graph
from ..mediawiki import Wiki
from ..progress import log, progress
from .definitions import genus_words
from .entry import Entry
from .lookup import load_dictionary, missing
from .records import read_state
from .store import Ingested, store_entries
from .wikitext import lemmas_named, read_page

WORDS_AT_ONCE = 1000

type Pages = dict[str, list[Entry]]  # by each title asked for; a miss has no entries

# How a German noun or loanword can begin. Asking for Lpumpe would be a wasted request.
_ONSET = re.compile(
    r"(?:[bcfgkp][lr]?|[dtw]r|[gk]n|[dhjlmnqrstvwxz]|ch[lr]?|pf[lr]?|ph[lr]?|ps|rh|sch[lmnrw]?|s[chklmnw]"
    r"|s[ckpt][lr]?|thr?|zw)?[aeiouyäöü]"
)


def fetch_missing(graph: GraphTarget, words: Iterable[str]) -> Ingested:
    """Fetch the words' pages, or else their heads' pages, and all hypernyms above them.

    Pages and misses stay in the graph, so no title is asked for twice.
    """
    spellings = sorted({spelling for word in words for spelling in _spellings(word)})
    pages: Pages = {}
    with open_graph(graph) as opened, Wiki("wiktionary") as wiki:
        dictionary = load_dictionary(opened)
        try:
            with progress("Asking Wiktionary", len(spellings)) as advance:
                for part in batched(spellings, WORDS_AT_ONCE, strict=False):
                    # Only whole parts count: a page that is kept without its hypernyms would never get them.
                    pages = _with_hypernyms(wiki, opened, dictionary, part, dict(pages))
                    advance(len(part))
        finally:
            ingested = _keep(opened, pages)
    log.info("Asked Wiktionary for %d titles; %d are nouns", len(pages), sum(map(bool, pages.values())))
    return ingested


def _with_hypernyms(
    wiki: Wiki, graph: Graph, dictionary: Dictionary, words: Iterable[str], pages: Pages
) -> Pages:
    """Add to `pages` until no page leads on to one that is lacking."""
    while titles := missing(graph, sorted(set(words) - pages.keys())):
        words = []
        for title, page in wiki.pages(titles, prop="revisions", rvprop="content", rvslots="main"):
            pages.setdefault(title, [])
            entries, lemmas = [], []
            if page and page["ns"] == 0 and page.get("revisions"):
                text = page["revisions"][0]["slots"]["main"].get("content", "")
                entries, lemmas = read_page(page["title"], text), lemmas_named(text)
                pages[page["title"]] = entries
            words += lemmas if entries or lemmas else possible_heads(title, dictionary)
            for sense in (sense for entry in entries for sense in entry.senses):
                words += [*sense.hypernyms, *genus_words(sense.gloss)]
    return pages


def _keep(graph: Graph, pages: Pages) -> Ingested:
    if pages:
        misses = [title for title, entries in pages.items() if not entries]
        return store_entries(graph, chain.from_iterable(pages.values()), "live", misses)
    with graph.reading() as tx:
        state = read_state(tx)
    return Ingested(0, 0, state.pages, state.senses, state.hypernyms)


def possible_heads(word: str, dictionary: Dictionary) -> Iterator[str]:
    """The heads that the lexicon knows of, and each longer ending that could be a noun."""
    word = word.replace(" ", "-")
    splits = dictionary.splits(word)
    yield from (split.head for split in splits)
    start = word.rfind("-") + 1
    if start and len(word) > start + 1:
        yield word[start].upper() + word[start + 1 :]
    for cut in range(start + 2, len(splits[0].modifier) if splits else len(word) - 1):
        ending = word[cut:]
        if ending.islower() and _ONSET.match(ending) and (len(ending) > 2 or ending in ("ei", "öl")):
            yield ending.capitalize()


def _spellings(word: str) -> list[str]:
    """Titles are case-sensitive: PUMPE and pumpe are found only as Pumpe."""
    word = " ".join(clean(word).split())
    if not 0 < len(word) <= MAX_WORD:
        return []
    if word.islower() and " " not in word:
        return [word.title()]
    return [word, word.title()] if word.isupper() and not is_acronym(word) else [word]
