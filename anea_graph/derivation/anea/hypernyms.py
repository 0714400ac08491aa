"""Growing the domain graph. An edge is as strong as its sense is likely, and as its ends fit each other."""

import re
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...german.vectors import Matrix, unit
from ..domain_graph import Distances, DomainGraph
from ..job import Job
from ..terms import FoundTerm
from .empty import EMPTY
from .senses import Choice, SenseChooser
from .space import Space

ROUNDS = 3
PARTICLES = 1000  # first parts this common derive a word rather than compound it: Vor-stellung

MIN_RELATED = 0.12  # cosine of a page to its hypernym
MIN_RELATED_PART = 0.25  # and to its last part: a Rührschüssel is a Schüssel, a Radiologe no Loge
MIN_CONTAINED = 0.6
UNSOUND = 0.3  # what is left of an edge that is unrelated, or not contained
NARROWER = 0.12  # the power of the ratio of sizes, for an edge that leads to a smaller class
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
    source: str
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
        stated = _stated(chosen) + [Edge(title, part, "last part", 1) for title, part in parts.items()]
        stated += _roles(chosen, job) if uses("roles") else []
        edges = [edge for edge in stated if edge.upper not in EMPTY and edge.strength >= MIN_EDGE]
        if edges and uses("edge checks"):
            soundness = _soundness(edges, chosen, set(heads), space).tolist()
            edges = [e._replace(strength=e.strength * s) for e, s in zip(edges, soundness, strict=True)]
        above: dict[str, list[str]] = {title: [] for title in chosen}
        for edge in sorted(edges, key=lambda edge: -edge.strength):
            if edge.strength >= MIN_EDGE:
                above[edge.lower].append(edge.upper)
                taxonomy.edges.setdefault((edge.lower, edge.upper), edge)
        return above

    taxonomy.graph.grow(heads, hypernyms, job.settings.rounds or ROUNDS)
    for term in terms:
        if term.head and term.head not in EMPTY and term.lemma != term.head:
            taxonomy.graph.add(term.lemma, term.head)
            taxonomy.edges.setdefault((term.lemma, term.head), Edge(term.lemma, term.head, "last part", 1))
    return taxonomy


def _stated(choices: dict[str, Choice]) -> list[Edge]:
    return [
        Edge(title, upper, source, chance / (1 + LATER_HYPERNYM * place), sense.gloss)
        for title, choice in choices.items()
        for sense, chance in zip(choice.senses, choice.chances, strict=True)
        for place, (upper, source) in enumerate(sense.hypernyms)
    ]


def _roles(choices: dict[str, Choice], job: Job) -> list[Edge]:
    """What a thing serves as is often its kind in a field: "Rinde, die als Gewürz dient"."""
    return [
        Edge(title, role, "role", ROLE * chance, sense.gloss)
        for title, choice in choices.items()
        for sense, chance in zip(choice.senses, choice.chances, strict=True)
        for role in _ROLE.findall(sense.gloss) + _LAST_ROLE.findall(sense.gloss)
        if role in job.dictionary and role != title
    ]


def _soundness(edges: list[Edge], choices: dict[str, Choice], heads: set[str], space: Space) -> Matrix:
    lowers, uppers = [edge.lower for edge in edges], [edge.upper for edge in edges]
    sources = np.array([edge.source for edge in edges])
    meanings = _meanings(lowers, choices, space)
    words, prototypes = space.words(uppers), space.prototypes(uppers)
    related = np.maximum(np.vecdot(meanings, words), np.vecdot(meanings, prototypes)) >= MIN_RELATED
    # A class's kinds must pass for kinds of its hypernym: foods are no kind of drink. A head is spared
    # this test, since its kinds in the lexicon may belong to another sense than the one chosen here.
    closeness = space.typicality(lowers) * np.vecdot(space.prototypes(lowers), prototypes)
    contained = closeness >= MIN_CONTAINED * space.typicality(uppers)
    spared = (space.sizes(lowers) == 0) | [title in heads for title in lowers]
    # Nothing can be held against a word without a vector, and the user's own table is never doubted.
    trusted = ~words.any(axis=1) | ~meanings.any(axis=1) | (sources == "table")
    widening = np.minimum((space.sizes(uppers) + 10) / (space.sizes(lowers) + 10), 1) ** NARROWER
    return np.where(trusted, 1, np.where(related & (contained | spared), 1, UNSOUND) * widening)


def _meanings(titles: list[str], choices: dict[str, Choice], space: Space) -> Matrix:
    words = space.words(titles)
    return unit(words + np.reshape([choices[title].meaning for title in titles], words.shape) / 2)


def _last_parts(choices: dict[str, Choice], job: Job, space: Space) -> dict[str, str]:
    """Many a word only seems to end in a noun. Without a vector, nothing can be held against it."""
    parts = {title: part for title in choices if (part := _last_part(title, job))}
    cosines = np.vecdot(_meanings(list(parts), choices, space), space.words(parts.values()))
    return dict(compress(parts.items(), (cosines > MIN_RELATED_PART) | (cosines == 0)))


def _last_part(title: str, job: Job) -> str | None:
    for split in job.dictionary.splits(title):
        first = split.modifier.lower()
        is_word = len(first) > 3 or first.capitalize() in job.dictionary.heads
        if first.endswith("-") or (is_word and (job.general.rank(first) or 1e9) > PARTICLES):
            return split.head
    return None
