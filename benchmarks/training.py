"""`train-ner` beside spaCy's default recogniser, using the model, and `evaluate`."""

import json

from harness import ANEA, PYTHON, Bench
from service import request, time_routes

from anea_graph.corpus.annotated import read_annotated

WORDS = 30_000  # a tenth of what `train-ner` reads by default

TRAIN = """
import itertools, json, sys, spacy
from spacy.training import Example

nlp = spacy.blank("de")
nlp.add_pipe("ner")
examples = [
    Example.from_dict(nlp.make_doc(d["text"]), {"entities": [tuple(e.values())[:3] for e in d["entities"]]})
    for d in map(json.loads, open(sys.argv[1], "rb"))
]
optimizer, words = nlp.initialize(lambda: examples), 0
for batch in spacy.util.minibatch(itertools.cycle(examples), 2):
    nlp.update(batch, sgd=optimizer)
    if (words := words + sum(map(len, batch))) >= int(sys.argv[2]):
        break
"""
PIPE = """
import json, sys, spacy
for _ in spacy.load(sys.argv[1]).pipe(json.loads(line)["text"] for line in open(sys.argv[2], "rb")):
    pass
"""
PARSE = "import json, sys; [json.loads(line) for name in sys.argv[1:] for line in open(name, 'rb')]"


def run(bench: Bench) -> None:
    codebook, annotated, model = (bench.folder / name for name in ("book.json", "annotated.jsonl", "model"))
    recipes, graph = bench.data / "german/recipes.gold.jsonl", bench.snapshot(next(iter(bench.engines)))
    bench.time(ANEA, "derive", recipes, "-o", codebook, "--graph", graph, repeats=1)
    bench.time(ANEA, "annotate", codebook, recipes, "-o", annotated, "--graph", graph, repeats=1)

    words = WORDS * bench.scale
    timing = bench.time(ANEA, "train-ner", annotated, "-o", model, f"--words={words}")
    baseline = bench.time(PYTHON, "-c", TRAIN, annotated, str(words))
    bench.report(f"`train-ner`, {words:,} words", timing, baseline, "spaCy's default recogniser")

    gold, found = bench.folder / "gold.jsonl", bench.folder / "found.jsonl"
    records = [json.loads(line) for line in recipes.read_bytes().splitlines()] * 20 * bench.scale
    gold.write_text("".join(json.dumps(record | {"id": id}) + "\n" for id, record in enumerate(records)))
    size = f"{sum(len(record['text'].split()) for record in records):,} words"
    timing = bench.time(ANEA, "annotate", model, gold, "-o", found)
    bench.report(
        f"`annotate` with that model, {size}", timing, bench.time(PYTHON, "-c", PIPE, model, gold), "nlp.pipe"
    )
    texts = [request("/extractors/model/annotate", [d.text[:200]]) for d in read_annotated(recipes)]
    time_routes(bench, "serve", {"annotate a short text with that model": texts}, graph, str(model))

    ratings = bench.folder / "ratings.jsonl"
    ratings.write_bytes((bench.data / "study/databases.ratings.jsonl").read_bytes() * bench.scale)
    for job, arguments in {
        f"`evaluate spans`, {size}": ("spans", found, gold),
        f"`evaluate types`, {size}": ("types", codebook, gold),
        "`evaluate ratings`": ("ratings", codebook, ratings),
        "`evaluate silver`": ("silver", ratings),
    }.items():
        parsing = bench.time(PYTHON, "-c", PARSE, *(name for name in arguments[1:] if name != codebook))
        bench.report(job, bench.time(ANEA, "evaluate", *arguments), parsing, "a json.loads loop")
