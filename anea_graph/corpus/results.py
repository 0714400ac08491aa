"""Telling the files that anea-graph writes from texts, beside which people save them."""

import re
from contextlib import closing, suppress
from pathlib import Path

from ..atomic import StrPath
from ..errors import InputError
from ..reading import suffix_of, utf8_blocks
from ..tables import WORKBOOKS, Sheet, read_sheets

_CODEBOOK = (r"\A\s*\{", r'"categories"\s*:\s*\[\s*\{', r'"label"\s*:', r'"terms"\s*:\s*\[')
_CODEBOOK_COLUMNS = (["label"], ["term"], ["runner_up"])
_STRING = r'"(?:[^"\\]++|\\.)*+"'
# To the letter as they are written, so that gold data from elsewhere does not match.
_RESULT = re.compile(
    rf'\{{"id":(?:-?\d+|{_STRING}),"text":{_STRING},"entities":\['
    rf'|(?:\[\n\{{"data":)?\{{"document_id":(?:-?\d+|{_STRING}),"text":{_STRING},"original_text":'
    rf'|\{{"label":{_STRING},"pattern":{_STRING},"id":'
    r"|<!doctype html>\n(?:<.*\n){3}<title>Annotated documents</title>\n"
)
_MODEL_SIGNS = {  # of the folders that `fit` and `train-ner` write
    "extractor.json": r'\A\{\s*"format_version":\s*\d+,\s*"method":',
    "meta.json": r'"anea_graph":\s*\{\s*"format_version":',
}


class CodebookAsText(InputError):
    def __init__(self, place: str) -> None:
        super().__init__(f"{place} is a codebook, and no text. Name the texts in its place.")


def starts_codebook(head: str) -> bool:
    """It need not be valid JSON: an edit by hand may have broken it."""
    return all(re.search(sign, head) for sign in _CODEBOOK)


def is_codebook_sheet(sheet: Sheet) -> bool:
    return sheet.header(_CODEBOOK_COLUMNS) is not None


def is_codebook(path: StrPath) -> bool:
    if suffix_of(path) in {".csv", ".tsv", *WORKBOOKS} and Path(path).is_file():
        with suppress(InputError):
            return any(map(is_codebook_sheet, read_sheets(path, _CODEBOOK_COLUMNS)))
    return starts_codebook(_head(path))


def is_result(path: StrPath) -> bool:
    """Whether it holds annotated documents or patterns, in a format that could pass for texts."""
    return bool(_RESULT.match(_head(path)))


def marks_model(path: Path) -> bool:
    """Whether the file shows its folder to be a model."""
    return path.name in _MODEL_SIGNS and bool(re.search(_MODEL_SIGNS[path.name], _head(path)))


def _head(path: StrPath) -> str:
    """Empty for a pipe, which can be read only once, and for a damaged file, which its reader reports."""
    if str(path) != "-" and Path(path).is_file():
        with suppress(InputError), closing(utf8_blocks(path)) as blocks:
            return next(blocks, b"").decode(errors="replace")
    return ""
