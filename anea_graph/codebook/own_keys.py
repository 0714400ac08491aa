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
        """Follow renamed and merged categories. Of two equal keys, the newcomer's gets its old label."""
        categories = dict(self.categories)
        for old, new in relabelled.items():
            coming, there = categories.pop(old, {}), categories.get(new, {})
            categories[new] = there | {
                key if there.get(key, value) == value else f"{key} ({old})": value
                for key, value in coming.items()
            }
        labels = {category.label for category in codebook.categories}
        return replace(
            self, categories={label: keys for label, keys in categories.items() if label in labels}
        )

    def added_to(self, codebook: Codebook) -> Keys:
        raw: Keys = msgspec.to_builtins(codebook)
        for category in raw["categories"]:
            category |= self.categories.get(category["label"], {})
        for term in _terms(raw):
            term |= self.terms.get(term["term"], {})
        return raw | self.codebook


def _unknown(raw: Keys, model: type[msgspec.Struct]) -> Keys:
    return {key: value for key, value in raw.items() if key not in model.__struct_fields__}


def _terms(raw: Keys) -> Iterator[Keys]:
    for category in raw["categories"]:
        yield from category["terms"]
    yield from raw.get("rejected", [])
    yield from raw.get("left_out", [])
