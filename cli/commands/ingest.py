import click

lazy from anea_graph.lexicon.ingest import ingest
lazy from anea_graph.lexicon.live import fetch_missing

from ..options import graph_option


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--live", is_flag=True, help="The arguments are words: fetch their pages from de.wiktionary.org."
)
@graph_option
def command(sources: tuple[str, ...], live: bool, graph: str | None) -> None:
    """Load lexicon files into the graph.

    A SOURCE is a file, a folder or a URL: wiktextract's JSON Lines, a Wiktionary dump, a page as wikitext or
    saved HTML, OpenThesaurus's database dump, or your own table of term and hypernym. "wiktionary" downloads
    the whole German edition, and "starter" the small lexicon that derive loads by itself.

    \b
    Example:
      anea-graph ingest wiktionary
      anea-graph ingest our-terms.csv
      anea-graph ingest --live Kreiselpumpe Stellventil
    """
    if live:
        click.echo(fetch_missing(graph, sources))
    else:
        click.echo(ingest(sources, graph))
