"""The spaCy component: `nlp.add_pipe("anea_graph", config={"codebook": "codebook.json"})`.

spaCy imports this module whenever it builds a pipeline, so the library is imported only on use.
"""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..atomic import replacing
from ..errors import InputError, refuse_newer

if TYPE_CHECKING:
    from ..german.dictionary import Dictionary
    from .annotator import Annotator

_CODEBOOK = "codebook.json"
_WORDS = "words.msgpack"
FORMAT_VERSION = 1  # of the word table


@Language.factory(
    "anea_graph", assigns=["doc.ents"], retokenizes=True, default_config={"exact": False, "graph": None}
)
def make_component(nlp: Language, name: str, codebook: str, exact: bool, graph: str | None) -> Component:
    return Component(Path(codebook).absolute(), exact, graph)


class Component:
    """Sets `doc.ents`. A saved pipeline carries its own copy of the codebook and the word table."""

    def __init__(self, source: Path, exact: bool, graph: str | None) -> None:
        self._source, self._exact, self._graph = source, exact, graph

    @cached_property
    def annotator(self) -> Annotator:
        """Loaded on first use, because spaCy builds a saved pipeline's components before it fills them."""
        from .annotator import load_annotator

        return load_annotator(self._source, self._exact, self._graph)

    @property
    def labels(self) -> tuple[str, ...]:
        """Empty before the first use: spaCy asks while it loads a pipeline, whose codebook may be gone."""
        return tuple(self.annotator.labels) if "annotator" in vars(self) else ()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        from ..export.spacy_docs import set_entities

        for batch in minibatch(docs, batch_size):
            yield from map(set_entities, batch, self.annotator([doc.text for doc in batch]), strict=True)

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        import msgspec

        from ..codebook.file import save_codebook
        from .matcher import Matcher

        annotator = self.annotator
        with replacing(path) as draft:
            if isinstance(annotator, Matcher):
                save_codebook(annotator.codebook, draft / _CODEBOOK)
                (draft / _WORDS).write_bytes(msgspec.msgpack.encode((FORMAT_VERSION, annotator.dictionary)))
            else:
                shutil.copytree(self._source, draft)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Component:
        from ..codebook.file import load_codebook
        from .annotator import load_annotator
        from .matcher import Matcher

        self._source = folder = Path(path).absolute()
        if (folder / _WORDS).exists():
            dictionary = _read_words(folder / _WORDS)
            self.annotator = Matcher(load_codebook(folder / _CODEBOOK), dictionary, self._exact)
        else:
            self.annotator = load_annotator(folder)
        return self


def _read_words(file: Path) -> Dictionary:
    from msgspec import DecodeError, Raw, msgpack

    from ..german.dictionary import Dictionary

    try:
        version, table = msgpack.decode(file.read_bytes(), type=tuple[int, Raw])
        refuse_newer(file, "format", version, FORMAT_VERSION)
        return msgpack.decode(table, type=Dictionary)
    except DecodeError as error:
        raise InputError(f"{file} is damaged ({error}). Save the pipeline again.") from error
