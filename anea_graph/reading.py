"""Opening a user's file: compressed or not, in any encoding, and within the limits on size."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from .atomic import StrPath
from .charsets import as_utf8, decoding
from .errors import InputError

MB = 1_000_000
MAX_TEXT = 200 * MB  # whatever is held whole: a document, a line, a cell, a JSON file
MAX_EXPANSION = 200  # real text shrinks to a twentieth at best
FREE_EXPANSION = 500 * MB  # the ratio counts only past this size
MAX_LINES_PER_BYTE = 10  # of a packed file; each line takes time, however short
FREE_LINES = 2_000_000
BLOCK = 2**18

type Advance = Callable[[int], None] | None

_SYSTEM_FILES = re.compile(r"\.|~\$|(?:Thumbs\.db|desktop\.ini|__MACOSX)$", re.IGNORECASE)
_COMPRESSIONS: dict[tuple[bytes, ...], Callable[[BinaryIO], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    (b"\xfd7zXZ\0",): lzma.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
}


def name_of(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def suffix_of(path: StrPath) -> str:
    """The ending that tells a file's kind: `.csv` for `Export.CSV.gz`."""
    stem, suffix = os.path.splitext(os.fspath(path).lower())  # noqa: PTH122 - pathlib is ten times slower
    return suffix_of(stem) if suffix in {".gz", ".xz", ".bz2"} else suffix


def files_in(folder: Path) -> list[Path]:
    """The files in and below a folder, sorted, without hidden ones and those that programs leave behind."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot open the folder {error.filename}: {error.strerror}. Check its permissions.")

    files, visited = [], set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:  # a link that leads back
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not _SYSTEM_FILES.match(name))
        place = Path(parent)
        files += [place / name for name in names if not _SYSTEM_FILES.match(name)]
    return sorted(files, key=lambda file: file.parts)


@contextmanager
def open_bytes(path: StrPath, advance: Advance = None) -> Iterator[BinaryIO]:
    """Open and unpack a file, or "-" for standard input. `advance` hears of the bytes read from disk."""
    with closing(_unpacked(path, advance)) as blocks:
        yield io.BufferedReader(_Stream(blocks), BLOCK)


@contextmanager
def open_text(path: StrPath, blocks: Iterator[bytes] | None = None) -> Iterator[TextIO]:
    """Open a file as text, with its line ends untouched. A pipe already opened comes as `blocks`."""
    with closing(utf8_blocks(path)) as own, decoding(name_of(path)):
        yield io.TextIOWrapper(io.BufferedReader(_Stream(blocks or own), BLOCK), "utf-8", newline="")


def read_text(path: StrPath) -> str:
    return joined_text(utf8_blocks(path), path)


def read_bytes(path: StrPath) -> bytes:
    with open_bytes(path) as file:
        return b"".join(_bounded(iter(lambda: file.read(BLOCK), b""), path, FREE_EXPANSION))


def joined_text(blocks: Iterator[bytes], path: StrPath) -> str:
    with decoding(name_of(path)):
        return b"".join(_bounded(blocks, path, MAX_TEXT)).decode()


def utf8_blocks(path: StrPath, advance: Advance = None) -> Generator[bytes]:
    """Yield a file as UTF-8, in blocks of whole lines. What is UTF-8 already is passed on unchecked."""
    line: list[bytes] = []
    with closing(_unpacked(path, advance)) as blocks:
        for block in as_utf8(blocks, name_of(path)):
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
            check_expansion(path, len(data), sum(part.file_size for part in archive.infolist()))
            yield archive
    except InputError, MemoryError:
        raise
    except Exception as error:  # a damaged archive surfaces as nearly any error
        raise InputError(
            f"{name_of(path)} cannot be read as {kind} ({error}). "
            f"It may be damaged or have a password. Open it and save it again as {kind}."
        ) from error


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MB} MB. Split it into smaller parts.")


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


def _unpacked(path: StrPath, advance: Advance) -> Generator[bytes]:
    packed = unpacked = lines = 0

    def counted(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal packed
        for block in blocks:
            packed += len(block)
            if advance:
                advance(len(block))
            yield block

    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))  # noqa: PTH123
            head = _block(file)
            blocks = counted(_starting(head, file))
            for signatures, unpack in _COMPRESSIONS.items():
                if head.startswith(signatures):
                    inner = stack.enter_context(unpack(io.BufferedReader(_Stream(blocks))))
                    blocks = _starting(_block(inner), inner)
            for block in blocks:
                unpacked += len(block)
                check_expansion(path, packed, unpacked, FREE_EXPANSION)
                if unpacked > MAX_LINES_PER_BYTE * packed:  # most files never get here, and are not counted
                    lines += block.count(b"\n") or block.count(b"\r")
                    if lines > max(FREE_LINES, MAX_LINES_PER_BYTE * packed):
                        raise InputError(
                            f"{name_of(path)} unpacks to more than {MAX_LINES_PER_BYTE} lines for each of "
                            "its bytes, which real text does not. If you trust it, unpack it yourself."
                        )
                yield block
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist. Check the path.") from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None)
        step = "Check the path and its permissions" if cause else "It is damaged or cut short; fetch it again"
        raise InputError(f"Cannot read {name_of(path)}: {cause or error}. {step}.") from error


def check_expansion(path: StrPath, packed: int, unpacked: int, free: int = 50 * MB) -> None:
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
