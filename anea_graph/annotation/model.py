"""A trained model's folder as an annotator."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, cast

import msgspec
lazy from spacy.language import Language
lazy from spacy.util import load_config_from_str, load_model_from_config

from ..corpus.document import AnnotatedDocument, Entity, check_texts
from ..corpus.pieces import pieces
from ..errors import InputError
from ..german.spelling import clean, fold

FORMAT_VERSION = 1
META_KEY = "anea_graph"
PIECE = 10_000  # characters; memory grows with what the network reads at once


class Model:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.labels: list[str] = list(nlp.pipe_labels["ner"])
        self.language = cast(Literal["de", "en"], nlp.lang)
        self._rejected = frozenset(nlp.meta[META_KEY].get("rejected", ()))
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.nlp.config.to_str(), self.nlp.to_bytes())

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        check_texts(texts)
        entities: list[list[Entity]] = [[] for _ in texts]
        work = (
            (piece, (found, offset))
            for found, text in zip(entities, texts, strict=True)
            for offset, piece, _ in pieces(AnnotatedDocument(0, text, []), PIECE)
        )
        # Outside a memory zone, spaCy keeps every word that it has ever met.
        with self._lock, self.nlp.memory_zone():
            for doc, (found, offset) in self.nlp.pipe(work, as_tuples=True, batch_size=32):
                found += [
                    Entity(offset + e.start_char, offset + e.end_char, e.label_, clean(e.text), "model")
                    for e in doc.ents
                    if fold(e.text) not in self._rejected
                ]
        return entities


def is_model(folder: Path) -> bool:
    return _format_version(folder) is not None


def trained_files(folder: Path) -> list[str]:
    return ["config.cfg", "meta.json", "ner", "tokenizer", "vocab"] if is_model(folder) else []


def load_model(folder: Path) -> Model:
    version = _format_version(folder)
    if version != FORMAT_VERSION:
        raise InputError(
            f"{folder} has model format {version}, but this release reads {FORMAT_VERSION}. "
            "Upgrade anea-graph to open it."
        )
    import spacy  # not lazily: below, a failed import would count as a damaged model

    try:
        components = spacy.util.load_config(folder / "config.cfg", interpolate=True)["components"]
        # To take a component from another pipeline, spaCy imports whichever package the file names.
        if any("source" in component for component in components.values()):
            raise ValueError("it takes a component from another pipeline")
        return Model(spacy.load(folder))
    except (OSError, ValueError, KeyError, EOFError, ImportError) as error:
        raise InputError(f"The model in {folder} is damaged ({error}). Train it again.") from error


def _format_version(folder: Path) -> Any:
    try:
        return msgspec.json.decode((folder / "meta.json").read_bytes())[META_KEY]["format_version"]
    except OSError, msgspec.DecodeError, KeyError, TypeError:
        return None


def _restore(config: str, data: bytes) -> Model:
    return Model(load_model_from_config(load_config_from_str(config)).from_bytes(data))
