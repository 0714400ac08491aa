"""Filling in round a user's decisions, without storing anything."""

from msgspec.structs import replace

from ..atomic import StrPath
from ..codebook.file import as_codebook
from ..codebook.model import Codebook
from ..codebook.own_keys import OwnKeys
from ..corpus.read import Inputs, read_documents
from ..german.vectors import load_vectors
from ..graph.connect import GraphTarget, open_graph
from ..graph.draft import draft_domain
from ..lexicon.starter import ensure_lexicon
from .counting import count_words
from .derive import run_method
from .language import check_language
from .settings import Settings

_CARRIED_OVER = ("max_categories", "min_size", "min_confidence", "areas", "digits", "examples")


def suggest(codebook: Codebook | StrPath, documents: Inputs, graph: GraphTarget = None) -> Codebook:
    """Return the codebook with more terms. Its categories, labels, terms and rejections all stay."""
    codebook = as_codebook(codebook)
    settings = Settings.of(
        {name: codebook.settings[name] for name in _CARRIED_OVER if name in codebook.settings}
    )
    counts = count_words(read_documents(documents))
    check_language(counts.words)
    with open_graph(graph) as opened:
        ensure_lexicon(opened)
        with draft_domain(opened, "suggestions", overwrite=True) as draft:  # never finished, so never stored
            filled, _ = run_method(
                counts, settings, codebook, load_vectors(), opened, draft, OwnKeys(), keep_placed=True
            )
    return replace(filled, domain=codebook.domain)
