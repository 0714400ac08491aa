"""`derive` beside spaCy's pipeline on the same text, and the commands that must feel instant."""

import json
import random
import re
from pathlib import Path

from harness import ANEA, PYTHON, Bench

import anea_graph
from anea_graph.spacy_models import model_folder

PIPELINE = """
import json, sys, spacy
text = open(sys.argv[2], encoding="utf-8").read()
for _ in spacy.load(sys.argv[1]).pipe(json.loads(text) if text[0] == "[" else text.split("\\n\\n")):
    pass
"""
TEXTS = {"study/databases.json": "1.25 ×, under 1 GB", "german/stvzo.md": "0.33 ×"}
UNTUNED = "german/clinical.jsonl"  # no change was made for the sake of its time


def run(bench: Bench) -> None:
    (_usual if bench.scale == 1 else _larger)(bench)


def _usual(bench: Bench) -> None:
    codebook, letters = bench.folder / "codebook.json", bench.folder / "clinical.json"
    letters.write_text(json.dumps([d.text for d in anea_graph.read_documents(bench.data / UNTUNED)]))
    texts = {letters: "", **{bench.data / name: target for name, target in reversed(TEXTS.items())}}
    small = bench.data / next(iter(TEXTS))
    baselines = {
        text: (bench.time(PYTHON, "-c", PIPELINE, model_folder("de"), text), "spaCy's pipeline", target)
        for text, target in texts.items()
    }
    for engine in bench.engines:
        command = _warmed(bench, engine)
        for text in texts:
            timing = bench.time(*command, text, "-o", codebook)
            bench.report(f"`derive` on {text.name}, {engine}", timing, *baselines[text])
            baselines[text] = timing, engine, "1.5 ×"
        call = "anea_graph.derive(text, graph=graph)"
        again = bench.python(call, setup=call, text=small, graph=bench.snapshot(engine))
        bench.report(f"`derive()` in a running Python, {small.name}, {engine}", again, timing, "the command")
        for option in ("--method=paper", "--method=clustering", f"--seed={codebook}"):
            other = bench.time(*command, small, option, repeats=1)
            job = f"`derive {option.removesuffix(f'={codebook}')}`, {small.name}, {engine}"
            bench.report(job, other, timing, "the default")
    baseline = bench.time(PYTHON, "-c", "import click", repeats=15)
    bench.report("`explain`", bench.time(ANEA, "explain", codebook, "Datenbank"), baseline, "importing click")
    bench.report("`--help`", bench.time(ANEA, "--help", repeats=15), baseline, "importing click", "3 ×")


def _larger(bench: Bench) -> None:
    for engine in bench.engines:
        command = (*_warmed(bench, engine), "-o", bench.folder / "codebook.json")
        for text in (bench.data / name for name in TEXTS):
            usual = bench.time(*command, text)
            larger = bench.time(*command, _enlarged(text, bench.scale, bench.folder))
            job = f"`derive` on {text.name}, {bench.scale} × the words, {engine}"
            bench.report(job, larger, usual, "itself", f"{bench.scale} ×, under 2 GB")


def _warmed(bench: Bench, engine: str) -> tuple[str, ...]:
    """The command, after a first run that fills the caches and warms the server."""
    command = (ANEA, "derive", "--overwrite", "--graph", bench.snapshot(engine))
    bench.time(*command, bench.data / UNTUNED, repeats=1)
    return command


def _enlarged(source: Path, times: int, folder: Path) -> Path:
    """Copies in which one noun in twenty is a new compound, so that the vocabulary grows as in real text."""
    chance = random.Random(0)
    text = "\n\n".join(document.text for document in anea_graph.read_documents(source))
    noun = re.compile(r"(?<=[a-z] )[A-ZÄÖÜ][a-zäöüß]{3,}\b")
    firsts = sorted({word for word in noun.findall(text) if len(word) < 10})

    def varied(found: re.Match[str]) -> str:
        return chance.choice(firsts) + found[0].lower() if chance.random() < 0.05 else found[0]

    path = folder / "larger.json"
    path.write_text(json.dumps([text, *(noun.sub(varied, text) for _ in range(times - 1))]), encoding="utf-8")
    return path
