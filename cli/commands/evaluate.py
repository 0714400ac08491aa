from typing import Any
lazy import json

import click
lazy import msgspec

lazy from anea_graph.codebook.file import encode
lazy from anea_graph.evaluation.ratings import score_ratings, silver_codebook
lazy from anea_graph.evaluation.spans import score_spans
lazy from anea_graph.evaluation.types import score_types

from ..options import output_option

FILE = click.Path()


@click.group(short_help="Score a codebook or annotations against human judgements.")
def command() -> None:
    """Score a codebook or annotations against human judgements. Scores are printed as JSON.

    \b
    Example:
      anea-graph evaluate types codebook.json examples/schichtberichte.gold.jsonl
    """


@command.command()
@click.argument("codebook", type=FILE)
@click.argument("gold", type=FILE)
def types(codebook: str, gold: str) -> None:
    """How well the categories separate gold entity types.

    \b
    Example:
      anea-graph evaluate types codebook.json examples/schichtberichte.gold.jsonl
    """
    _print(score_types(codebook, gold))


@command.command()
@click.argument("annotated", type=FILE)
@click.argument("gold", type=FILE)
def spans(annotated: str, gold: str) -> None:
    """Precision, recall and F1 for each type, against gold spans.

    \b
    Example:
      anea-graph evaluate spans annotated.jsonl gold.jsonl
    """
    _print(score_spans(annotated, gold))


@command.command()
@click.argument("codebook", type=FILE)
@click.argument("ratings", type=FILE)
def ratings(codebook: str, ratings: str) -> None:
    """TS, LS and AS by the ratings of a study.

    \b
    Example:
      anea-graph evaluate ratings codebook.json ratings.jsonl
    """
    _print(score_ratings(codebook, ratings))


@command.command()
@click.argument("ratings", type=FILE)
@output_option
@click.option("--overwrite", is_flag=True, help="Replace the file even if it was edited.")
def silver(ratings: str, output: str, overwrite: bool) -> None:
    """Build a silver codebook from the ratings of a study.

    \b
    Example:
      anea-graph evaluate silver ratings.jsonl -o silver.json
    """
    codebook = silver_codebook(ratings, None if output == "-" else output, overwrite)
    if output == "-":
        click.echo(encode(codebook), nl=False)


def _print(scores: object) -> None:
    def rounded(text: str) -> float:
        return round(float(text), 3)

    values: Any = json.loads(msgspec.json.encode(scores), parse_float=rounded)
    click.echo(json.dumps(values, ensure_ascii=False, indent=2))
