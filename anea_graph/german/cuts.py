"""Where a compound's last part begins, by what the lexicon's own compounds make believable."""

import re

from .parts import LATIN_ENDINGS, LINKS, MIN_PART, SEPARATOR, SUFFIXES, TWO_LETTER_HEADS, is_part
from .word_list import ENDING, WordList

SHORT_PART = 4  # a part of up to this many letters often turns up by accident, so it needs more evidence
MIN_UNCHECKED_HEAD = 6  # a head this long is no accident, even after an unknown modifier
SURE_HEAD = 10  # letters; a shorter Latin word may end another by accident: Trans-formation
COMMON_MODIFIER, COMMON_HEAD = 4, 20  # compounds in the lexicon that have it

# A noun that begins at one letter's distance from these is an accident: Additi-vierung, Veranke-rungen.
_FALSE_ENDINGS = frozenset({"ierung", "ierungen", "erungen", "elungen", "elchen"})
# Inseparable prefixes make no compounds: a Befehl is no kind of Fehl.
PREFIXES = frozenset({"be", "ent", "er", "ge", "ver", "zer"})
_ALWAYS_LINKED = ("ungs", "heits", "keits", "schafts", "ions", "täts")
_SURE_MODIFIERS = (*_ALWAYS_LINKED, "ier")  # no lexicon has them all: Wichtungs-, Kalibrier-
_VOWELS = frozenset("aeiouyäöü")
# A word that ends like this is mostly derived, and ends like a noun by accident: schema-tisch, Genera-tor.
_DERIVED = re.compile(r"(?:isch(?:e[mnrs]?)?|ier(?:en?|t)|ator(?:s|en)?|erei(?:en)?)$")
_NEVER = re.compile(r"(?:[aeiou][nr]ation(?:en)?|[oi]meter[ns]?)$")  # Mode-ration, Inklino-meter
# The start of a last part that comes from a verb: Hochdruck-ver|dichter, Kabel-verb|inder, Motor-üb|erholung.
_VERB_START = re.compile("(?:(?:ver|zer|ent)[^aeiouäöü]{0,2}|(?<![aeiour])v|üb)$")
_TWO_LETTER_MODIFIERS = (
    TWO_LETTER_HEADS | {"ab", "an", "de", "in", "ko", "re", "um", "un", "ur", "zu"} | PREFIXES
)


def find_cuts(word: str, words: WordList) -> dict[int, list[str]]:
    """Each place where a head begins, with the pages that it may be. The longest head comes first."""
    nouns = [cut for cut in range(2, len(word) - 1) if word[cut:].casefold() in words.titles]
    cuts = {cut: heads for cut in nouns if (heads := heads_at(word, cut, words))}
    return {cut: cuts[cut] for cut in _real_cuts(word, cuts, words)}


def can_head(title: str, words: WordList) -> bool:
    return title not in words.names and not title.isupper() and is_part(title.casefold())


def heads_at(word: str, cut: int, words: WordList) -> list[str]:
    """The pages that the word's end from this place on may be, whatever its beginning is."""
    ending = word[cut:].casefold()
    if ending not in words.titles or ending in SUFFIXES:
        return []
    if word[cut - 1 :].casefold() in _FALSE_ENDINGS or ending[1:] in _FALSE_ENDINGS:
        return []
    only = words.titles[ending]
    titles = words.pages(word[cut:].capitalize()) if SEPARATOR in only else [only]
    heads = [
        title for title in titles if can_head(title, words) and not _is_accident(word, cut, title, words)
    ]
    return sorted(heads, key=lambda title: title not in words.heads) if len(heads) > 1 else heads


def cuts_a_verb(word: str, cut: int, words: WordList) -> bool:
    """Whether the cut falls in a verb after a first part, and not after a noun that ends so: Hilfsverb."""
    start = _VERB_START.search(word, max(cut - 5, SHORT_PART), cut)
    if not start or not _ends_in_modifier(word[: start.start()].casefold(), words):
        return False
    return not _is_noun(word[:cut].casefold(), words)


def _is_accident(word: str, cut: int, head: str, words: WordList) -> bool:
    if cut < MIN_PART:
        return word[:cut].casefold() not in _TWO_LETTER_MODIFIERS  # Gr-eifer
    if cuts_a_verb(word, cut, words):
        return True
    if "aße" in word[cut:] and "ß" not in head:
        return True  # Bahnhofs-traße is no Trasse
    if len(head) > MIN_UNCHECKED_HEAD:
        return False
    if _DERIVED.search(word, cut - 2):
        is_sure = _uses(word[:cut], words) >= COMMON_MODIFIER or word.endswith(_SURE_MODIFIERS, 0, cut)
        return cut == MIN_PART or not is_sure
    return bool(_NEVER.search(word, cut - 1))


