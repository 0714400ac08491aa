"""Telling German from English, whose capitals mark no nouns."""

import re
from collections import Counter

from ..errors import InputError

_GERMAN = frozenset(
    {"der", "die", "das", "und", "mit", "von", "ist", "nicht", "bei", "auf", "im", "für", "zu", "den",
     "dem", "des", "ein", "eine", "als", "nach", "aus", "oder", "wird", "wurde", "sind", "zum", "zur"}
)  # fmt: skip
_ENGLISH = frozenset(
    {"the", "and", "of", "to", "is", "with", "for", "that", "are", "this", "we", "it", "be", "on", "you"}
)
_SURE_SIGNS = (" the ", " and ", " of ")
_SENTENCE = re.compile(r"(?:[^.!?\n]+|[.!?](?=\w))++")
MIN_SIGNS = 2  # one may be part of a loan: Point of Care


def check_language(words: Counter[str]) -> None:
    if not words:
        raise InputError("The input holds no words. Give German texts: a few thousand words work well.")
    german, english = (sum(words[word] for word in signs) for signs in (_GERMAN, _ENGLISH))
    if english > 2 * german and english > words.total() / 50:
        raise InputError(
            "The input looks like English, and derive needs German texts. "
            "For English papers, use `anea-graph fit`."
        )


def with_english_in_lower_case(text: str) -> str:
    """So an abstract, a cited title or an untranslated passage gives no terms."""
    return _SENTENCE.sub(_lowered, text) if any(sign in text for sign in _SURE_SIGNS) else text


def _lowered(sentence: re.Match[str]) -> str:
    lowered = sentence[0].lower()
    words = lowered.split()
    is_english = sum(map(_ENGLISH.__contains__, words)) >= MIN_SIGNS and _GERMAN.isdisjoint(words)
    return lowered if is_english else sentence[0]
