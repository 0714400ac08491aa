"""Entries from wiktextract's JSON Lines, the form in which kaikki.org publishes Wiktionary."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from ..errors import InputError
from ..reading import utf8_blocks
from .entry import MAX_SENSES, Entry, PartOfSpeech, Sense, labelled_sense, without_article
from .numbering import senses_meant
from .wiktextract_tags import german_label, is_known

_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {"noun": "noun", "name": "name", "abbrev": "abbreviation"}
_NUMBERS = frozenset({"singular", "plural"})
# Listed among the forms, but words of their own.
_OTHER_WORDS = frozenset({"abbreviation", "affective", "augmentative", "diminutive", "symbol", "variant"})
_INFLECTED_FORM = re.compile(r"(?:Nominativ|Genitiv|Dativ|Akkusativ) (?:Singular|Plural) de[rs] ")


class _Related(Struct, gc=False):
    word: str = ""
    sense_index: str | int | None = None


class _Form(Struct, gc=False):
    form: str = ""
    tags: tuple[str, ...] = ()


class _Sense(Struct, gc=False):
    glosses: tuple[str, ...] = ()
    sense_index: str | int | None = None
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    raw_tags: tuple[str, ...] = ()
    form_of: tuple[_Related, ...] = ()


class _Word(Struct, gc=False):
    word: str = ""  # redirects have none
    lang_code: str = "de"
    pos: str = ""
    other_pos: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    senses: tuple[_Sense, ...] = ()
    forms: tuple[_Form, ...] = ()
    hypernyms: tuple[_Related, ...] = ()
    hyponyms: tuple[_Related, ...] = ()
    synonyms: tuple[_Related, ...] = ()


class _Heading(Struct, gc=False):
    lang_code: str = "de"
    pos: str = ""


def read_wiktextract(path: Path, advance: Callable[[int], None] | None = None) -> Iterator[Entry]:
    """Yield the German nouns, names and abbreviations. Pages of inflected forms are left out."""
    heading, whole = msgspec.json.Decoder(_Heading), msgspec.json.Decoder(_Word)
    number, has_words = 0, False
    try:
        for line in (line for block in utf8_blocks(path, advance) for line in block.splitlines()):
            number += 1
            if line and not line.isspace():
                # Most lines of the whole edition are other words, whose long tables need no decoding.
                word = heading.decode(line)
                has_words = has_words or bool(word.pos)
                wanted = word.lang_code == "de" and word.pos in _PARTS_OF_SPEECH
                if wanted and (entry := _entry(whole.decode(line))):
                    yield entry
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{path}, line {number:,}: not a wiktextract entry ({error}). "
            "If the file was cut short, get it again."
        ) from error
    except InputError as error:
        raise InputError(f"After line {number:,}: {error}" if number else str(error)) from error
    if not has_words:
        raise InputError(
            f'{path} holds no wiktextract entries: no line has "word" and "pos". Texts go to derive.'
        )


def _entry(word: _Word) -> Entry | None:
    own = [sense for sense in word.senses if not _is_inflected_form(sense)][:MAX_SENSES]
    if not word.word or "form-of" in word.tags or (word.senses and not own):
        return None
    if word.hypernyms or word.hyponyms or word.synonyms:
        numbers = [str(sense.sense_index or "") for sense in own]
        lists = [_by_sense(related, numbers) for related in (word.hypernyms, word.hyponyms, word.synonyms)]
        senses = tuple(map(_sense, own, *lists, strict=True))
    else:
        senses = tuple(map(_sense, own))
    forms = dict.fromkeys(
        without_article(form.form)
        for form in word.forms
        if not _NUMBERS.isdisjoint(form.tags) and _OTHER_WORDS.isdisjoint(form.tags)
    )
    pos = "name" if "name" in word.other_pos else word.pos  # a surname is marked as a noun first
    return Entry(word.word, senses, tuple(forms), _PARTS_OF_SPEECH[pos])


def _is_inflected_form(sense: _Sense) -> bool:
    return bool(sense.form_of or "form-of" in sense.tags or any(map(_INFLECTED_FORM.match, sense.glosses)))


def _sense(sense: _Sense, *related: list[str]) -> Sense:
    labels = [*map(german_label, (*filter(is_known, sense.topics), *sense.tags)), *sense.raw_tags]
    # A sub-sense repeats the glosses above it; its own comes last.
    made = labelled_sense(sense.glosses[-1] if sense.glosses else "", labels, *related)
    if new := [topic.capitalize() for topic in sense.topics if topic and not is_known(topic)]:
        made.areas = tuple(dict.fromkeys((*made.areas, *new)))  # a topic is an area, though it stays English
    return made


def _by_sense(related: tuple[_Related, ...], numbers: list[str]) -> list[list[str]]:
    words: list[list[str]] = [[] for _ in numbers]
    meant = {index: senses_meant(str(index or ""), numbers) for index in {r.sense_index for r in related}}
    for relation in related:
        for position in meant[relation.sense_index] if relation.word else ():
            words[position].append(relation.word)
    return words
