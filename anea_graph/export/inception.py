"""UIMA CAS XMI with the DKPro Core types that INCEpTION has built in: one file for each document."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..atomic import StrPath, replacing
from ..corpus.document import AnnotatedDocument
from ..corpus.pieces import pieces
from ..errors import ConflictError, InputError
from ..reading import suffix_of
from .tokens import PIECE, sentences, tokenise, trimmed
from .writer import Writer, output, write_zip, xml_attribute, xml_safe

TYPE_SYSTEM = "TypeSystem.xml"
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"'
    ' xmlns:tcas="http:///uima/tcas.ecore"'
    ' xmlns:seg="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore"'
    ' xmlns:ner="http:///de/tudarmstadt/ukp/dkpro/core/api/ner/type.ecore" xmi:version="2.0">\n'
    '<cas:NULL xmi:id="0"/>\n'
)

type File = tuple[str, bytes]


class Inception(Writer):
    tokenises = True

    def encode(self, documents: Sequence[AnnotatedDocument]) -> list[File]:
        return [(str(document.id), self._xmi(document)) for document in documents]

    def write(self, parts: Iterable[list[File]], path: StrPath) -> None:
        if str(path) == "-" or Path(path).suffix.lower() == ".zip":
            with output(path) as file:
                write_zip(_files(parts), file)
            return
        if Path(path).suffix.lower() != suffix_of(path):
            raise InputError(f"This format cannot be packed as {path}. Name a .zip file, or a folder.")
        if not _is_free(Path(path)):
            raise ConflictError(
                f"{path} is in use, and this format fills a folder. Name a new one, or a .zip file."
            )
        with replacing(path) as draft:
            draft.mkdir()
            for name, data in _files(parts):
                (draft / name).write_bytes(data)

    def _xmi(self, document: AnnotatedDocument) -> bytes:
        text = xml_safe(document.text)
        # Java counts in UTF-16, where a character such as an emoji takes two units.
        wide = [found.start() for found in _TWO_UNITS.finditer(text)]
        file, free = io.BytesIO(), 2  # the next id
        file.write(_HEAD.encode())
        for group in self._annotations(AnnotatedDocument(document.id, text, document.entities)):
            if wide:
                group = [(tag, a + bisect_left(wide, a), b + bisect_left(wide, b)) for tag, a, b in group]
            lines = [
                f'<{tag} xmi:id="{number}" sofa="1" begin="{start}" end="{end}"/>\n'
                for number, (tag, start, end) in enumerate(group, free)
            ]
            file.write("".join(lines).encode())
            free += len(group)
        file.write(b'<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text"')
        file.write(f' sofaString="{xml_attribute(text)}"/>\n<cas:View sofa="1" members="'.encode())
        file.write(f'{" ".join(map(str, range(2, free)))}"/>\n</xmi:XMI>\n'.encode())
        return file.getvalue()

    def _annotations(self, document: AnnotatedDocument) -> Iterator[list[tuple[str, int, int]]]:
        """Groups of annotations, each as its type with any features, its start and its end."""
        yield [(f'tcas:DocumentAnnotation language="{self.language}"', 0, len(document.text))]
        for offset, text, entities in pieces(document, PIECE):
            starts, words, _ = tokens = tokenise(text, entities, self.language)
            for sentence in sentences(tokens):
                own = [("seg:Token", (at := offset + starts[n]), at + len(words[n])) for n in sentence]
                yield [("seg:Sentence", own[0][1], own[-1][2]), *own]
        # INCEpTION's checks on import refuse an entity that starts or ends with white space.
        spans = trimmed(document.text, document.entities)
        yield [(f'ner:NamedEntity value="{xml_attribute(e.label)}"', start, end) for start, end, e in spans]


def _files(parts: Iterable[list[File]]) -> Iterator[File]:
    """Name each file after its document, safely. The number keeps the order and tells twins apart."""
    yield TYPE_SYSTEM, Path(__file__).with_name(TYPE_SYSTEM).read_bytes()
    for number, (id, data) in enumerate((file for part in parts for file in part), 1):
        name = re.sub(r"[^\w.-]+", "_", id)[-50:]
        yield f"{number:06}-{name}.xmi", data


def _is_free(path: Path) -> bool:
    """Whether replacing this loses nothing but an earlier export."""
    if not path.is_dir():
        return not path.exists()
    return all(re.fullmatch(rf"\d{{6,}}-.*\.xmi|{TYPE_SYSTEM}", file.name) for file in path.iterdir())
