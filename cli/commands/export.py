import click

lazy from anea_graph.export.convert import convert

from ..options import CODEBOOK_FORMATS, DOCUMENT_FORMATS, output_option, overwrite_option


@click.command()
@click.argument("source", type=click.Path(allow_dash=True))
@output_option
@click.option(
    "--format",
    type=click.Choice([*CODEBOOK_FORMATS, *DOCUMENT_FORMATS]),
    metavar="NAME",
    help="Default: told by the output's ending.",
)
@click.option(
    "--language", type=click.Choice(["de", "en"]), default="de", show_default=True, help="Of the documents."
)
@overwrite_option
def command(source: str, output: str, format: str | None, language: str, overwrite: bool) -> None:
    """Write a codebook or annotated documents for another tool.

    \b
    SOURCE is a codebook:    csv, tsv, xlsx, skos (.ttl), patterns (.jsonl, for EntityRuler), json
    SOURCE is annotate's JSON Lines:  conll, spacy, label-studio, doccano, inception, html, jsonl

    An edited CSV or XLSX file works wherever a codebook does.

    \b
    Example:
      anea-graph export codebook.json -o codebook.xlsx
      anea-graph export codebook.xlsx -o codebook.json
      anea-graph export annotated.jsonl -o tasks.json --format label-studio
    """
    convert(source, output, format, language, overwrite)
