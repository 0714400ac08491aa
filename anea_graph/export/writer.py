"""What every format of annotated documents is: batches encoded anywhere, then written in one place."""

import bz2
import gzip
import lzma
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, ClassVar, cast

from ..atomic import StrPath, replacing
from ..corpus.document import AnnotatedDocument
from ..errors import InputError

_NOT_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")
_XML_ESCAPES = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


@dataclass(frozen=True)
class Writer:
    labels: Sequence[str]
    language: str = "de"
    tokenises: ClassVar[bool] = False  # which takes long enough to be worth other processes

    def encode(self, documents: Sequence[AnnotatedDocument]) -> Any:
        """Turn a batch into a picklable part. This is the costly step, and a worker can take it."""
        raise NotImplementedError

    def write(self, parts: Iterable[Any], path: StrPath) -> None:
        """Write the parts to a file, or to standard output for "-"."""
        with output(path) as file:
            for chunk in self.joined(parts):
                file.write(chunk)

    def joined(self, parts: Iterable[Any]) -> Iterable[bytes]:
        return parts


@contextmanager
def output(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a result for writing: whole or not at all, and compressed if its name says so."""
    if str(path) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    suffix = Path(path).suffix.lower()
    with replacing(path) as draft, draft.open("wb") as file:
        if suffix == ".gz":
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                yield cast(IO[bytes], packed)
        elif suffix in {".xz", ".bz2"}:
            with (lzma if suffix == ".xz" else bz2).open(file, "wb") as packed:
                yield packed
        else:
            yield file


def write_zip(files: Iterable[tuple[str, bytes]], file: IO[bytes]) -> None:
    """Write an archive with no dates in it, so that the same content gives the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def xml_safe(text: str) -> str:
    """Put a space for each character that XML cannot hold, which keeps the offsets."""
    return _NOT_XML.sub(" ", text)


def xml_attribute(text: str) -> str:
    """Escape a value. A parser would turn its line ends and tabs into spaces, and CRLF into one."""
    text = xml_safe(text)
    for character, escape in _XML_ESCAPES.items():
        text = text.replace(character, escape)
    return text


def task_fields(document: AnnotatedDocument, unfit: re.Pattern[str]) -> dict[str, str | int]:
    """A document for an annotation tool, with a stand-in for each character that it would miscount."""
    text, replaced = unfit.subn("\ufffd", document.text)
    # Every task has every key, since doccano would fill a gap with NaN, which is no JSON.
    return {"document_id": document.id, "text": text, "original_text": document.text if replaced else ""}
