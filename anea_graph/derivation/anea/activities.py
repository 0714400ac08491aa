"""Activities. The lexicon has no one noun above them and defines them by each other, but their form shows."""

import re

import numpy as np

from ...german.vectors import Matrix, Vectors, unit
from ...lexicon.entry import StoredSense
from ..lemmas import is_infinitive
from ..terms import FoundTerm
from .selection import Flags
from .senses import Choice
from .space import Space

ACTIVITY, OTHER_LABELS = "Tätigkeit", ("Maßnahme", "Vorgang", "Prozess")
ACTS = (ACTIVITY, *OTHER_LABELS, "Handlung", "Aktion", "Akt", "Tun", "Arbeit")

# The chance that a noun names an activity.
DEFINED_AND_VERBAL = 0.72  # Reinigung: "das Säubern"
VERBAL = 0.65  # Wicklung, if it has no page, or one that defines it by another such noun
DEFINED = 0.5  # Reparatur: "Maßnahme, mit der …"
MIN_AGREEMENT = 0.85  # the share of such senses: if a Leitung can be a thing, a field mostly means that

DONE, HAPPENING = (ACTIVITY, "Maßnahme", "Arbeit", "Handlung"), ("Erscheinung", "Zustand", "Veränderung")
CLEARLY = 0.05  # a difference between two cosines

_AN_ACTION = re.compile(r"[dD]as (\w+ )?[A-ZÄÖÜ]\w+e[lr]?n\b")  # das gründliche Säubern


def activity_chances(terms: list[FoundTerm], choices: dict[str, Choice], general: Vectors) -> Matrix:
    chances = {noun: _chance(noun, choices.get(noun), general) for noun in {term.family for term in terms}}
    return np.array([chances[term.family] for term in terms], np.float32)


def just_happening(terms: list[FoundTerm], space: Space) -> Flags:
    """Nobody does a Vibration or an Überhitzung. Their form does not show that, but their vectors do."""
    done, happening = (unit(space.prototypes(titles).sum(axis=0)) for titles in (DONE, HAPPENING))
    return space.words(term.lemma for term in terms) @ (happening - done) >= CLEARLY


def _chance(noun: str, choice: Choice | None, general: Vectors) -> float:
    """Where there is a definition, the form alone will not do: a Dichtung is a thing."""
    verbal = _is_verbal(noun, general)
    if not choice:
        return VERBAL * verbal
    by_sense = np.array([_chance_in(sense, verbal, general) for sense in choice.senses])
    chance, agreement = np.average(np.array([by_sense, by_sense > 0]), axis=1, weights=choice.chances)
    return float(chance) if agreement >= MIN_AGREEMENT else 0


def _chance_in(sense: StoredSense, verbal: bool, general: Vectors) -> float:
    genus = sense.hypernyms[0][0] if sense.hypernyms else ""
    if genus in ACTS or (_AN_ACTION.match(sense.gloss) and (not genus or genus.endswith("n"))):
        return DEFINED_AND_VERBAL if verbal else DEFINED
    return VERBAL * (verbal and _is_verbal(genus, general))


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
