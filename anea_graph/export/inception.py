"""UIMA CAS XMI with the DKPro Core types that INCEpTION has built in: one file for each document."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..atomic import StrPath, replacing
from ..corpus.document import AnnotatedDocument
from ..errors import ConflictError
from .sentences import sentences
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

File = tuple[str, bytes]


class Inception(Writer):
    tokenises = True

    def encode(self, documents: Sequence[AnnotatedDocument]) -> list[File]:
        return [(str(document.id), self._xmi(document)) for document in documents]

    def write(self, parts: Iterable[list[File]], path: StrPath) -> None:
        if str(path) == "-" or Path(path).suffix.lower() == ".zip":
            with output(path) as file:
                write_zip(_files(parts), file)
            return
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
        file = io.BytesIO()
        file.write(_HEAD.encode())
        annotations = self._annotations(AnnotatedDocument(document.id, text, document.entities))
        for number, (kind, start, end, features) in enumerate(annotations, 2):
            if wide:
                start, end = start + bisect_left(wide, start), end + bisect_left(wide, end)
            file.write(
                f'<{kind} xmi:id="{number}" sofa="1" begin="{start}" end="{end}"{features}/>\n'.encode()
            )
        file.write(b'<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text"')
        file.write(f' sofaString="{xml_attribute(text)}"/>\n<cas:View sofa="1" members="2'.encode())
        file.writelines(b" %d" % member for member in range(3, number + 1))
        file.write(b'"/>\n</xmi:XMI>\n')
        return file.getvalue()

    def _annotations(self, document: AnnotatedDocument) -> Iterator[tuple[str, int, int, str]]:
        yield "tcas:DocumentAnnotation", 0, len(document.text), f' language="{self.language}"'
        for tokens in sentences(document, self.language):
            yield "seg:Sentence", tokens[0][0], tokens[-1][1], ""
            yield from (("seg:Token", start, end, "") for start, end, _, _ in tokens)
        for entity in document.entities:
            yield "ner:NamedEntity", entity.start, entity.end, f' value="{xml_attribute(entity.label)}"'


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
