"""Training a spaCy NER model on annotations that are right but not complete."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from os import PathLike

import numpy as np
import spacy
from msgspec.structs import replace
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import fix_random_seed, get_lang_class
from threadpoolctl import threadpool_limits

from ..atomic import StrPath
from ..codebook.file import as_codebook
from ..codebook.model import Codebook, label_key
from ..corpus.annotated import read_annotated
from ..corpus.document import AnnotatedDocument, Entity
from ..corpus.pieces import pieces
from ..errors import InputError
from ..export.documents import without_overlaps
from ..export.spacy_docs import make_doc
from ..german.spelling import fold
from ..graph.connect import GraphTarget
from ..parallel import batched_by_size
from ..progress import counted, log, progress
from ..spacy_models import NAMES, model_folder
from ..spacy_models import Language as LanguageCode
from .annotator import lexicon_dictionary
from .disguises import examples
from .folders import writing_folder
from .inflection import Inflector
from .model import FORMAT_VERSION, META_KEY, Model, trained_files
from .unmarked import possible_terms, term_kinds

WORDS = 300_000  # that the model reads in training, repeats included
MAX_EPOCHS = 40
PASSAGE = 400  # characters
CHARACTERS_PER_WORD = 6
BATCH_WORDS = 300
DROPOUT = 0.2
LEARN_RATE = 0.003  # at the start; it falls to zero
MIN_ENTITIES = 10
CHECKED = 100  # passages on which the finished model is tried

_NETWORK = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "ner",
    "extra_state_tokens": False,
    "hidden_width": 64,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": {
        "@architectures": "spacy.HashEmbedCNN.v2",
        "width": 64,
        "depth": 3,
        "embed_size": 10_000,
        "window_size": 1,
        "maxout_pieces": 2,
        "subword_features": True,
        "pretrained_vectors": True,
    },
}

type Passage = tuple[str, list[Entity]]


def train_ner(
    annotated: StrPath | Iterable[AnnotatedDocument],
    output: StrPath,
    *,
    language: LanguageCode | None = None,
    words: int = WORDS,
    complete: bool = False,
    codebook: Codebook | StrPath | None = None,
    graph: GraphTarget = None,
    seed: int = 0,
) -> None:
    """Train a model on annotated documents, and save it as a folder for `spacy.load` and `annotate`.

    Training reads up to `words` words: a sample of a larger corpus, or a smaller one several times.
    With `complete`, every unmarked word counts as a non-entity, as it should in corrected annotations.
    The terms that `codebook` rejects count so too, and `annotate` never marks them with this model.
    """
    chance = random.Random(seed)
    with writing_folder(output, trained_files) as draft:
        rejected = set() if codebook is None else _rejected_forms(as_codebook(codebook), graph)
        documents = read_annotated(annotated) if isinstance(annotated, str | PathLike) else annotated
        passages = _sample(_with_one_spelling(documents), words * CHARACTERS_PER_WORD // 2, chance)
        if (entities := sum(len(found) for _, found in passages)) < MIN_ENTITIES:
            raise InputError(
                f"There are {entities} entities to train on, and a model needs at least {MIN_ENTITIES} "
                "(better some hundreds). Annotate more text, or add terms to the codebook."
            )
        nlp = _new_pipeline(language or _language_of(passages))
        nlp.meta[META_KEY]["rejected"] = sorted(rejected)
        docs = [make_doc(nlp, *passage) for passage in passages]
        with _repeatable(chance.getrandbits(31)):
            _train(nlp, docs, words, complete, rejected, chance)
        _report_recall(nlp, passages)
        nlp.to_disk(draft)


def _report_recall(nlp: Language, passages: list[Passage]) -> None:
    """A model that has read too little finds nothing, and would show it only in use."""
    marked = [passage for passage in passages if passage[1]][:CHECKED]
    found = Model(nlp)([text for text, _ in marked])
    wanted = {(at, e.end, e.label) for at, (_, entities) in enumerate(marked) for e in entities}
    right = wanted.intersection((at, e.end, e.label) for at, entities in enumerate(found) for e in entities)
    message = (
        f"The model finds {len(right) / len(wanted):.0%} of the entities in a sample of its training text."
    )
    if 2 * len(right) < len(wanted):
        log.warning("%s Train it on more text, with more --words, or with fewer categories.", message)
    else:
        log.info(message)


def _rejected_forms(codebook: Codebook, graph: GraphTarget) -> set[str]:
    inflect = Inflector(lexicon_dictionary(graph)).forms_of
    forms = {fold(form) for term in codebook.rejected for form in term.spellings}
    inflected = {fold(form) for term in codebook.rejected for form in inflect(term)}
    return forms | inflected.difference(fold(term.term) for _, term in codebook.placed())


def _with_one_spelling(documents: Iterable[AnnotatedDocument]) -> Iterator[AnnotatedDocument]:
    """Each label as it is first written, since "maschine " after "Maschine" means no new category."""
    first: dict[str, str] = {}
    for document in documents:
        entities = [
            replace(entity, label=first.setdefault(label_key(entity.label), entity.label.strip()))
            for entity in document.entities
        ]
        yield AnnotatedDocument(document.id, document.text, entities)


def _sample(documents: Iterable[AnnotatedDocument], characters: int, chance: random.Random) -> list[Passage]:
    """A random choice of short passages, made in one pass."""
    kept: list[tuple[float, Passage]] = []
    size, bar = 0, 1.0
    for document in counted(without_overlaps(documents), "Reading documents"):
        for _, text, entities in pieces(document, PASSAGE):
            # Passages with entities are the scarce ones, so the others get a tenth of their chance.
            if (lot := chance.random() * (0.1 if entities else 1)) < bar and text.strip():
                kept.append((lot, (text, entities)))
                size += len(text)
            while size > characters:
                bar *= 0.9
                kept = [(lot, passage) for lot, passage in kept if lot < bar]
                size = sum(len(text) for _, (text, _) in kept)
    return [passage for _, passage in kept]


def _language_of(passages: Sequence[Passage]) -> LanguageCode:
    counts = Counter(re.findall(r"\w{3,}", " ".join(text for text, _ in passages).lower()))
    return max(NAMES, key=lambda code: sum(counts[word] for word in get_lang_class(code).Defaults.stop_words))


def _new_pipeline(language: LanguageCode) -> Language:
    nlp = spacy.blank(language)
    nlp.vocab.from_disk(model_folder(language) / "vocab", exclude=["lookups"])
    nlp.add_pipe("ner", config={"model": _NETWORK})
    nlp.meta.update({"name": "anea_graph_ner", META_KEY: {"format_version": FORMAT_VERSION}})
    return nlp


@contextmanager
def _repeatable(seed: int) -> Iterator[None]:
    """Thinc draws from the global generators, which are the caller's. Threads change the sums."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    fix_random_seed(seed)
    try:
        with threadpool_limits(1):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def _train(
    nlp: Language, docs: list[Doc], words: int, complete: bool, rejected: set[str], chance: random.Random
) -> None:
    kinds = term_kinds(docs)
    unsure = (
        set() if complete else {word for word in possible_terms(docs, kinds) if fold(word) not in rejected}
    )
    size = sum(map(len, docs))
    total = min(words, MAX_EPOCHS * size)
    log.info(
        "Training on %s words with %s entities. %s unmarked words may be terms, and count neither way.",
        *(f"{count:,}" for count in (size, sum(len(doc.ents) for doc in docs), len(unsure))),
    )
    for label in sorted({entity.label_ for doc in docs for entity in doc.ents}):
        if label.startswith("!"):
            raise InputError(f"spaCy cannot learn a label that starts with '!'. Rename {label!r}.")
        nlp.get_pipe("ner").add_label(label)  # type: ignore[attr-defined]
    stream = examples(docs, kinds, unsure, chance)
    optimizer = nlp.initialize(lambda: list(islice(stream, 10)))
    read = 0
    with progress("Training", total) as advance:
        for batch in batched_by_size(stream, len, BATCH_WORDS):
            optimizer.learn_rate = LEARN_RATE * (1 - read / total)
            nlp.update(batch, drop=DROPOUT, sgd=optimizer)
            advance(size := sum(map(len, batch)))
            if (read := read + size) >= total:
                break
