"""`annotate` on 10 million words of JSON Lines, beside spaCy's PhraseMatcher."""

import json
import random
import re
from collections import Counter
from pathlib import Path

from harness import ANEA, PYTHON, Bench, Timing
from support.cluster import cluster

from anea_graph.annotation.annotator import lexicon_dictionary
from anea_graph.corpus.read import read_documents
from anea_graph.german.dictionary import Dictionary

WORDS = 10_000_000
TERMS = 500
SENTENCES_PER_DOCUMENT = 10
NEW_COMPOUNDS = 3  # in each document, which makes them one word in fifty
TEXTS = ["german/stvzo.md", "german/clinical.jsonl", "german/recipes.texts.jsonl", "study/databases.json"]

PHRASE_MATCHER = """
import json, sys, spacy
from spacy.matcher import PhraseMatcher
from spacy.util import filter_spans

nlp = spacy.blank("de")
matcher = PhraseMatcher(nlp.vocab)
for category in json.load(open(sys.argv[1], encoding="utf-8"))["categories"]:
    spellings = [s for term in category["terms"] for s in (term["term"], *term["forms"])]
    matcher.add(category["label"], list(nlp.tokenizer.pipe(spellings)))
with open(sys.argv[2], encoding="utf-8") as lines, open(sys.argv[3], "w", encoding="utf-8") as output:
    for line in lines:
        document = json.loads(line)
        spans = filter_spans(matcher(nlp.make_doc(document["text"]), as_spans=True))
        document["entities"] = [{"start": s.start_char, "end": s.end_char, "label": s.label_} for s in spans]
        output.write(json.dumps(document, ensure_ascii=False) + "\\n")
"""
BLANK = "import spacy; nlp = spacy.blank('de')"
COMPONENT = "nlp.add_pipe('anea_graph', config={'codebook': codebook, 'graph': graph}); nlp('Motor')"
PIPE = "for _ in nlp.pipe(document.text for document in anea_graph.read_documents(corpus)): pass"


def run(bench: Bench) -> None:
    dictionary = lexicon_dictionary(bench.snapshot(next(iter(bench.engines))))
    codebook, corpus, output = (bench.folder / name for name in ("book.json", "in.jsonl", "out.jsonl"))
    write_inputs(bench.data, dictionary, codebook, corpus, WORDS * bench.scale)
    size = f"{WORDS * bench.scale // 10**6} million words"

    # It streams, so at a larger scale its time on the usual size tells that on the whole.
    usual = _first_part(corpus, bench.scale)
    baseline = Timing(bench.time(PYTHON, "-c", PHRASE_MATCHER, codebook, usual, output).seconds * bench.scale)
    against = "PhraseMatcher" + ", scaled up" * (bench.scale > 1)
    for engine in reversed(list(bench.engines)):  # the jobs below use the first
        graph = bench.snapshot(engine)
        command = (ANEA, "annotate", codebook, "-o", output, "--graph", graph)
        bench.time(*command, _first_part(corpus, 10_000), repeats=1)  # fills the cache
        timing = bench.time(*command, corpus)
        bench.report(f"`annotate`, {size}, {engine}", timing, baseline, against, "0.2 ×, under 1 GB")

    bench.report(f"`annotate --exact`, {size}", bench.time(*command, corpus, "--exact"), baseline, against)
    names = {"codebook": codebook, "corpus": corpus, "graph": graph}
    yielded = bench.python(
        "for _ in anea_graph.annotate_documents(codebook, corpus, graph=graph): pass", **names
    )
    bench.report(f"`annotate_documents()`, {size}", yielded, baseline, against)
    with cluster(bench.folder / "dask") as (scheduler, _):
        on_dask = bench.time(*command, corpus, "--scheduler", scheduler)
    bench.report(f"`annotate --scheduler`, two Dask workers, {size}", on_dask, timing, "without")
    names["corpus"] = _first_part(corpus, 40)
    piped, bare = (bench.python(PIPE, f"{BLANK}\n{more}", **names) for more in (COMPONENT, ""))
    bench.report("the spaCy component, a fortieth of that", piped, bare, "the tokeniser alone")

    tenth = _first_part(corpus, 10)
    for engine in bench.engines:
        command = (ANEA, "annotate", codebook, tenth, "-o", output, "--graph", bench.snapshot(engine))
        storing, without = (bench.time(*command, *more, repeats=1) for more in (["--domain=all"], []))
        bench.report(f"`annotate --domain`, a tenth of that, {engine}", storing, without, "without")


def _first_part(corpus: Path, parts: int) -> Path:
    if parts == 1:
        return corpus
    with corpus.open("rb") as file:
        (part := corpus.with_stem(f"part-{parts}")).write_bytes(
            b"".join(file.readlines(corpus.stat().st_size // parts))
        )
    return part


def write_inputs(data: Path, dictionary: Dictionary, codebook: Path, corpus: Path, words: int) -> None:
    """Shuffle real sentences, with new compounds throughout. The codebook has their most frequent nouns."""
    text = "\n".join(document.text for document in read_documents([data / name for name in TEXTS]))
    sentences = [s for s in re.split(r"(?<=[a-z][.!?]) |\n\n", text) if 30 < len(s) < 400 and "  " not in s]
    counts = Counter(re.findall(r"(?<=[a-z] )[A-ZÄÖÜ][a-zäöüß]{3,}\b", " ".join(sentences)))
    terms = [word for word, _ in counts.most_common() if dictionary.pages(word)[:1] == [word]][:TERMS]
    categories = [
        {
            "label": f"Kategorie {number}",
            "terms": [{"term": t, "forms": sorted(dictionary.forms(t) - {t})} for t in terms[number::20]],
        }
        for number in range(20)
    ]
    codebook.write_text(json.dumps({"categories": categories}), encoding="utf-8")

    chance = random.Random(0)
    modifiers = sorted(modifier for modifier in dictionary.modifiers if len(modifier) > 3)
    heads = terms + sorted(dictionary.heads)[::10]
    with corpus.open("w", encoding="utf-8") as file:
        number = 0
        while words > 0:
            parts = chance.choices(sentences, k=SENTENCES_PER_DOCUMENT)
            for _ in range(NEW_COMPOUNDS):
                compound = "".join([*chance.choices(modifiers, k=chance.randint(1, 2)), chance.choice(heads)])
                parts.insert(chance.randrange(len(parts)), f"Siehe {compound.capitalize()}.")
            text = " ".join(parts)
            file.write(json.dumps({"id": (number := number + 1), "text": text}, ensure_ascii=False) + "\n")
            words -= len(text.split())
