"""The one kind of entry that every lexicon reader yields."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .labels import sort_labels, split_labels

type PartOfSpeech = Literal["noun", "name", "abbreviation"]
type Source = Literal["wiktionary", "live", "starter", "thesaurus", "table"]

MAX_SENSES = 500  # of one entry; the rest is left out

_ARTICLE = re.compile(r"^\(?(?:d(?:e[rsmn]|ie|as)|k?ein(?:e[rsmn]?)?)\)? +")


class Sense(Struct, gc=False, array_like=True):
    gloss: str
    areas: tuple[str, ...] = ()  # subject areas, in German: Technik, Medizin
    usage: tuple[str, ...] = ()  # notes that are no areas: umgangssprachlich, veraltet
    hypernyms: tuple[str, ...] = ()  # as the source lists them; those in the gloss are found when storing
    hyponyms: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()


class Entry(Struct, gc=False, array_like=True):
    """One German word. A page has several where words share a spelling: Boot the boat, Boot the shoe."""

    title: str
    senses: tuple[Sense, ...]
    forms: tuple[str, ...] = ()  # inflected forms, without articles
    pos: PartOfSpeech = "noun"


class StoredSense(Struct, gc=False, array_like=True):
    """A sense as the graph holds it, with the hypernyms that all sources give it."""

    gloss: str
    pos: PartOfSpeech = "noun"
    areas: tuple[str, ...] = ()
    usage: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()  # those of its entry: Bänke for the seat, Banken for the firm
    entry: int = 0
    source: str = "wiktionary"  # or thesaurus, or table
    hypernyms: tuple[tuple[str, str], ...] = ()  # title and source; the gloss's first genus comes first


def without_article(form: str) -> str:
    """Inflection tables may write "die Pumpen" or "(der) Motor"."""
    return _ARTICLE.sub("", form) if " " in form else form


def labelled_sense(
    gloss: str,
    labels: Iterable[str] = (),
    hypernyms: Iterable[str] = (),
    hyponyms: Iterable[str] = (),
    synonyms: Iterable[str] = (),
) -> Sense:
    """Make a sense. Its labels, and any at the front of its gloss, become areas and usage notes."""
    leading, gloss = split_labels(" ".join(gloss.split()))
    if not (labels or leading or hypernyms or hyponyms or synonyms):
        return Sense(gloss)
    areas, usage = sort_labels([*labels, *leading])
    related = (tuple(dict.fromkeys(words)) for words in (hypernyms, hyponyms, synonyms))
    return Sense(gloss, areas, usage, *related)
