"""What can be part of a compound, and how often the lexicon's own compounds use each part."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

MIN_PART = 3  # letters in a head or a modifier
SEPARATOR = "|"  # no page title can hold it; strings load several times faster than tuples
ACCIDENT_LETTERS, ACCIDENT_SHARE = 5, 0.05  # a real first part is one in more of the nouns that begin so

TWO_LETTER_HEADS = frozenset({"ei", "öl"})
# Endings that derive a word rather than head it, although a noun is spelt the same.
SUFFIXES = frozenset(
    {"schaft", "ismus", "ion", "ende", "ist", "ling", "linge", "lingen", "tum", "chen", "lein",
     "age", "ade", "isch", "ische", "ern", "der", "graphie", "grafie", "gramm"}
)  # fmt: skip
# Latin words end like German nouns by accident: Fede-ration, Manife-station.
LATIN_ENDINGS = ("ion", "ent", "enz", "anz", "tät", "tor", "tur")
LINKS = ("s", "es", "n", "en", "e", "er")


def is_part(key: str) -> bool:
    return key in TWO_LETTER_HEADS or (len(key) >= MIN_PART and key not in SUFFIXES)


def count_parts(inflections: dict[str, str], names: frozenset[str]) -> tuple[dict[str, int], dict[str, int]]:
    """Count first parts and heads over the nouns that end in another noun and inflect like it."""
    compounds = list(_compounds(inflections, names))
    uses = Counter(first for first, _, _ in compounds)
    # Skisp-ringer is only the tail of Ski-springer.
    compounds = [
        (first, head, rivals)
        for first, head, rivals in compounds
        if not (rivals and any(uses[rival] > uses[first] for rival in rivals))
    ]
    modifiers = Counter(
        first for first, head, _ in compounds if len(head) > MIN_PART and not head.endswith(LATIN_ENDINGS)
    )
    known = {first: count for first, count in modifiers.items() if count >= 2}
    heads = Counter(head for first, head, _ in compounds if len(first) > MIN_PART and first in known)
    return known, dict(heads)


def find_accidents(modifiers: dict[str, int], nouns: Iterable[str]) -> frozenset[str]:
    """Of the many nouns in Sch- or Kon-, a few go on like another noun by chance: Schwein, Kontakt."""
    titles = sorted(nouns)

    def beginning(start: str) -> int:
        return bisect(titles, start + "\uffff") - bisect(titles, start)

    short = (first for first in modifiers if len(first) <= ACCIDENT_LETTERS)
    return frozenset(f for f in short if modifiers[f] < ACCIDENT_SHARE * beginning(f.capitalize()))


def _compounds(
    inflections: dict[str, str], names: frozenset[str]
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each first part and head, with the first parts that a slightly longer head would leave.

    Sorted by their last letters, nouns follow those that they end in, so no ending has to be looked up.
    """
    nouns = sorted(
        f"{key[::-1]}\0{title}\0{forms.casefold()}"
        for title, forms in inflections.items()
        if title.istitle() and title not in names and is_part(key := title.casefold()) and "\0" not in title
    )
    heads: list[tuple[str, str, list[str]]] = []  # that the noun ends in: folded, as titles, and their forms
    rows = (noun.split("\0", 2) for noun in nouns)
    for backwards, same_key in groupby(rows, itemgetter(0)):
        *_, (_, title, table) = same_key
        key, forms = backwards[::-1], table.split(SEPARATOR) if table else []
        while heads and not key.endswith(heads[-1][0]):
            heads.pop()
        cuts: list[int] = []
        for ending, head, head_forms in reversed(heads):
            cut = len(key) - len(ending)
            if cut >= 2 and _inflect_alike(forms, head_forms, cut):
                rivals: tuple[str, ...] = ()
                if cuts and cuts[-1] >= cut - 2:
                    near = (at for at in cuts if at >= max(MIN_PART, cut - 2))
                    rivals = tuple(key[:at] for at in near if key[at:cut] not in LINKS)
                yield key[:cut], head, rivals
            cuts.append(cut)
        heads.append((key, title, forms))


def _inflect_alike(compound_forms: list[str], head_forms: list[str], cut: int) -> bool:
    if not (compound_forms and head_forms) or compound_forms[0][cut:] in head_forms:
        return True
    return any(form[cut:] in head_forms for form in compound_forms)
