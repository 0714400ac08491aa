from typing import Any

import click

lazy from anea_graph.annotation.training import train_ner
lazy from anea_graph.progress import log

from ..options import graph_option


@click.command(short_help="Train a spaCy NER model on annotated documents.")
@click.argument("annotated", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False), help="The model's folder.")
@click.option("--language", type=click.Choice(["de", "en"]), help="Default: that of the texts.")
@click.option(
    "--words",
    type=click.IntRange(1000),
    default=300_000,
    show_default=True,
    metavar="N",
    help="How many words training reads, repeats included. Its time grows with them.",
)
@click.option("--complete", is_flag=True, help="Every entity is marked, as in corrected annotations.")
@click.option("--codebook", type=click.Path(), help="Never mark the terms that this codebook rejects.")
@click.option(
    "--random-seed", "seed", default=0, show_default=True, metavar="N", help="Of all random choices."
)
@graph_option
def command(annotated: str, output: str, **options: Any) -> None:
    """Train a spaCy NER model that finds new terms from their context.

    ANNOTATED is JSON Lines, as `annotate` writes it. The folder works with `annotate` and `spacy.load`.

    \b
    Example:
      anea-graph train-ner annotated.jsonl -o model
      anea-graph annotate model new-texts/ -o found.jsonl
    """
    train_ner(annotated, output, **options)
    log.info("Saved the model in %s.", output)
