"""Which splits make a word a kind of its head: a Tauchpumpe is a Pumpe, but a Vorteil is no Teil."""

import re

from ..german.cuts import COMMON_HEAD, COMMON_MODIFIER, MIN_UNCHECKED_HEAD, PREFIXES, SURE_HEAD, cuts_a_verb
from ..german.dictionary import Dictionary
from ..german.parts import LATIN_ENDINGS, MIN_PART
from ..german.spelling import fold

# These make verbs (Abschrauben) and words with a meaning of their own (Vorteil).
_PARTICLE = re.compile(
    "ab|an|auf|aus|bei|bereit|durch|ein|fest|gegen|in|los|miss|mit|nach|pro|über|um|un|unter|ur|vor|weg|wider"
    "|zu|zurecht|zurück|zusammen|(?:wieder)?(?:her|hin)(?:ab|an|auf|aus|ein|unter|zu)?"
)
# A prefix with the first sounds of a stem: Ansp-rache, Begl-eiter.
_INTO_STEM = re.compile(f"(?:{_PARTICLE.pattern}|{'|'.join(sorted(PREFIXES))})[b-df-hj-np-tv-xz]{{1,4}}")


def longest_head(word: str, dictionary: Dictionary) -> tuple[int, str] | None:
    """Where the head of a word in lower case begins, and its lemma."""
    page = dictionary.pages(word.capitalize())[:1] if word.casefold() in dictionary.titles else []
    if page and page[0] in dictionary.names:
        return None
    for modifier, head in dictionary.splits(word.capitalize()):
        cut = len(modifier)
        if (page or word.endswith("n")) and _PARTICLE.fullmatch(word, 0, cut):
            continue
        if (page or len(head) <= MIN_UNCHECKED_HEAD) and _is_accident(modifier, dictionary):
            return None
        if not _is_doubtful(word[:cut], head, dictionary) and (
            not page or _inflects_like(page[0], cut, head, dictionary)
        ):
            return cut, head
    return None


def is_unrivalled(word: str, cut: int, head: str, dictionary: Dictionary) -> bool:
    """Whether a long head, which the lexicon may lack, leaves nothing to weigh: no noun begins before it."""
    if cut < MIN_PART or len(head) < (SURE_HEAD if head.endswith(LATIN_ENDINGS) else MIN_UNCHECKED_HEAD):
        return False
    if word.endswith("un", 0, cut) or (word.endswith("n") and _PARTICLE.fullmatch(word, 0, cut)):
        return False
    if cuts_a_verb(word, cut, dictionary):
        return False
    key, shift = word.casefold(), word.count("ß", 0, cut)
    return dictionary.titles.keys().isdisjoint([key[at:] for at in (*range(cut + shift), cut + shift + 1)])


def _is_accident(modifier: str, dictionary: Dictionary) -> bool:
    """The Sch of Schwein or the Ansp of Ansprache. But Ei and Erd are common parts of compounds."""
    key, as_head = modifier.lower(), dictionary.heads.get(modifier, 0)
    if key in dictionary.accidents:
        return as_head < COMMON_HEAD
    return bool(_INTO_STEM.fullmatch(key)) and as_head + dictionary.modifiers.get(key, 0) < COMMON_MODIFIER


def _is_doubtful(modifier: str, head: str, dictionary: Dictionary) -> bool:
    """A wrong mark costs more than a missed one, so two short parts need more evidence here: Ter-rasse."""
    if (
        len(modifier) != MIN_PART
        or len(head) > MIN_UNCHECKED_HEAD
        or modifier.capitalize() in dictionary.heads
    ):
        return False
    return dictionary.modifiers.get(fold(modifier), 0) < 2 * COMMON_MODIFIER


def _inflects_like(whole: str, cut: int, head: str, dictionary: Dictionary) -> bool:
    """A compound has its head's forms, and Pflichten are no Lichter, nor Talente Enten."""
    own = {form[cut:].lower() for form in dictionary.forms(whole)}
    inherited = {form.lower() for form in dictionary.forms(head)}
    if head.lower() not in own or whole[cut:].lower() not in inherited:
        return False
    if not (dictionary.inflections.get(whole) and dictionary.inflections.get(head)):
        return True
    return len(own & inherited) > 1 or own <= inherited or inherited <= own
