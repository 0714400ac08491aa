from typing import Any

import click

lazy from anea_graph.annotation.annotate import annotate
lazy from anea_graph.progress import log

from ..options import DOCUMENT_FORMATS, graph_option, output_option, scheduler_option, text_column_option


@click.command()
@click.argument("source", metavar="CODEBOOK_OR_DIR", type=click.Path(exists=True))
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@output_option
@click.option(
    "--format",
    type=click.Choice(DOCUMENT_FORMATS),
    help="Default: the one that the output's ending names (.xmi and .zip are inception), else jsonl.",
)
@click.option("--exact", is_flag=True, help="Mark only the codebook's own terms, and no unseen compounds.")
@click.option("--domain", metavar="NAME", help="Store the mentions in the graph too, under this domain.")
@click.option("--processes", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@text_column_option
@scheduler_option
@graph_option
def command(source: str, inputs: tuple[str, ...], output: str, **options: Any) -> None:
    """Mark the entities in a corpus.

    CODEBOOK_OR_DIR is a codebook, or a folder from `fit` or `train-ner`. An INPUT is a file, a folder,
    or - for standard input.

    \b
    Example:
      anea-graph annotate codebook.json texts/ -o annotated.jsonl
      anea-graph annotate codebook.json reports.csv --format label-studio -o tasks.json
    """
    log.info("%s", annotate(source, inputs, output, **options))
