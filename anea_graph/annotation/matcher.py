"""Finding a codebook's terms in German text, deciding once for each distinct word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from ..codebook.model import Codebook
from ..corpus.document import Entity, check_texts
from ..german.dictionary import MAX_WORD, Dictionary
from ..german.parts import MIN_PART
from ..german.spelling import SINGULAR_ARTICLES, TRUNCATED, WORD, clean
from .compounds import Compounds
from .inflection import Inflector
from .kinds import longest_head
from .phrases import TOKEN, Anchored, Found, Phrases, phrases_around
from .vocabulary import Verdict, Vocabulary

CACHED_WORDS = 1 << 16
MAX_SHARED_HEAD = 8  # parts cut short in one list

_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x530)))) + "ẞ"  # Latin, Greek and Cyrillic
_INSIDE = r"0-9A-Za-z\xad\xc0-\u052f\-\u2010\u2011\u200c\u200d\u2060"
# WORD is too slow to run over everything. This finds ordinary words quickly, and of any other just enough to
# tell that it needs a closer look: one letter from its middle, or the characters that might continue it.
_REST = rf"(?:(?<![{_INSIDE}].)[{_INSIDE}]{{0,{MAX_WORD}}}+(?:\w|[(:*·/](?=[-iI])| Sie\b|)|)"
_CAPITALISED = re.compile(f"[{_CAPITALS}]{_REST}")
_IMPERATIVE = re.compile(r"(?<=n) Sie\b")
_SINGULAR = re.compile(rf"(?i)\b(?:{'|'.join(sorted(SINGULAR_ARTICLES))})\s+$")
_SENTENCE_START = re.compile(r"(?:^|[\n.!?:)•*–-]|Bitte)\W*$")

_NEW = Verdict(None, "not looked at yet")
_CLOSER_LOOK = Verdict(None, "depends on the context")


class Matcher:
    """An annotator for a codebook. Threads may share it."""

    language: Literal["de"] = "de"

    def __init__(self, codebook: Codebook, dictionary: Dictionary | Inflector, exact: bool = False) -> None:
        inflector = dictionary if isinstance(dictionary, Inflector) else Inflector(dictionary)
        self.codebook, self.dictionary, self.exact = codebook, inflector.dictionary, exact
        self.labels = [category.label for category in codebook.categories]
        self._inflector = inflector
        self._vocabulary = Vocabulary(codebook, inflector)
        self._phrases = Phrases(codebook, inflector)
        self._compounds = None if exact else Compounds(codebook, inflector)
        self._scan = _scanner(self._vocabulary.lower_case | self._phrases.lower_case).finditer
        self._glanced: dict[str, Verdict | None] = {}
        self._read = lru_cache(CACHED_WORDS // 4)(self._read_word)
        self._complete = lru_cache(CACHED_WORDS // 4)(self._complete_part)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matcher, (self.codebook, self.dictionary, self.exact)

    def revised(self, codebook: Codebook) -> Matcher:
        """A matcher for an edited codebook, which reuses the work on the terms that it had before."""
        return Matcher(codebook, self._inflector, self.exact)

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        check_texts(texts)
        return [self.find(text) for text in texts]

    def find(self, text: str) -> list[Entity]:
        entities: list[Entity] = []
        phrases: list[Found] = []
        glanced = self._glanced
        done = 0  # the end of the last word that had a closer look
        for found in self._scan(text):
            verdict = glanced.get(found[0], _NEW)
            if verdict is None or (verdict is _NEW and (verdict := self._glance(found[0])) is None):
                continue
            start, end = found.span()
            if verdict is not _CLOSER_LOOK and text[start - 1] == " " and start >= done:
                label, term, source = verdict
                entities.append(Entity(start, end, label, term, source))  # type: ignore[arg-type]
                continue
            while done < end and (word := _word_at(text, max(start, done), done)):
                done = word.end()
                if entity := self._look_closer(text, word.start(), done, phrases):
                    entities.append(entity)
        return _longest_first(entities, phrases) if phrases else entities

    def _glance(self, word: str) -> Verdict | None:
        """The verdict on a word, if it needs no context."""
        verdict: Verdict | None = _CLOSER_LOOK
        if 1 < len(word) <= MAX_WORD and (word.isalnum() or (WORD.fullmatch(word) and word[-1].isalnum())):
            verdict, anchored = self._read_word(word)
            if anchored or (verdict and word in self._vocabulary.verbs):
                verdict = _CLOSER_LOOK
        if len(self._glanced) >= CACHED_WORDS:  # starting afresh costs less than tracking each word's use
            self._glanced.clear()
        self._glanced[word] = verdict
        return verdict

    def _read_word(self, raw: str) -> tuple[Verdict | None, Anchored | None]:
        word = clean(raw)
        verdict = self._vocabulary.look_up(word)
        if verdict is None and self._compounds:
            verdict = self._compounds.look_up(word)
        return verdict if verdict and verdict.label else None, self._phrases.anchored_at(word)

    def _look_closer(self, text: str, start: int, end: int, phrases: list[Found]) -> Entity | None:
        """Judge a word in its context, and add the phrases that it anchors."""
        if end - start > 2 * MAX_WORD:
            return None
        if TRUNCATED.match(text, end) and text[end - 1].isalnum():
            verdict = self._complete(text[start:end], _last_of_list(text, end))
            end += 1
        else:
            verdict, anchored = self._read(text[start:end])
            if anchored:
                phrases += phrases_around(text, start, end, anchored)
        if not (verdict and verdict.label) or self._is_verb(text, start, end):
            return None
        return Entity(start, end, verdict.label, verdict.term, verdict.source)

    def _is_verb(self, text: str, start: int, end: int) -> bool:
        """In "Schrauben Sie den Deckel ab", and in "beim Schrauben" if the codebook left that verb out."""
        before = text, max(0, start - 20), start
        if text[start:end] in self._vocabulary.verbs and _SINGULAR.search(*before):
            return True
        return bool(_IMPERATIVE.match(text, end) and _SENTENCE_START.search(*before))

    def _complete_part(self, part: str, last: str) -> Verdict | None:
        """The verdict on "Ein-" in "Ein- und Ausgabe": that on the part with the last word's head."""
        part, last = clean(part), clean(last)
        heads = [last[cut:] for cut in range(2, len(last) - MIN_PART + 1)]
        words = [part + head for head in heads if self._vocabulary.look_up(part + head)]
        if "-" in last:
            words.append(part + last[last.rfind("-") :])
        elif found := longest_head(last.lower(), self.dictionary):
            words.append(part + last[found[0] :])
        return self._read(words[0])[0] if words else None


