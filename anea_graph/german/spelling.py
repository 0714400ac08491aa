"""What a word is in raw German text, and which of its spellings are the same word."""

import re
import unicodedata

# Letters and digits, with what belongs to them: combining marks, soft hyphens, zero-width joiners.
_PART = r"[^\W_]+(?:[\u0300-\u036f\xad\u200c\u200d\u2060]+[^\W_]*)*"
_CONJUNCTION = r"(?:und|oder|bzw|sowie|als|bis|noch|wie|u)\b"
_LINE_END = rf"[-\u2010\u2011\xad][ \t]*\r?\n[ \t]*(?!{_CONJUNCTION})"
_GENDER = r"(?:[:*_·/]|/-)[iI]n(?:nen)?\b|\(in(?:nen)?\)"

WORD = re.compile(rf"{_PART}(?:(?:[-\u2010\u2011]|{_LINE_END}|(?<=\xad)\r?\n){_PART})*(?:{_GENDER})?")

# A part cut short, whose head comes with the last word of the list: the "Ein-" of "Ein- und Ausgabe".
TRUNCATED = re.compile(rf"[-\u2010\u2011](?:,\s*|/\s*|\s+{_CONJUNCTION}\.?\s+)")

_BROKEN = re.compile(r"([-\xad])[ \t]*\r?\n[ \t]*(\w)")
_GENDERED = re.compile(rf"(?<=\w\w)(?:{_GENDER}|(?<=[a-zß])In(?:nen)?)$")
_INVISIBLE = str.maketrans("\u2010\u2011", "--", "\xad\u200c\u200d\u2060")
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_LATIN_C = re.compile("c(?![hk])(?=([eiyäö])?)")  # z before a front vowel, else k

SHORT_WORD = 6  # letters
SINGULAR_ARTICLES = frozenset(
    {"das", "dem", "ein", "eine", "einem", "einer", "beim", "zum", "vom", "im", "am", "ins"}
)


def clean(word: str) -> str:
    """The word as its author meant it: composed umlauts, and no trace of the page's layout."""
    if word.isascii() and "\n" not in word:
        return word
    word = _BROKEN.sub(_rejoin, word.replace("\u2010", "-").replace("\u2011", "-")).translate(_INVISIBLE)
    word = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
    return unicodedata.normalize("NFC", word)


def _rejoin(found: re.Match[str]) -> str:
    hyphen, letter = found.groups()
    return letter if letter.islower() else hyphen + letter


def fold(word: str) -> str:
    """A key that is the same whatever the letter case, and for ß and Swiss ss."""
    return clean(word).casefold()


def loosely(key: str) -> str:
    """Of a word in lower case: the same for meßgerät, mess-gerät and messgeraet."""
    if not key.isascii():
        key = key.replace("ß", "ss").replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return key.replace("-", "")


def in_german_spelling(key: str) -> str:
    return _LATIN_C.sub(lambda c: "kz"[bool(c[1])], key)


def in_one_spelling(key: str) -> str:
    """The same for sonographie and sonografie, and pancreas and pankreas. Not for graph and graf."""
    return key if len(key) <= SHORT_WORD else in_german_spelling(key.replace("graph", "graf"))


def gender_stem(word: str) -> str | None:
    """The "Kund" of Kund:innen, Kund*in and KundInnen."""
    found = _GENDERED.search(word)
    return word[: found.start()] if found else None


def is_acronym(word: str) -> bool:
    """Short words in capitals are acronyms; longer ones may be ordinary words in a heading."""
    return len(word) <= 4 and word.isupper()