def _real_cuts(word: str, cuts: dict[int, list[str]], words: WordList) -> list[int]:
    """Of the places where a noun begins inside the word, those where a part of the compound does."""
    checked = [cut for cut, heads in cuts.items() if _joins(word[:cut].casefold(), heads[0], words)]
    if len(checked) == len(cuts) == 1 and word[: checked[0]].casefold() not in PREFIXES:
        return checked
    first = min(checked, default=len(word))

    def is_apart(cut: int, head: str) -> bool:
        """From the first checked cut. A common head may be nearer to a shaky one: Warnblink-an-lage."""
        if cut == first - 2 and words.heads.get(head, 0) >= COMMON_HEAD:
            return not _is_modifier(word[:first].casefold(), words)
        return cut <= first - MIN_PART

    unchecked = [
        cut
        for cut, (head, *_) in cuts.items()
        if cut >= MIN_PART + (len(head) < 8)
        and is_apart(cut, head)
        and len(head) >= MIN_UNCHECKED_HEAD - (words.heads.get(head, 0) >= COMMON_HEAD)
        and not head.endswith(LATIN_ENDINGS)
        and not _overshoots(word[:cut].casefold(), words)
    ]
    # Aufeinander-folge, not Aufeinand-erfolge
    if unchecked and _ends_like(word[: unchecked[0]], words) < 3:
        unchecked.sort(key=lambda cut: _ends_like(word[:cut], words) < 10)

    def strength(cut: int) -> tuple[bool, bool, int, int]:
        longer, own = (words.heads.get(cuts.get(at, [""])[0], 0) for at in (cut - 1, cut))
        # Ertrags-konto, since far fewer compounds end in Skonto; but Berg-steig, since Berg takes no s.
        takes_s = word[cut - 1] == "s" and _uses(word[: cut - 1], words) <= 10 * _uses(word[:cut], words) + 10
        after_link = takes_s and own >= 4 * longer > 0
        return word.endswith(_ALWAYS_LINKED, 0, cut), after_link, _uses(word[:cut], words), -cut

    def beaten(cut: int, other: int) -> bool:
        if abs(cut - other) == 1:  # Verkehrs-amt, not Verkehr-samt
            return strength(other) > strength(cut)
        if other <= cut or other not in checked:
            return False
        # A word that runs across the cut: Datenbank-system, Krankentransport-wagen
        starts = (0, *range(MIN_PART, cut - MIN_PART + 1))
        across = (word[start:other].casefold() for start in starts)
        needed = words.heads.get(cuts[cut][0], 0)
        return any(words.modifiers.get(part, 0) >= needed and _is_modifier(part, words) for part in across)

    believable = unchecked + checked
    real = [cut for cut in believable if not any(beaten(cut, other) for other in believable)]
    if real and word[: real[0]].casefold() in PREFIXES:
        return [cut for cut in real[1:] if len(cuts[cut][0]) > MIN_UNCHECKED_HEAD]
    return real


def _joins(modifier: str, head: str, words: WordList) -> bool:
    """Whether the lexicon makes this compound believable."""
    if len(head) <= SHORT_PART and words.heads.get(head, 0) < 3:
        return len(head) == SHORT_PART <= len(modifier) and _uses(modifier, words) >= 10
    if len(modifier) < MIN_PART and len(head) <= SHORT_PART:  # We-igel
        return modifier in TWO_LETTER_HEADS
    if len(modifier) <= SHORT_PART:
        doubtful = len(modifier) + len(head) <= 2 * SHORT_PART or head.endswith(LATIN_ENDINGS)
        return _uses(modifier, words) >= COMMON_MODIFIER or (not doubtful and _is_modifier(modifier, words))
    return _ends_in_modifier(modifier, words)


def _ends_in_modifier(modifier: str, words: WordList) -> bool:
    if _is_modifier(modifier, words) or modifier.endswith(_SURE_MODIFIERS):
        return True
    for start in range(len(modifier) - MIN_PART - 1, MIN_PART - 1, -1):  # its last part, shortest first
        part = modifier[start:]
        if _is_modifier(part, words) if len(part) > SHORT_PART else _uses(part, words) >= COMMON_MODIFIER:
            return True
    return False


def _overshoots(modifier: str, words: WordList) -> bool:
    """Skisp- is Ski- and the start of a head that has no page."""
    return not _ends_like(modifier, words) and any(
        _uses(modifier[:cut], words) >= 10
        and _VOWELS.isdisjoint(modifier[cut:])
        and modifier[cut:] not in LINKS
        for cut in (-1, -2)
    )


def _ends_like(modifier: str, words: WordList) -> int:
    return words.endings.get(modifier[-ENDING:].casefold(), 0)


def _uses(modifier: str, words: WordList) -> int:
    return words.modifiers.get(modifier.casefold(), 0)


def _is_modifier(key: str, words: WordList) -> bool:
    """Whether it is a known first part (Rühr-, Hoch-), or a noun with or without a linking element."""
    if key in words.modifiers or (key in words.titles and _is_noun(key, words)):
        return True
    for size in (1, 2):
        if key[-size:] in LINKS and len(key) - size > MIN_PART and _is_noun(key[:-size], words):
            return True
    return False


def _is_noun(key: str, words: WordList) -> bool:
    found = words.titles.get(key)
    return bool(found) and (len(key) > SHORT_PART or found not in words.names)
