import os

import click

lazy from anea_graph.web.review import review

from ..options import graph_option, host_option, text_column_option


@click.command()
@click.argument("codebook", type=click.Path(dir_okay=False))
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=click.Path(allow_dash=True))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8765, or else a free one.")
@host_option
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser. Default: yes.")
@text_column_option
@graph_option
def command(
    codebook: str,
    inputs: tuple[str, ...],
    port: int | None,
    host: str,
    browser: bool,
    text_column: str | None,
    graph: str | None,
) -> None:
    """Correct a codebook in the browser.

    Each edit is saved to CODEBOOK at once. With the texts as INPUT, the page also shows them annotated,
    counts their coverage and can suggest more terms.

    \b
    Example:
      anea-graph review codebook.json texts/
    """
    token = os.environ.get("ANEA_TOKEN")
    review(
        codebook,
        inputs,
        port=port,
        host=host,
        token=token,
        browser=browser,
        graph=graph,
        text_column=text_column,
    )
