"""The text of PDF and DOCX files."""

import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile
lazy from xml.etree import ElementTree
lazy from xml.parsers import expat

lazy import pypdfium2

from ..errors import InputError
from ..progress import log
from ..reading import MAX_TEXT, MB, check_expansion, office_file, read_bytes, too_large

MAX_PAGE = 50 * MB

_NO_PAGE_CONTENT = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
_UNSEEN = {
    # A text box's second copy, tracked removals, tab stops, and phonetic guides above a word.
    *("Fallback", "moveFrom", "del", "pPr", "rt"),
    # Formatting that is not a run's present one.
    *("rPrChange", "sdtPr", "sdtEndPr", "ctrlPr"),
}
_MAX_STYLE_BASES = 20
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWY\xa3\xae\xb0\xb1\xb3\xb4\xbb",
    "αβχδεφγηικλµνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ≤→°±≥×≈",
)


def pdf_text(path: Path) -> str:
    pages, scanned, size = [], [], 0
    data = read_bytes(path)
    _check_streams(path, data)
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            for number, page in enumerate(pdf, 1):
                text = page.get_textpage().get_text_range(errors="replace")
                if text.strip():
                    pages.append(text)
                elif any(page.get_objects()):
                    scanned.append(number)
                page.close()
                if (size := size + len(text)) > MAX_TEXT:
                    raise too_large(f"The text of {path}", MAX_TEXT)
    except pypdfium2.PdfiumError as error:
        raise InputError(
            f"{path} cannot be read as PDF: {error} Open it and save it again, without a password."
        ) from error
    if not pages:
        raise InputError(f"{path} holds no text; it looks scanned. Run OCR on it first, such as ocrmypdf.")
    if scanned:
        log.warning("%s has no text on page %s. If scanned, run OCR.", path, ", ".join(map(str, scanned)))
    # PDFium joins a word that is hyphenated at a line's end, and leaves this mark in it.
    return "\n\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "-\n")


def _check_streams(path: Path, data: bytes) -> None:
    """PDFium has no limits, and needs twenty times a page's content in memory. Pictures stay packed."""
    unpacked = 0
    for part in data.split(b"endstream"):
        head, *stream = re.split(rb"stream\r?\n", part, maxsplit=1)
        if stream and not _NO_PAGE_CONTENT.search(head.rpartition(b"obj")[2]):
            with suppress(zlib.error):
                unpacked += (size := len(zlib.decompressobj().decompress(stream[0], MAX_PAGE + 1)))
                if size > MAX_PAGE:
                    raise too_large(f"A page of {path}", MAX_PAGE)
                check_expansion(path, len(data), unpacked)


def docx_text(path: Path) -> str:
    """The paragraphs, those in tables, text boxes and footnotes too, less removed and hidden text."""
    parts: list[str] = []
    hidden = [False]  # for each open paragraph and run
    unseen = size = 0
    in_text = False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal unseen, in_text
        tag = name.rpartition(":")[2]
        unseen += tag in _UNSEEN
        shown = not (unseen or hidden[-1])
        in_text = tag == "t" and shown
        if tag in ("p", "r"):
            hidden.append(tag == "r" and hidden[-1])
        elif (tag, unseen) in (("pStyle", 1), ("rStyle", 0)):  # a style toggles, and direct formatting sets
            hidden[-1] ^= _plain(attributes).get("val") in hiding
        elif tag == "vanish" and not unseen:
            hidden[-1] = _is_on(attributes)
        elif shown and (tag in _CHARACTERS or tag == "txbxContent"):
            parts.append(_CHARACTERS.get(tag, "\n"))
        elif shown and tag == "sym":
            parts.append(_symbol(_plain(attributes)))

    def end(name: str) -> None:
        nonlocal unseen, in_text
        tag = name.rpartition(":")[2]
        unseen -= tag in _UNSEEN
        in_text = False
        if tag in ("p", "r"):
            hidden.pop()
        if tag == "p" and not unseen:
            parts.append("\n\n")

    def characters(text: str) -> None:
        nonlocal size
        if in_text:
            parts.append(text)
            if (size := size + len(text)) > MAX_TEXT:
                raise too_large(f"The text of {path}", MAX_TEXT)

    with office_file(path, "DOCX") as archive:
        names = archive.namelist()
        hiding = _hiding_styles(archive) if "word/styles.xml" in names else set()
        body = "word/document2.xml" if "word/document2.xml" in names else "word/document.xml"
        for name in (body, *(note for note in ("word/footnotes.xml", "word/endnotes.xml") if note in names)):
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartElementHandler, parser.EndElementHandler = start, end
            parser.CharacterDataHandler = characters
            with archive.open(name) as part:
                parser.ParseFile(part)
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()


def _hiding_styles(archive: ZipFile) -> set[str]:
    """The ids of the styles that hide text, by themselves or through the styles that they are based on."""
    styles = ElementTree.fromstring(archive.read("word/styles.xml")).iterfind("{*}style")
    by_id = {_plain(style.attrib).get("styleId", ""): style for style in styles}

    def hides(name: str, bases: int) -> bool:
        if name not in by_id or bases > _MAX_STYLE_BASES:
            return False
        if (vanish := by_id[name].find("{*}rPr/{*}vanish")) is not None:
            return _is_on(vanish.attrib)
        base = by_id[name].find("{*}basedOn")
        return base is not None and hides(_plain(base.attrib).get("val", ""), bases + 1)

    return {name for name in by_id if hides(name, 0)}


def _plain(attributes: Mapping[str, str]) -> dict[str, str]:
    """The attributes without their prefixes or namespaces."""
    return {re.split("[:}]", key)[-1]: value for key, value in attributes.items()}


def _is_on(attributes: Mapping[str, str]) -> bool:
    return _plain(attributes).get("val") not in ("0", "false", "off")


def _symbol(attributes: dict[str, str]) -> str:
    """A character given by its place in a font. Without it, 5 µm would read 5 m. A pictogram is a space."""
    place = int(attributes.get("char", "0"), 16) & 0xFF
    return chr(_SYMBOL_FONT.get(place, 32)) if attributes.get("font") == "Symbol" else " "
