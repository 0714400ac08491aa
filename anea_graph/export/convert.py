"""Exporting a file that is either a codebook or annotated documents."""

from pathlib import Path

from ..atomic import StrPath
from ..codebook.file import TABLE_SUFFIXES
from ..errors import InputError
from ..reading import suffix_of, utf8_blocks
from . import codebooks, documents


def convert(
    source: StrPath, path: StrPath, format: str | None = None, language: str = "de", overwrite: bool = False
) -> None:
    """Write a codebook, or a file of annotated JSON Lines, in another format.

    `overwrite` is for a codebook, as in `export_codebook`.
    """
    if Path(source).is_file() and Path(path).is_file() and Path(source).samefile(path):
        raise InputError(f"The export would replace its own source, {source}. Name another output.")
    if _holds_documents(source, format):
        if not format and suffix_of(path) not in documents.SUFFIXES:
            raise InputError(
                f"Name a format for the documents with --format ({', '.join(documents.FORMATS)})."
            )
        documents.export_documents(source, path, format, language)
    elif format in documents.FORMATS:
        raise InputError(
            f"{source} is a codebook, and {format} is a format for annotated documents. "
            f"Run annotate with it, or choose one of {', '.join(codebooks.FORMATS)}."
        )
    else:
        codebooks.export_codebook(source, path, format, overwrite)


def _holds_documents(source: StrPath, format: str | None) -> bool:
    if not Path(source).is_file():  # a pipe can be read only once
        return format in documents.FORMATS or suffix_of(source) == ".jsonl"
    if suffix_of(source) in TABLE_SUFFIXES:
        return False
    return suffix_of(source) == ".jsonl" or b'"entities":' in next(utf8_blocks(source), b"")
