"""Which entries of the dictionary a result rests on, and which of them a new dictionary changes.

The tables themselves are watched, so this holds whatever the grammar and the compound splitter ask of them.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any
from zlib import crc32

from msgspec.structs import asdict

from ..german.dictionary import Dictionary

# Each is the hash of a table's name and a key. Where two collide, a page is linked without need.
type Lookups = tuple[int, ...]


class Watch:
    def __init__(self, dictionary: Dictionary) -> None:
        self._lookups: list[int] = []
        tables: dict[str, Any] = {
            name: _Watched(name, table, self._lookups.append) for name, table in asdict(dictionary).items()
        }
        self.dictionary = Dictionary(**tables)

    def take(self) -> Lookups:
        """What was looked up since the last call."""
        lookups = tuple(set(self._lookups))
        self._lookups.clear()
        return lookups

    def cache[Key: Hashable, Value](self, function: Callable[[Key], Value]) -> Callable[[Key], Value]:
        """As functools.cache, but a remembered result repeats its lookups."""
        results: dict[Key, tuple[Value, Lookups]] = {}
        lookups = self._lookups

        def cached(key: Key) -> Value:
            if known := results.get(key):
                lookups.extend(known[1])
                return known[0]
            start = len(lookups)
            results[key] = known = function(key), tuple(set(lookups[start:]))
            return known[0]

        return cached


def outdated_lookups(old: Dictionary, new: Dictionary) -> set[int]:
    """The lookups that the two answer differently."""
    outdated: set[int] = set()
    for name, after in asdict(new).items():
        if (before := getattr(old, name)) is after:
            continue
        if isinstance(after, dict):
            values = [key for key, value in after.items() if before.get(key) != value]
            keys = [key for key in values if key not in before]
            if len(before) + len(keys) > len(after):
                keys += before.keys() - after.keys()
        else:
            values, keys = [], before ^ after
        presence, value = _seeds(name)
        outdated.update(crc32(key.encode(), presence) for key in keys)
        outdated.update(crc32(key.encode(), value) for key in (*keys, *values))
    return outdated


def _seeds(name: str) -> tuple[int, int]:
    """Asking whether a key is there and asking for its value are different lookups."""
    return crc32(f"in {name}".encode()), crc32(name.encode())


class _Watched:
    """Stands in for a dict or a set. It cannot be iterated, which would depend on every key."""

    def __init__(self, name: str, table: Any, note: Callable[[int], None]) -> None:
        self._table, self._note = table, note
        self._presence, self._value = _seeds(name)

    __iter__ = None

    def __contains__(self, key: str) -> bool:
        self._note(crc32(key.encode(), self._presence))
        return key in self._table

    def __getitem__(self, key: str) -> Any:
        self._note(crc32(key.encode(), self._value))
        return self._table[key]

    def get(self, key: str, default: Any = None) -> Any:
        self._note(crc32(key.encode(), self._value))
        return self._table.get(key, default)

    def isdisjoint(self, keys: Iterable[str]) -> bool:
        return not any(map(self.__contains__, keys))

    def issuperset(self, keys: Iterable[str]) -> bool:
        return all(map(self.__contains__, keys))
