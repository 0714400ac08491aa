"""The default `fit` and its `annotate`, with the quality of the models that were timed."""

import json
import lzma
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from harness import ANEA, PYTHON, Bench, Timing

from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.document import AnnotatedDocument
from anea_graph.evaluation.spans import score_spans
from anea_graph.papers.extractor import load_extractor

# Both baselines take minutes at full size, so each times a part of its work and writes the seconds for all.
SKIP_GRAM = """
import json, os, re, sys, time
from gensim.models import Word2Vec
texts = [re.findall(r"\\w+", json.loads(line)["abstract"].lower()) for line in open(sys.argv[1], "rb")]
model = Word2Vec(sg=1, workers=os.cpu_count())
start = time.perf_counter()
model.build_vocab(texts)
ready = time.perf_counter()
model.train(texts, total_examples=len(texts), epochs=1)
open(sys.argv[2], "w").write(str(ready - start + 5 * (time.perf_counter() - ready)))
"""
PIPELINE = """
import json, sys, time
start = time.perf_counter()
import spacy
from anea_graph.spacy_models import model_folder
nlp = spacy.load(model_folder("en"))
ready = time.perf_counter()
for _ in nlp.pipe(json.loads(line)["abstract"] for line in open(sys.argv[1], "rb")):
    pass
open(sys.argv[2], "w").write(str(ready - start + float(sys.argv[3]) * (time.perf_counter() - ready)))
"""
BASELINE_WORDS = 50_000
USUAL = 2000  # papers
CALLS = 30
GOLD = ("scierc-train", "scierc-dev", "scier-dev")


def run(bench: Bench) -> None:
    lines, model = read_corpus(bench), bench.folder / "model"

    # `fit` tags a sample of a large corpus, so ten times the usual size would say no more than the whole.
    whole = bench.scale >= 10
    chosen = lines if whole else spread(lines, USUAL * bench.scale)
    papers = _write(bench.folder / "papers.jsonl", chosen)
    glossary = bench.data / "science/glossary.tsv"
    timing = bench.time(ANEA, "fit", papers, "--glossary", glossary, "-o", model, repeats=1)
    baseline, against = _baseline(bench, SKIP_GRAM, papers), "five passes of skip-gram, scaled up from one"
    bench.report(f"`fit`, {len(chosen):,} papers", timing, baseline, against, "1.5 ×, 4 GB" if whole else "")
    _print_quality(f"F1, fitted on {len(chosen):,} papers", model, bench.data / "science")

    totals = list(accumulate(len(json.loads(line)["abstract"].split()) for line in lines))
    words = min(1_000_000 * bench.scale, totals[-1])
    texts, part = (
        _write(bench.folder / f"{size}.jsonl", (x for x, n in zip(lines, totals, strict=True) if n <= size))
        for size in (words, BASELINE_WORDS)
    )
    baseline = _baseline(bench, PIPELINE, part, str(words / BASELINE_WORDS))
    timing = bench.time(ANEA, "annotate", model, texts, "-o", bench.folder / "found.jsonl", repeats=1)
    against = f"en_core_web_md, scaled up from {BASELINE_WORDS:,} words"
    bench.report(f"`annotate` with a fitted model, {words:,} words", timing, baseline, against, "0.5 ×")

    setup = "extractor = anea_graph.load_extractor(model); extractor(['A first call loads the tagger.'])"
    abstracts = [json.loads(line)["abstract"] for line in lines[:CALLS]]
    timing = bench.python("for text in texts: extractor([text])", setup, model=model, texts=abstracts)
    bench.report("a fitted model, one abstract, from a running Python", Timing(timing.seconds / CALLS))


def read_corpus(bench: Bench) -> list[bytes]:
    with lzma.open(bench.data / "science/abstracts.jsonl.xz") as file:
        return file.readlines()


def spread(papers: list, count: int) -> list:
    """Take papers at even steps, since the corpus is ordered by conference."""
    return papers[:: max(1, len(papers) // count)][:count]


def _baseline(bench: Bench, script: str, texts: Path, *arguments: str) -> Timing:
    seconds = bench.folder / "seconds"
    bench.time(PYTHON, "-c", script, texts, seconds, *arguments, repeats=1)
    return Timing(float(seconds.read_text()))


def _write(path: Path, lines: Iterable[bytes]) -> Path:
    path.write_bytes(b"".join(lines))
    return path


def _print_quality(job: str, model: Path, science: Path) -> None:
    extractor = load_extractor(model)
    figures = []
    for name in GOLD:
        gold = list(read_annotated(science / f"{name}.gold.jsonl"))
        found = extractor([document.text for document in gold])
        scores = score_spans(
            (AnnotatedDocument(d.id, d.text, e) for d, e in zip(gold, found, strict=True)), gold
        )
        figures.append(f"{name} {scores.exact.f1:.3f} / {scores.overlap.f1:.3f}")
    print(f"| {job}, exact / overlap | | | {', '.join(figures)} | |", flush=True)
