"""Growing the domain graph. An edge is as strong as its sense is likely."""

import re
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...german.vectors import unit
from ..domain_graph import Distances, DomainGraph
from ..job import Job
from ..terms import FoundTerm
from .empty import EMPTY
from .senses import Choice, SenseChooser
from .space import Space

ROUNDS = 3
PARTICLES = 1000  # first parts this common derive a word rather than compound it: Vor-stellung

MIN_RELATED = 0.25  # cosine of a page to its last part: a Rührschüssel is a Schüssel, a Radiologe no Loge
LATER_HYPERNYM = 0.1  # a sense's first hypernym is its surest
STEP = 0.9  # what is left of a path's strength after each edge beyond the first
ROLE = 0.8  # a role's strength, beside a hypernym's
MIN_EDGE, MIN_PATH = 0.25, 0.1

# Before a verb of use, or at the end. Not "leichter als Luft", nor "Kuchen mit Äpfeln als Belag".
_ROLE = re.compile(r"\bals ([A-ZÄÖÜ]\w+)(?=[^,;.]{0,60}\b(?:dien|verwend|[bg]enutz|eingesetz))")
_LAST_ROLE = re.compile(r"^(?:(?! mit ).)*(?<![a-zäöüß]{3}er) als ([A-ZÄÖÜ]\w+)$")


class Edge(NamedTuple):
    lower: str
    upper: str
    strength: float
    gloss: str = ""


class Path(NamedTuple):
    strength: float
    titles: tuple[str, ...]  # from the head upwards


@dataclass
class Taxonomy:
    graph: DomainGraph = field(default_factory=DomainGraph)
    edges: dict[tuple[str, str], Edge] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)
    last_parts: dict[str, str] = field(default_factory=dict)  # of the compounds that have a page

    def paths(self, head: str, reached: Distances) -> dict[str, Path]:
        """The strongest path to each page that the walk reached from the head."""
        best = {head: Path(1, (head,))}
        for lower in sorted(reached, key=reached.__getitem__):
            if lower not in best:
                continue
            so_far, titles = best[lower]
            for upper in self.graph.above.get(lower, ()):
                strength = so_far * self.edges[lower, upper].strength * (1 if lower == head else STEP)
                if upper in reached and strength > (best[upper].strength if upper in best else MIN_PATH):
                    best[upper] = Path(strength, (*titles, upper))
        return best

    def are_synonyms(self, one: str, other: str) -> bool:
        return any(
            synonym in sense.synonyms
            for title, synonym in ((one, other), (other, one))
            if title in self.choices
            for sense in self.choices[title].senses
        )

    def define_each_other(self, one: str, other: str) -> bool:
        return all(
            lower in self.choices
            and any(title == upper for sense in self.choices[lower].senses for title, _ in sense.hypernyms)
            for lower, upper in ((one, other), (other, one))
        )


def grow_taxonomy(job: Job, terms: list[FoundTerm], space: Space, chooser: SenseChooser) -> Taxonomy:
    heads = dict.fromkeys(term.head for term in terms if term.head)
    taxonomy, uses = Taxonomy(), job.settings.uses

    def hypernyms(titles: list[str]) -> dict[str, list[str]]:
        chosen = chooser.choose(job.senses(title for title in titles if title not in EMPTY), uses("senses"))
        parts = _last_parts(chosen, job, space) if uses("last parts") else {}
        taxonomy.choices |= chosen
        taxonomy.last_parts |= parts
        stated = _stated(chosen) + [Edge(title, part, 1) for title, part in parts.items()]
        stated += _roles(chosen, job) if uses("roles") else []
        above: dict[str, list[str]] = {title: [] for title in chosen}
        for edge in sorted(stated, key=lambda edge: -edge.strength):
            if edge.strength >= MIN_EDGE and edge.upper not in EMPTY:
                above[edge.lower].append(edge.upper)
                taxonomy.edges.setdefault((edge.lower, edge.upper), edge)
        return above

    taxonomy.graph.grow(heads, hypernyms, job.settings.rounds or ROUNDS)
    for term in terms:
        if term.head and term.head not in EMPTY and term.lemma != term.head:
            taxonomy.graph.add(term.lemma, term.head)
            taxonomy.edges.setdefault((term.lemma, term.head), Edge(term.lemma, term.head, 1))
    return taxonomy


def _stated(choices: dict[str, Choice]) -> list[Edge]:
    return [
        Edge(title, upper, chance / (1 + LATER_HYPERNYM * place), sense.gloss)
        for title, choice in choices.items()
        for sense, chance in zip(choice.senses, choice.chances, strict=True)
        for place, (upper, _) in enumerate(sense.hypernyms)
    ]


def _roles(choices: dict[str, Choice], job: Job) -> list[Edge]:
    """What a thing serves as is often its kind in a field: "Rinde, die als Gewürz dient"."""
    return [
        Edge(title, role, ROLE * chance, sense.gloss)
        for title, choice in choices.items()
        for sense, chance in zip(choice.senses, choice.chances, strict=True)
        for role in _ROLE.findall(sense.gloss) + _LAST_ROLE.findall(sense.gloss)
        if role in job.dictionary and role != title
    ]


def _last_parts(choices: dict[str, Choice], job: Job, space: Space) -> dict[str, str]:
    """Many a word only seems to end in a noun. Without a vector, nothing can be held against it."""
    parts = {title: part for title in choices if (part := _last_part(title, job))}
    words = space.words(parts)
    meanings = unit(words + np.reshape([choices[title].meaning for title in parts], words.shape) / 2)
    cosines = np.vecdot(meanings, space.words(parts.values()))
    return dict(compress(parts.items(), (cosines > MIN_RELATED) | (cosines == 0)))


def _last_part(title: str, job: Job) -> str | None:
    for split in job.dictionary.splits(title):
        first = split.modifier.lower()
        is_word = len(first) > 3 or first.capitalize() in job.dictionary.heads
        if first.endswith("-") or (is_word and (job.general.rank(first) or 1e9) > PARTICLES):
            return split.head
    return None
