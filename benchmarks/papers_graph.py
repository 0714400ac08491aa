"""Literature exports, the published method, and papers in the graph."""

import json
import re
from pathlib import Path

from harness import ANEA, PYTHON, Bench
from papers import USUAL, read_corpus, spread

READ = "import sys; from anea_graph.papers.read import read_papers; list(read_papers(sys.argv[1]))"
# What --domain adds to `fit` and `annotate`, without finding the entities again for each engine.
STORE = """
import sys
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.read import read_documents
from anea_graph.papers.store import storing_papers
papers, found, graph = sys.argv[1:]
with storing_papers(graph, "papers", ["problem", "solution"]) as store:
    store.add(read_documents([papers]), (document.entities for document in read_annotated(found)))
"""
LAYOUTS = {
    "RIS": "TY  - JOUR\nTI  - {title}\nPY  - {year}\nKW  - {keywords}\nAB  - {abstract}\nER  -\n",
    "Web of Science": "PT J\nTI {title}\nPY {year}\nDE {keywords}\nAB {abstract}\nER\n",
    "PubMed": "PMID- {number}\nTI  - {title}\nDP  - {year}\nOT  - {keywords}\nAB  - {abstract}\n",
    "BibTeX": "@article{{{number}, title={{{title}}}, keywords={{{keywords}}}, abstract={{{abstract}}}}}\n",
    "CSV": '"{title}",{year},"{keywords}","{abstract}"',
}
CSV_HEADER = "Title,Year,Author Keywords,Abstract\n"
QUESTIONS = {"papers-solutions": "term=object detection", "papers-rising": "label=solution"}
FEW = 300  # papers for the published method, whose word2vec runs on one core


def run(bench: Bench) -> None:
    records = [json.loads(line) for line in spread(read_corpus(bench), USUAL * bench.scale)]
    for record in records:
        record["year"] = re.search(r"\d{4}", record["id"])[0]
    papers, size = _write(bench.folder / "dated.jsonl", records), f"{len(records):,} papers"

    baseline = bench.time(PYTHON, "-c", READ, papers)
    for name, layout in LAYOUTS.items():
        text = "\n".join(layout.format(**_fields(record), number=i) for i, record in enumerate(records))
        export = bench.folder / "export.txt"
        export.write_text(CSV_HEADER * (name == "CSV") + text, encoding="utf-8")
        bench.report(f"read {size}, {name}", bench.time(PYTHON, "-c", READ, export), baseline, "JSON Lines")

    few = _write(bench.folder / "few.jsonl", spread(records, FEW * bench.scale))
    model = bench.folder / "model"
    fit = (ANEA, "fit", few, "--glossary", bench.data / "science/glossary.tsv", "-o", model)
    published = bench.time(*fit, "--method=paper", repeats=1)
    default = bench.time(*fit, repeats=1)
    bench.report(f"`fit --method paper`, {FEW * bench.scale:,} papers", published, default, "the default")

    # The default method's model, since it finds several times as many distinct terms to store.
    found = bench.folder / "found.jsonl"
    baseline = bench.time(ANEA, "annotate", model, papers, "-o", found, repeats=1)
    for engine, empty_graph in bench.engines.items():
        address = empty_graph()
        timing = bench.time(PYTHON, "-c", STORE, papers, found, address, repeats=1)
        bench.report(f"store {size} as a domain, {engine}", timing, baseline, "annotating them")
        graph = f"--graph={address}"
        bench.report(f"`report`, {size}, {engine}", bench.time(ANEA, "report", "papers", graph))
        for question, param in QUESTIONS.items():
            timing = bench.time(ANEA, "query", question, "--param=domain=papers", f"--param={param}", graph)
            bench.report(f"`query {question}`, {size}, {engine}", timing)


def _write(path: Path, records: list[dict]) -> Path:
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def _fields(record: dict) -> dict[str, str]:
    fields = {**record, "keywords": "; ".join(record.get("keywords") or [])}
    return {key: re.sub(r'[\s{}\\@"]+', " ", str(value)) for key, value in fields.items()}
