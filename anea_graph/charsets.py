"""Bytes to UTF-8, from any of the encodings that German text is saved in."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain

lazy import chardet

from .errors import InputError

# Guessing among all encodings goes wrong on short files.
_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_RARE = ("mac-roman", "cp850")  # the last has the German letters where cp437 has them
# Any byte is valid in a code page, so a rare one is a candidate only if it gives an umlaut or a unit.
# "öber" is the "Über" of DOS, read as Mac Roman.
_GERMAN = re.compile(r"[a-z][äöüß]|[A-Z][äöüÄÖÜ]|(?!öb)[äöüÄÖÜ][a-z]|\d ?[°€µ]|§ ?\d")
# A reading with none of these is a sign of another code page, such as the dash of Mac Roman as Ð.
_COMMON = re.compile("[äöüÄÖÜßé§€°µ²³¼½¾±×·•…–—„“”‘’»´®™©Ø‰\xa0\xad]|[A-Za-z][à-ý][a-z]")
_ASCII = bytes(range(1, 128))
_GARBLED = re.compile("Ã[¤¶¼Ÿ„–œ]|√[§∂ºüÑñú]|├[ñÂ╝ƒäû£]")  # the umlauts of UTF-8, read in a code page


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
            if not encoding.startswith("utf") and (garbled := _GARBLED.search(text)):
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
    with suppress(UnicodeDecodeError):
        if not codecs.utf_8_decode(sample)[0].isascii():
            return "utf-8"  # as chardet would say, once it had spent a millisecond on the language
    rare = tuple(page for page in _RARE if _GERMAN.search(sample.decode(page)))
    encoding = codecs.lookup(
        chardet.detect(sample, include_encodings=_USUAL + rare)["encoding"] or "utf-8"
    ).name
    if not encoding.startswith("utf") and not _COMMON.search(text := sample.decode(encoding, "replace")):
        raise InputError(
            f"{name} is not UTF-8, and has too few special characters to tell its encoding, "
            f"near {text[:80]!r}. Save it as UTF-8."
        )
    return encoding
