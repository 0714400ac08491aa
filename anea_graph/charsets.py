"""Bytes to UTF-8, from any of the encodings that German text is saved in."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from .errors import InputError

# Guessing among all encodings goes wrong on short files.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "mac-roman", "cp850")  # the last has the German letters where cp437 has them
# Any byte is valid in a code page, so a wrong guess shows only in that none of these comes out.
_EXPECTED = re.compile(
    "[a-z][äöüßé]|[A-Z][äöüÄÖÜ]|(?!öb)[äöüÄÖÜ][a-z]"  # "öber" is the "Über" of DOS, read as Mac Roman
    "|[–—’²³×\xa0]|(?<![A-Za-z])[§€°µ½±•…„“»]"
)
_ASCII = bytes(range(1, 128))
_GARBLED = re.compile("Ã[¤¶¼Ÿ„–œ]|√[§∂ºüÑñú]|├[ñÂ╝ƒäû£]")  # the umlauts of UTF-8, read in those


def as_utf8(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """What is UTF-8 already is passed on unchecked."""
    for block in blocks:
        if not block.isascii() or b"\0" in block:
            break
        yield block  # ASCII reads the same in every encoding and tells nothing about what follows
    else:
        return
    block += next(blocks, b"")
    start = max(0, len(block) - len(block.lstrip(_ASCII)) - 40) // 4 * 4
    encoding = _encoding(block[start:], name)
    blocks = chain([block.removeprefix(codecs.BOM_UTF8)], blocks)
    if encoding.startswith("utf-8"):
        yield from blocks
        return
    with decoding(name):
        for text in codecs.iterdecode(blocks, encoding):
            if encoding in _CODE_PAGES and (garbled := _GARBLED.search(text)):
                raise _mixed(name, text[max(0, garbled.start() - 30) : garbled.end() + 30])
            yield text.encode()


@contextmanager
def decoding(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 30) : error.end + 30]
        raise _mixed(name, near.decode(errors="replace")) from error


def _mixed(name: str, near: str) -> InputError:
    return InputError(f"{name} is not text, or mixes encodings, near {near!r}. Save it as UTF-8.")


def _encoding(sample: bytes, name: str) -> str:
    import chardet

    guess = chardet.detect(sample, include_encodings=_UNICODE + _CODE_PAGES)
    encoding = codecs.lookup(guess["encoding"] or "utf-8").name
    if encoding in _CODE_PAGES and not _EXPECTED.search(text := sample.decode(encoding, "replace")):
        raise InputError(
            f"{name} is not UTF-8, and has too few special characters to tell its encoding, "
            f"near {text[:80]!r}. Save it as UTF-8."
        )
    return encoding
