"""What every way of finding entities has in common, and how to get one from a path."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol

from ..atomic import StrPath
from ..codebook.file import load_codebook
from ..codebook.model import Codebook
from ..corpus.document import Entity
from ..errors import InputError, SetupError
from ..german.dictionary import Dictionary
from ..progress import log
from .matcher import Matcher
from .model import is_model, load_model
lazy from ..graph.connect import GraphTarget, open_graph
lazy from ..lexicon.lookup import load_dictionary
lazy from ..lexicon.starter import ensure_lexicon
lazy from ..papers.extractor import MANIFEST, load_extractor


class Annotator(Protocol):
    """Finds entities. Its pickle holds all that it needs, so a worker reads no file and no graph."""

    @property
    def labels(self) -> list[str]: ...

    @property
    def language(self) -> Literal["de", "en"]: ...

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        """Return each text's entities, in order and without overlaps."""


def load_annotator(
    source: Codebook | Annotator | StrPath, exact: bool = False, graph: GraphTarget = None
) -> Annotator:
    """Return the annotator for a codebook, its file, or a folder that `fit` or `train_ner` wrote.

    With `exact`, a codebook marks only its own terms, and no unseen compounds.
    """
    if isinstance(source, str | os.PathLike):
        if Path(source).is_dir():
            return _load_folder(Path(source))
        source = load_codebook(source)
    if not isinstance(source, Codebook):
        return source
    return Matcher(source, lexicon_dictionary(graph), exact)


def lexicon_dictionary(target: GraphTarget) -> Dictionary:
    """The word table of the graph's lexicon. A graph without one gets the starter, if that can be had."""
    with open_graph(target) as graph:
        try:
            ensure_lexicon(graph)
        except SetupError as error:
            dictionary = load_dictionary(graph)  # fails too if the fault is the graph's own
            log.warning("%s\nGoing on without it: only listed forms and regular endings are found.", error)
            return dictionary
        return load_dictionary(graph)


def _load_folder(folder: Path) -> Annotator:
    if is_model(folder):
        return load_model(folder)
    if not (folder / MANIFEST).exists():
        raise InputError(
            f"{folder} holds no model from `fit` or `train-ner`. "
            "Name a codebook or such a folder first, and then the texts."
        )
    return load_extractor(folder)
