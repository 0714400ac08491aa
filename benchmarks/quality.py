"""Print the three methods' quality side by side, and the default's without each ingredient.

    python benchmarks/quality.py DATA

DATA is the folder of public data sets that docs/speed.md describes.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from harness import ROOT

import anea_graph
from anea_graph.derivation.settings import Ingredient, Method
from anea_graph.spacy_models import model_folder


def main(data: Path) -> None:
    typed = {
        "recipes": (data / "german/recipes.texts.jsonl", data / "german/recipes.gold.jsonl"),
        "shift reports": (ROOT / "examples/schichtberichte", ROOT / "examples/schichtberichte.gold.jsonl"),
    }
    rated = ("databases", "softwaredev")
    fields = sorted((ROOT / "examples/fields").glob("*.jsonl"))
    by_field: dict[str, list[float]] = {}

    def row(name: str, graph: Path, **settings: Any) -> None:
        def derive(texts: Path) -> anea_graph.Codebook:
            return anea_graph.derive(texts, graph=graph, max_categories=25, **settings)

        by_field[name] = [anea_graph.score_types(derive(field), field).f1 for field in fields]
        cells = [f"{fmean(by_field[name]):.3f}"]
        cells += [f"{anea_graph.score_types(derive(texts), gold).f1:.3f}" for texts, gold in typed.values()]
        for corpus in rated:
            codebook = derive(data / f"study/{corpus}.json")
            scores = anea_graph.score_ratings(codebook, data / f"study/{corpus}.ratings.jsonl")
            cells += [f"{scores.TS:.2f} at {scores.study_terms}", f"{scores.LS:.2f}" if scores.LS else "–"]
        print_row(name, cells)

    ratings = [f"{corpus} {score}" for corpus in rated for score in ("TS", "LS")]
    print_header([*(f"{name} F1" for name in ("nine fields", *typed)), *ratings])
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder, "snapshot")
        anea_graph.ingest(data / "lexicon/dewiktionary-nouns.jsonl.xz", snapshot)
        for method in get_args(Method):
            row(f"`{method}`", snapshot, method=method)
        row("`anea`, starter lexicon", Path(folder, "starter"))
        for ingredient in get_args(Ingredient):
            row(f"without {ingredient}", snapshot, without=[ingredient])
        os.environ["ANEA_MODEL_DE"] = str(model_folder("de"))
        row("with `de_core_news_md`'s vectors", snapshot)
    print_header([field.stem for field in fields])
    for method in get_args(Method):
        print_row(f"`{method}`", [f"{f1:.2f}" for f1 in by_field[f"`{method}`"]])


def print_header(columns: list[str]) -> None:
    print(f"\n| | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")


def print_row(name: str, cells: list[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