def _last_of_list(text: str, end: int) -> str:
    """The first whole word after the parts that are cut short."""
    last = ""
    for _ in range(MAX_SHARED_HEAD):
        gap = TRUNCATED.match(text, end)
        if not (word := gap and WORD.match(text, gap.end(), gap.end() + MAX_WORD)):
            break
        last, end = word[0], word.end()
    return last


def _scanner(lower_case: set[str]) -> re.Pattern[str]:
    """Most codebooks need only the words with a capital, which takes a third of the time."""
    if not (initials := {word[0] for word in lower_case if " " not in word}):
        return _CAPITALISED
    signs = "".join(sorted(initial for initial in initials if not initial.isalnum()))
    letters = "".join(sorted(initials.difference(signs)))
    branches = [
        _CAPITALISED.pattern,
        letters and rf"[{letters}](?<![^\W_].){_REST}",
        signs and f"[{re.escape(signs)}]",
    ]
    return re.compile("|".join(filter(None, branches)))


def _word_at(text: str, position: int, done: int) -> re.Match[str] | None:
    """The whole word or the sign that covers the position, or else the next."""
    for token in TOKEN.finditer(text, text.rfind(" ", done, position) + 1 or done):
        if token.end() > position:
            return token
    return None


def _longest_first(words: list[Entity], phrases: list[Found]) -> list[Entity]:
    """Phrases take their place by length, and words fill the rest. A rejected phrase takes it unmarked."""
    first = min(start for start, _, _ in phrases)
    taken = bytearray(max(end for _, end, _ in phrases) - first)
    entities = []
    for start, end, (label, term, source) in sorted(phrases, key=lambda found: found[0] - found[1]):
        if taken.find(1, start - first, end - first) < 0:
            taken[start - first : end - first] = b"\1" * (end - start)
            if label:
                entities.append(Entity(start, end, label, term, source))
    entities += [w for w in words if not (0 <= w.start - first < len(taken) and taken[w.start - first])]
    return sorted(entities, key=lambda entity: entity.start)
