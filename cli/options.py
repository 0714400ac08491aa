"""Options that several commands share."""

import click

CODEBOOK_FORMATS = ("csv", "tsv", "xlsx", "skos", "patterns", "json")
DOCUMENT_FORMATS = ("jsonl", "conll", "spacy", "label-studio", "doccano", "inception", "html")

output_option = click.option(
    "-o", "--output", type=click.Path(allow_dash=True), default="-", help="Default: standard output."
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace the output even if it holds another, edited codebook."
)
rows_format_option = click.option(
    "--format", type=click.Choice(["table", "json", "csv"]), default="table", show_default=True
)
host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="Beyond loopback, set a token in ANEA_TOKEN."
)
graph_option = click.option(
    "--graph",
    envvar="ANEA_GRAPH",
    show_envvar=True,
    type=click.Path(),
    metavar="FOLDER|URL",
    help="A folder for the embedded graph, or a bolt:// or neo4j:// address. Default: your data folder.",
)
text_column_option = click.option(
    "--text-column", metavar="NAME", help="The column or JSON key that holds the text, where that is unclear."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over the Dask cluster at this address."
)
