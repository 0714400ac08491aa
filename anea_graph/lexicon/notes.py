"""What an update learnt of the lexicon, kept in the cache folder so that the next need not learn it again."""

from pathlib import Path

from msgspec import Struct, field

from ..cache import Shelf
from .linking import Lists
from .pages import Listed
from .records import SHARDS
from .rows import Totals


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


def notes_shelf(revision: str) -> Shelf:
    """Notes hold only for the code that made them."""
    package = Path(__file__).parent.parent
    code = [file for part in ("german", "lexicon") for file in sorted(package.glob(f"{part}/*.py"))]
    return Shelf("links", revision, code)
