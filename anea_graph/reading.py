"""Opening a user's file: compressed or not, in any of the encodings that German text is saved in."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from .atomic import StrPath
from .errors import InputError

MB = 1_000_000
MAX_TEXT = 200 * MB  # whatever is held whole: a document, a line, a cell, a JSON file
MAX_EXPANSION = 200  # real text shrinks to a twentieth at best
FREE_EXPANSION = 500 * MB  # the ratio counts only past this size
BLOCK = 2**18

Advance = Callable[[int], None] | None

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
_COMPRESSIONS: dict[tuple[bytes, ...], Callable[[BinaryIO], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    (b"\xfd7zXZ\0",): lzma.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
}


def name_of(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def suffix_of(path: StrPath) -> str:
    """The ending that tells a file's kind: `.csv` for `Export.CSV.gz`."""
    file = Path(Path(path).name.lower())
    return Path(file.stem).suffix if file.suffix in {".gz", ".xz", ".bz2"} else file.suffix


@contextmanager
def open_bytes(path: StrPath, advance: Advance = None) -> Iterator[BinaryIO]:
    """Open and unpack a file, or "-" for standard input. `advance` hears of the bytes read from disk."""
    with closing(_unpacked(path, advance)) as blocks:
        yield io.BufferedReader(_Stream(blocks), BLOCK)


@contextmanager
def open_text(path: StrPath, blocks: Iterator[bytes] | None = None) -> Iterator[TextIO]:
    """Open a file as text, with its line ends untouched. A pipe already opened comes as `blocks`."""
    with closing(utf8_blocks(path)) as own, _decoding(path):
        yield io.TextIOWrapper(io.BufferedReader(_Stream(blocks or own), BLOCK), "utf-8", newline="")


def read_text(path: StrPath) -> str:
    return joined_text(utf8_blocks(path), path)


def read_bytes(path: StrPath) -> bytes:
    with open_bytes(path) as file:
        return b"".join(_bounded(iter(lambda: file.read(BLOCK), b""), path, FREE_EXPANSION))


def joined_text(blocks: Iterator[bytes], path: StrPath) -> str:
    with _decoding(path):
        return b"".join(_bounded(blocks, path, MAX_TEXT)).decode()


def utf8_blocks(path: StrPath, advance: Advance = None) -> Generator[bytes, None, None]:
    """Yield a file as UTF-8, in blocks of whole lines. What is UTF-8 already is passed on unchecked."""
    line: list[bytes] = []
    for block in _transcoded(path, advance):
        cut = block.rfind(b"\n") + 1 or block.rfind(b"\r", 0, -1) + 1
        if cut:
            yield b"".join([*line, memoryview(block)[:cut]])
            line.clear()
        line.append(block[cut:])
        if sum(map(len, line)) > MAX_TEXT:
            raise too_large(f"A line of {name_of(path)}", MAX_TEXT)
    if rest := b"".join(line):
        yield rest


@contextmanager
def office_file(path: StrPath, kind: str) -> Iterator[zipfile.ZipFile]:
    """Open the archive that a DOCX or XLSX file is, and name the file if its content cannot be parsed."""
    data = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the stated size, so a false one gains nothing.
            _check_expansion(path, len(data), sum(part.file_size for part in archive.infolist()), 50 * MB)
            yield archive
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged archive surfaces as nearly any error
        raise InputError(
            f"{name_of(path)} cannot be read as {kind} ({error}). "
            f"It may be damaged or have a password. Open it and save it again as {kind}."
        ) from error


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MB} MB. Split it into smaller parts.")


def _transcoded(path: StrPath, advance: Advance) -> Iterator[bytes]:
    with open_bytes(path, advance) as file, _decoding(path):
        # ASCII reads the same in every encoding and tells nothing about what follows.
        while (block := file.read(BLOCK)).isascii() and b"\0" not in block:
            if not block:
                return
            yield block
        block += file.read(BLOCK // 16)
        plain = len(block) - len(block.lstrip(_ASCII))
        encoding = _encoding(block[max(0, plain - 40) // 4 * 4 :], path)
        blocks = _starting(block.removeprefix(codecs.BOM_UTF8), file)
        if encoding.startswith("utf-8"):
            yield from blocks
            return
        for text in codecs.iterdecode(blocks, encoding):
            if encoding in _CODE_PAGES and (garbled := _GARBLED.search(text)):
                raise _mixed(path, text[max(0, garbled.start() - 30) : garbled.end() + 30])
            yield text.encode()


def _encoding(sample: bytes, path: StrPath) -> str:
    import chardet

    guess = chardet.detect(sample, max_bytes=len(sample), include_encodings=_UNICODE + _CODE_PAGES)
    encoding = codecs.lookup(guess["encoding"] or "utf-8").name
    if encoding in _CODE_PAGES and not _EXPECTED.search(text := sample.decode(encoding)):
        raise InputError(
            f"{name_of(path)} is not UTF-8, and has too few special characters to tell its encoding, "
            f"near {text[:80]!r}. Save it as UTF-8."
        )
    return encoding


def _starting(block: bytes, file: BinaryIO) -> Iterator[bytes]:
    while block:
        yield block
        block = _block(file)


def _block(file: Any) -> bytes:
    """Like `file.read(BLOCK)`, which can miss a Ctrl-C that comes between two of its reads from a pipe."""
    block = b""
    while len(block) < BLOCK and (more := file.read1(BLOCK - len(block))):
        block += more
    return block


def _unpacked(path: StrPath, advance: Advance) -> Generator[bytes, None, None]:
    packed = unpacked = 0

    def counted(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal packed
        for block in blocks:
            packed += len(block)
            if advance:
                advance(len(block))
            yield block

    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            head = _block(file)
            blocks = counted(_starting(head, file))
            for signatures, unpack in _COMPRESSIONS.items():
                if head.startswith(signatures):
                    inner = stack.enter_context(unpack(io.BufferedReader(_Stream(blocks))))
                    blocks = _starting(_block(inner), inner)
            for block in blocks:
                unpacked += len(block)
                _check_expansion(path, packed, unpacked, FREE_EXPANSION)
                yield block
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist. Check the path.") from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None)
        step = "Check the path and its permissions" if cause else "It is damaged or cut short; fetch it again"
        raise InputError(f"Cannot read {name_of(path)}: {cause or error}. {step}.") from error


def _check_expansion(path: StrPath, packed: int, unpacked: int, free: int) -> None:
    if unpacked > max(free, MAX_EXPANSION * packed):
        raise InputError(
            f"{name_of(path)} unpacks to more than {MAX_EXPANSION} times its size, which real text does not. "
            "If you trust it, unpack it yourself or save it as plain text."
        )


def _bounded(blocks: Iterator[bytes], path: StrPath, limit: int) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        size += len(block)
        if size > limit:
            raise too_large(name_of(path), limit)
        yield block


@contextmanager
def _decoding(path: StrPath) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 30) : error.end + 30]
        raise _mixed(path, near.decode(errors="replace")) from error


def _mixed(path: StrPath, near: str) -> InputError:
    return InputError(f"{name_of(path)} is not text, or mixes encodings, near {near!r}. Save it as UTF-8.")


class _Stream(io.RawIOBase):
    """Blocks of bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
