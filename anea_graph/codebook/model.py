"""What a codebook holds. Only labels and terms are required; the rest explains them."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

FORMAT_VERSION = 1
CATEGORY_DELETED = "a user deleted its category"  # how the reason of such a left-out term begins
BY_PATH = "the lexicon leads from its head to"


class Term(Struct, omit_defaults=True):
    term: str
    forms: list[str] = []  # the other spellings seen in the texts
    count: int = 0  # mentions in the texts
    confidence: float | None = None  # from 0 to 1; none for a term that a user placed
    head: str | None = None  # the lexicon page that stands for the term
    sense: str | None = None  # the gloss of the head's chosen sense
    path: list[str] = []  # hypernyms from the head up to the label
    runner_up: str | None = None  # the label of the next best category
    reason: str | None = None  # why the term is here, where no path says so
    examples: list[str] = []
    note: str | None = None  # the user's own

    @property
    def spellings(self) -> list[str]:
        return [self.term, *self.forms]

    @property
    def is_headless(self) -> bool:
        """Whether `derive` found that no page stands for it, though it may look like a plural: Schleifen."""
        return not self.head and bool(self.confidence or self.examples)

    def by_hand(self, reason: str | None = None) -> Term:
        """As a user moved it: without the explanation of where it was."""
        return replace(self, confidence=None, path=[], runner_up=None, reason=reason)


class Category(Struct, omit_defaults=True, kw_only=True):
    label: str
    other_labels: list[str] = []  # further candidates, best first
    scores: dict[str, float] = {}
    note: str | None = None
    terms: list[Term]


class Codebook(Struct, omit_defaults=True, kw_only=True):
    format_version: int | None = None  # written on saving
    checksum: str | None = None  # of the content as derived, which tells whether it was edited since
    domain: str | None = None
    settings: dict[str, Any] = {}
    lexicon: str | None = None
    vectors: str | None = None
    areas: list[str] = []
    categories: list[Category]
    rejected: list[Term] = []  # the user's word that these are no entities
    left_out: list[Term] = []  # the most frequent terms in no category
    unplaced: dict[str, list[str]] = {}  # the other terms in no category, by reason

    def placed(self) -> Iterator[tuple[Category, Term]]:
        return ((category, term) for category in self.categories for term in category.terms)


def label_key(label: str) -> str:
    """The same for labels that differ only in letter case, spacing or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).lower().split()).removesuffix(".")
