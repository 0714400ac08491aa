"""Storing, walking, asking and copying the graph."""

import random
import time
from collections.abc import Callable

from harness import ANEA, Bench, Timing

from anea_graph.codebook.file import save_codebook
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.corpus.document import AnnotatedDocument, Entity
from anea_graph.graph.draft import draft_domain
from anea_graph.graph.mentions import storing_mentions


def run(bench: Bench) -> None:
    for engine, empty_graph in bench.engines.items():
        if bench.scale == 1:
            graph = empty_graph()
            copying = bench.time(ANEA, "copy", graph, "--graph", bench.snapshot("embedded"), repeats=1)
            bench.report(f"copy the snapshot's graph, to {engine}", copying)
        else:
            graph = bench.snapshot(engine)
        for job, timing in _jobs(bench, graph).items():
            bench.report(f"{job}, {engine}", timing)


def _jobs(bench: Bench, graph: str) -> dict[str, Timing]:
    chance = random.Random(1)
    terms, documents = 1000 * bench.scale, 10_000 * bench.scale

    def draft(starts: int, edges: int, d_max: int) -> None:
        words, pairs = _hierarchy(starts, edges, chance)
        with draft_domain(graph, "drafted") as drafted:
            drafted.walk(pairs, words, d_max)
            drafted.finish(_codebook(words, chance))

    codebook = _codebook([f"Wort{i}" for i in range(terms)], chance)
    entities = [Entity(0, 1, category.label, term.term) for category, term in codebook.placed()]
    file = bench.folder / "published.json"
    save_codebook(codebook, file)

    def mention() -> None:
        with storing_mentions(graph, "published", codebook) as store:
            store.add(AnnotatedDocument(i, "…", chance.sample(entities, 5)) for i in range(documents))

    def command(*arguments: str) -> Timing:
        return bench.time(ANEA, *arguments, "--graph", graph)

    return {
        f"draft a domain of {terms:,} terms in Python": _timed(
            lambda: draft(terms, 3 * terms, 5), bench.repeats
        ),
        "draft with 3,000 starts, 15,000 edges, d_max 10": _timed(lambda: draft(3000, 15_000, 10), 1),
        f"publish {terms:,} terms": command("publish", str(file)),
        "export them": command("domains", "export", "published"),
        f"store the mentions of {documents:,} documents in Python": _timed(mention, 1),
        "query below Maschine": command("query", "below", "--param", "word=Maschine"),
        "query why-term": command("query", "why-term", "--param", "term=Wort7"),
    }


def _timed(job: Callable[[], None], repeats: int) -> Timing:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - start)
    return Timing(sorted(seconds)[repeats // 2])


def _hierarchy(starts: int, edges: int, chance: random.Random) -> tuple[list[str], set[tuple[str, str]]]:
    """Terms below ever smaller layers of hypernyms, with edges only from one layer to the next."""
    layers = [[f"Wort{depth}.{i}" for i in range(max(3, int(starts * 0.55**depth)))] for depth in range(11)]
    pairs = {(term, chance.choice(layers[1])) for term in layers[0]}
    lowers = [(depth, word) for depth in range(1, 10) for word in layers[depth]]
    while len(pairs) < edges:
        depth, word = chance.choice(lowers)
        pairs.add((word, chance.choice(layers[depth + 1])))
    return layers[0], pairs


def _codebook(words: list[str], chance: random.Random) -> Codebook:
    terms = [
        Term(word, [f"{word}n"], 3, chance.random(), "Motor", "Maschine, die antreibt") for word in words
    ]
    return Codebook(categories=[Category(label=f"Art{i}", terms=terms[i::20]) for i in range(20)])
