"""Tables that take seconds to work out, kept in the cache folder."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from .atomic import replacing
from .downloads import cache_folder
from .errors import SetupError
from .progress import log, progress

T = TypeVar("T")

KEPT = 8  # tables of one kind


def cached(kind: str, key: str, shape: type[T], build: Callable[[], T], code: list[str]) -> T:
    """Return what `build` gives for this key. `code` names the source files that decide what that is."""
    digest = hashlib.sha256(key.encode() + b"".join(Path(file).read_bytes() for file in code))
    path = cache_folder() / kind / f"{digest.hexdigest()[:16]}.msgpack"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=shape)
    log.info("Preparing the cache of %s. Later runs will start sooner.", kind)
    with progress(f"Preparing {kind}"):
        table = build()
    with suppress(SetupError, OSError):  # a cache that cannot be written only costs time
        with replacing(path) as draft:
            draft.write_bytes(msgspec.msgpack.encode(table))
        for old in sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime)[:-KEPT]:
            old.unlink()
    return table
