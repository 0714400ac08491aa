"""Keys that a user has added to a codebook file. The model lacks them, and saving must not drop them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from .model import Category, Codebook, Term

type Keys = dict[str, Any]


@dataclass(frozen=True)
class OwnKeys:
    codebook: Keys = field(default_factory=dict)
    categories: dict[str, Keys] = field(default_factory=dict)
    terms: dict[str, Keys] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.codebook or self.categories or self.terms)

    @classmethod
    def read(cls, raw: Keys) -> OwnKeys:
        """Collect them from a valid codebook's JSON."""
        categories = {c["label"]: keys for c in raw["categories"] if (keys := _unknown(c, Category))}
        terms: dict[str, Keys] = {}
        for term in _terms(raw):
            if keys := _unknown(term, Term):
                terms[term["term"]] = terms.get(term["term"], {}) | keys
        return cls(_unknown(raw, Codebook), categories, terms)

    def following(self, relabelled: Mapping[str, str], codebook: Codebook) -> OwnKeys:
        """Follow renamed and merged categories."""
        categories = _handed_on(self.categories, relabelled)
        labels = {category.label for category in codebook.categories}
        return replace(
            self, categories={label: keys for label, keys in categories.items() if label in labels}
        )

    def inherited(self, heirs: Mapping[str, str]) -> OwnKeys:
        """Give the keys of each term that goes to the entry that stays in its place."""
        return replace(self, terms=_handed_on(self.terms, heirs))

    def added_to(self, codebook: Codebook) -> Keys:
        raw: Keys = msgspec.to_builtins(codebook)
        for category in raw["categories"]:
            category |= self.categories.get(category["label"], {})
        for term in _terms(raw):
            term |= self.terms.get(term["term"], {})
        return raw | self.codebook


def _handed_on(by_name: dict[str, Keys], heirs: Mapping[str, str]) -> dict[str, Keys]:
    """Of two equal keys, the newcomer's gets its old owner's name."""
    by_name = dict(by_name)
    for old, new in heirs.items():
        coming, there = by_name.pop(old, {}), by_name.get(new, {})
        by_name[new] = there | {
            key if there.get(key, value) == value else f"{key} ({old})": value
            for key, value in coming.items()
        }
    return by_name


def _unknown(raw: Keys, model: type[msgspec.Struct]) -> Keys:
    return {key: value for key, value in raw.items() if key not in model.__struct_fields__}


def _terms(raw: Keys) -> Iterator[Keys]:
    for category in raw["categories"]:
        yield from category["terms"]
    yield from raw.get("rejected", [])
    yield from raw.get("left_out", [])
