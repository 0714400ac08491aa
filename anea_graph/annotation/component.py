"""The spaCy component: `nlp.add_pipe("anea_graph", config={"codebook": "codebook.json"})`.

spaCy imports this module whenever it builds a pipeline, so the library is imported only on use.
"""

import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
lazy import msgspec

from ..atomic import replacing
from ..errors import InputError, refuse_newer
lazy from ..codebook.file import load_codebook, save_codebook
lazy from ..export.spacy_docs import set_entities
lazy from ..german.dictionary import Dictionary
lazy from .annotator import Annotator, load_annotator
lazy from .matcher import Matcher

_CODEBOOK = "codebook.json"
_WORDS = "words.msgpack"
FORMAT_VERSION = 1  # of the word table


class Component:
    """Sets `doc.ents`. A saved pipeline carries its own copy of the codebook and the word table."""

    def __init__(self, source: Path, exact: bool, graph: str | None) -> None:
        self._source, self._exact, self._graph = source, exact, graph

    @cached_property
    def annotator(self) -> Annotator:
        """Loaded on first use, because spaCy builds a saved pipeline's components before it fills them."""
        return load_annotator(self._source, self._exact, self._graph)

    @property
    def labels(self) -> tuple[str, ...]:
        """Empty before the first use: spaCy asks while it loads a pipeline, whose codebook may be gone."""
        return tuple(self.annotator.labels) if "annotator" in vars(self) else ()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(set_entities, batch, self.annotator([doc.text for doc in batch]), strict=True)

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        annotator = self.annotator
        with replacing(path) as draft:
            if isinstance(annotator, Matcher):
                save_codebook(annotator.codebook, draft / _CODEBOOK)
                (draft / _WORDS).write_bytes(msgspec.msgpack.encode((FORMAT_VERSION, annotator.dictionary)))
            else:
                shutil.copytree(self._source, draft)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Component:
        self._source = folder = Path(path).absolute()
        if (folder / _WORDS).exists():
            dictionary = _read_words(folder / _WORDS)
            self.annotator = Matcher(load_codebook(folder / _CODEBOOK), dictionary, self._exact)
        else:
            self.annotator = load_annotator(folder)
        return self


# Below the class, because spaCy reads the annotations at once.
@Language.factory(
    "anea_graph", assigns=["doc.ents"], retokenizes=True, default_config={"exact": False, "graph": None}
)
def make_component(nlp: Language, name: str, codebook: str, exact: bool, graph: str | None) -> Component:
    return Component(Path(codebook).absolute(), exact, graph)


def _read_words(file: Path) -> Dictionary:
    try:
        version, table = msgspec.msgpack.decode(file.read_bytes(), type=tuple[int, msgspec.Raw])
        refuse_newer(file, "format", version, FORMAT_VERSION)
        return msgspec.msgpack.decode(table, type=Dictionary)
    except msgspec.DecodeError as error:
        raise InputError(f"{file} is damaged ({error}). Save the pipeline again.") from error
