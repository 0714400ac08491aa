"""Loading the lexicon, adding to it, and looking pages up."""

import json
import lzma
import time
from itertools import islice, product
from pathlib import Path

from harness import ANEA, SNAPSHOT, Bench, Timing

from anea_graph.graph.connect import open_graph
from anea_graph.lexicon import lookup

TARGETS = {"embedded": "30 s, 1,500 MB", "neo4j": "90 s, 1,500 MB"}


def run(bench: Bench) -> None:
    if bench.scale > 1:
        larger = multiplied(bench.data / SNAPSHOT, bench.scale, bench.folder / "larger.jsonl")
    for engine, empty_graph in bench.engines.items():
        usual = bench.loading(engine)
        if bench.scale > 1:
            timing = _ingest(bench, larger, empty_graph())
            job = f"ingest {bench.scale} × the snapshot, {engine}"
            bench.report(job, timing, usual, "the snapshot", f"{1.2 * bench.scale:.0f} ×, 3,000 MB")
            continue
        bench.report(f"ingest the snapshot, {engine}", usual, target=TARGETS[engine])
        bench.report(f"look up the senses of 4,000 pages, {engine}", _look_up(bench.snapshot(engine)))
        graph = empty_graph()
        starter = _ingest(bench, "starter", graph)
        bench.report(f"ingest the starter, {engine}", starter)
        table = bench.folder / "own.csv"
        table.write_text("term,hypernym\nSpülkopf,Maschinenteil\n", encoding="utf-8")
        page = bench.data / "wiktionary" / "pages" / "Boot.txt"
        for name, source in (("row of a table", table), ("page", page)):
            bench.report(
                f"add one {name} to it, {engine}", _ingest(bench, source, graph), starter, "the starter"
            )


def _ingest(bench: Bench, source: str | Path, graph: str) -> Timing:
    return bench.time(ANEA, "ingest", source, "--graph", graph, repeats=1)


def multiplied(snapshot: Path, times: int, target: Path) -> Path:
    """The snapshot, and copies of it in which every word begins with a made-up syllable."""
    syllables = ("".join(letters) for letters in product("ZKQ", "aou", ("lv", "rx")))
    with target.open("w", encoding="utf-8") as file:
        for syllable in ("", *islice(syllables, times - 1)):
            with lzma.open(snapshot) as lines:
                for entry in map(json.loads, lines):
                    related = [*entry.get("hypernyms", ()), *entry.get("hyponyms", ())]
                    for key, holders in (("word", [entry, *related]), ("form", entry.get("forms", ()))):
                        for holder in holders if syllable else ():
                            holder[key] = syllable + holder[key].lower()
                    file.write(json.dumps(entry, ensure_ascii=False) + "\n")
    return target


def _look_up(graph: str) -> Timing:
    heads = lookup.load_dictionary(graph).heads
    titles = sorted(heads, key=heads.__getitem__)[-4000:]
    with open_graph(graph) as opened, opened.reading() as tx:
        lookup.senses(tx, titles[:100])
        start = time.perf_counter()
        lookup.senses(tx, titles)
        return Timing(time.perf_counter() - start)
