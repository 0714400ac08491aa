"""Telling subject areas (Technik) from usage notes (veraltet), which Wiktionary writes in the same way."""

import re
from collections.abc import Iterable
from functools import lru_cache

type Labels = tuple[str, ...]

_SEPARATOR = re.compile(r"\s*[,;:/()]\s*|(?<!-) (?:und|oder|sowie|beziehungsweise|bzw\.) | (?=speziell )")
_HEDGE = re.compile(
    r"^(?:(?:auch|besonders|häufig|insbesondere|meist|oft|speziell|vor allem|in der|im Bereich|im) )+"
    r"| allgemein$"
)
# An area is a noun, perhaps after adjectives: Technik, katholische Kirche, Hoch- und Tiefbau.
_AREA = re.compile(r"(?:[\w-]+(?:e|er|es) |\w+- (?:und|oder) ){0,2}[A-ZÄÖÜ][\w-]*[^\W\d]")
_NOUN_BUT_NO_AREA = re.compile(
    r"""
    # grammar
      plural|singular|mehrzahl|einzahl|artikel|genitiv|dativ|akkusativ|nominativ|maskulin|feminin|neutrum
    | diminutiv|abstraktum|kollektivum|\b(?:ohne|keine?|eine?|der|die|das)\b
    # kinds of word and of meaning
    | (?:wort|form|bezeichnung|begriff|name|fügung|kürzung|wendung|ausdruck|schreibweise)$
    | (?:bedeutung|konnotation|sinne?|gebrauch)$
    | ^(?:metapher|metonymie|synekdoche|euphemismus|neologismus|anglizismus|beispiele?)$
    # registers
    | jargon|slang|dialekt|mundart|volksmund
    | (?:umgangs|jugend|kinder|gauner|alltags|fach|bildungs|gemein|standard|vulgär|dichter|schüler)sprache
    # adjectives, capitalised only because they begin the line
    | (?:lich|isch|(?<!jug)end|(?<!sc)haft|tiv|deutsch)$
    | ^(?:allgemein|speziell|übertragen|veraltet|gehoben|selten|salopp|derb|vulgär|regional|kurz|früher)$
    # where a word is used
    | deutschland|österreich|schweiz|liechtenstein|luxemburg|tirol|belgien|namibia|bayern|schwaben|franken
    | sachsen|rheinland|ruhrgebiet|^(?:ddr|brd|usa|wien|berlin|hamburg|hessen|vorarlberg)$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PREFIX = re.compile(r"([^:;]{2,90}?)(?::(?:\s+|$|(?=[A-ZÄÖÜ]))|, (?=(?:kurz|Kurzform) (?:für|von):))")
_REFERS = re.compile(r"\b(?:für|von|wie|als|aus|zu|des|eine[rs]?|ein)$")
_PHRASE = re.compile(r"^(?:[Ee]ine?[rs]?|[Dd](?:er|ie|as)|jemand|etwas) |[A-ZÄÖÜ][\w-]+ [a-zäöü]+ \w")


def sort_labels(labels: Iterable[str]) -> tuple[Labels, Labels]:
    """Return the areas and the usage notes among a sense's labels, each once and in order."""
    parts = dict.fromkeys(part for label in labels for part in _parts(label))
    return tuple(text for text, area in parts if area), tuple(text for text, area in parts if not area)


def split_labels(gloss: str) -> tuple[list[str], str]:
    """Take the labels off the front: "Medizin, veraltet: Fieber" gives ["Medizin, veraltet"] and "Fieber"."""
    labels, gloss = [], gloss.lstrip(": ")
    while ":" in gloss and (prefix := _PREFIX.match(gloss)) and _is_label(prefix[1]):
        labels.append(prefix[1])
        gloss = gloss[prefix.end() :]
    return labels, gloss


def _is_label(prefix: str) -> bool:
    """Not so in "kurz für: Automobil" or "Stadt in Bayern: …", where the definition has begun."""
    if _REFERS.search(prefix) or prefix.count("(") != prefix.count(")"):
        return False
    return all(area or (text.count(" ") < 4 and not _PHRASE.search(text)) for text, area in _parts(prefix))


@lru_cache(maxsize=1 << 14)
def _parts(label: str) -> tuple[tuple[str, bool], ...]:
    """Each single label, and whether it is an area."""
    parts = []
    for text in filter(None, _SEPARATOR.split(" ".join(label.split()))):
        bare = _HEDGE.sub("", text)
        area = bool(_AREA.fullmatch(bare)) and not _NOUN_BUT_NO_AREA.search(bare)
        parts.append((bare if area else text, area))
    return tuple(parts)
