"""What an update learnt of the lexicon, kept in the cache folder so that the next need not learn it again."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from ..atomic import replacing
from ..downloads import cache_folder
from ..errors import SetupError
from .linking import Lists
from .pages import Listed
from .records import SHARDS, digest
from .rows import Totals

KEPT = 4  # revisions


class ShardNotes(Struct):
    digest: bytes = b""  # of its records
    size: int = 0
    sources: dict[str, int] = {}
    listed: Listed = field(default_factory=Listed)
    lists: Lists = field(default_factory=Lists)
    lookups: bytes = b""  # of each page, encoded
    totals: Totals = field(default_factory=Totals)


class Notes(Struct):
    shards: dict[str, ShardNotes] = field(default_factory=lambda: {name: ShardNotes() for name in SHARDS})
    only_listed: set[str] = set()


def recall_notes(revision: str) -> Notes | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(_path(revision).read_bytes(), type=Notes)
    return None


def keep_notes(revision: str, notes: Notes) -> None:
    path = _path(revision)
    with suppress(SetupError, OSError):
        with replacing(path) as draft:
            draft.write_bytes(msgspec.msgpack.encode(notes))
        for old in sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime)[:-KEPT]:
            old.unlink()


def _path(revision: str) -> Path:
    """Notes hold only for the code that made them."""
    package = Path(__file__).parent.parent
    code = [
        file.read_bytes() for part in ("german", "lexicon") for file in sorted(package.glob(f"{part}/*.py"))
    ]
    return cache_folder() / "links" / f"{digest([revision, code]).hex()}.msgpack"
