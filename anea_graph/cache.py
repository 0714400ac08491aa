"""Tables that take seconds to work out, kept in the cache folder."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from .atomic import StrPath, replacing
from .downloads import cache_folder
from .errors import SetupError
from .progress import log, progress

KEPT = 8  # tables of one kind


class Shelf:
    """The place of one table. `code` names the source files that decide what the key's table is."""

    def __init__(self, kind: str, key: str, code: Iterable[StrPath]) -> None:
        digest = hashlib.sha256(key.encode() + b"".join(Path(file).read_bytes() for file in code))
        self.kind = kind
        self._path = cache_folder() / kind / f"{digest.hexdigest()[:16]}.msgpack"

    def recall[T](self, shape: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.msgpack.decode(self._path.read_bytes(), type=shape)
        return None

    def keep(self, table: object) -> None:
        with suppress(SetupError, OSError):  # a cache that cannot be written only costs time
            with replacing(self._path) as draft:
                draft.write_bytes(msgspec.msgpack.encode(table))
            for old in sorted(self._path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime)[:-KEPT]:
                old.unlink()

    def fetch[T](self, shape: type[T], build: Callable[[], T]) -> T:
        """Recall the table, or build and keep it."""
        if (table := self.recall(shape)) is None:
            log.info("Preparing the cache of %s. Later runs will start sooner.", self.kind)
            with progress(f"Preparing {self.kind}"):
                table = build()
            self.keep(table)
        return table
