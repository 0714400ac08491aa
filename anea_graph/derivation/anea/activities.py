"""Activities. The lexicon has no one noun above them and defines them by each other, but their form shows."""

import re
from math import inf

import numpy as np

from ...german.vectors import Matrix, Vectors
from ..terms import FoundTerm
from .senses import Choice

ACTIVITY, OTHER_LABELS = "Tätigkeit", ("Maßnahme", "Vorgang", "Prozess")
ACTS = (ACTIVITY, *OTHER_LABELS, "Handlung", "Aktion", "Akt", "Tun", "Arbeit")

# The chance that a noun names an activity.
DEFINED_AND_VERBAL = 0.8  # Reinigung: "das Säubern"
VERBAL = 0.7  # Wicklung, if it has no page, or one that defines it by another such noun
DEFINED = 0.55  # Reparatur: "Maßnahme, mit der …"
DEFINED_BY_VERBAL = 0.25  # Korrosion: "Oxidation von Metall"

_AN_ACTION = re.compile(r"[dD]as (\w+ )?[A-ZÄÖÜ]\w+e[lr]?n\b")  # das gründliche Säubern


def activity_chances(terms: list[FoundTerm], choices: dict[str, Choice], general: Vectors) -> Matrix:
    chances = {noun: _chance(noun, choices.get(noun), general) for noun in {term.family for term in terms}}
    return np.array([chances[term.family] for term in terms], np.float32)


def _chance(noun: str, choice: Choice | None, general: Vectors) -> float:
    """Where there is a definition, the form alone will not do: a Dichtung is a thing."""
    verbal = _is_verbal(noun, general)
    if not choice:
        return VERBAL * verbal
    total = 0.0
    for sense, chance in zip(choice.senses, choice.chances, strict=True):
        genus = sense.hypernyms[0][0] if sense.hypernyms else ""
        if genus in ACTS or (_AN_ACTION.match(sense.gloss) and (not genus or genus.endswith("n"))):
            total += chance * (DEFINED_AND_VERBAL if verbal else DEFINED)
        elif _is_verbal(genus, general):
            total += chance * (VERBAL if verbal else DEFINED_BY_VERBAL)
    return total / sum(choice.chances)


def _is_verbal(noun: str, general: Vectors) -> bool:
    """Wartung from warten, Installation from installieren, or the verb itself: das Löschen."""
    word = noun.rpartition("-")[2].lower()
    if word.endswith("ierung"):
        return True
    if word.endswith("ation"):
        return general.rank(word[:-5] + "ieren") is not None
    if word.endswith("ung"):
        verbs = word[:-3] + "en", word[:-3] + "n", word[:-4] + "eln"
        return any(general.rank(verb) is not None for verb in verbs)
    return is_infinitive(noun, general)


def is_infinitive(noun: str, general: Vectors) -> bool:
    """Löschen is mostly a verb, while Verfahren has become a noun in its own right."""
    word = noun.rpartition("-")[2].lower()
    stems = (word[:-1], word[:-2]) if len(word) > 4 and word.endswith("n") else ()
    is_verb = any(general.rank(stem + "t") is not None for stem in stems)
    return is_verb and (general.rank(word) or inf) < (general.rank(noun) or inf)
