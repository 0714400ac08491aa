import click

lazy from anea_graph.papers.report import report

from ..options import graph_option, output_option


@click.command(short_help="Write an HTML report on a domain's papers.")
@click.argument("domain")
@output_option
@click.option("--top", default=15, show_default=True, metavar="N", help="Terms to show of each type.")
@click.option("--skip", multiple=True, metavar="TERM", help="Leave out a term. May be repeated.")
@graph_option
def command(domain: str, output: str, top: int, skip: tuple[str, ...], graph: str | None) -> None:
    """Write an HTML report on a domain's papers: top terms, trends, heat map.

    \b
    Example:
      anea-graph fit scopus.csv --glossary glossary.tsv -o model --domain water
      anea-graph report water -o report.html
    """
    report(domain, output, top=top, skip=skip, graph=graph)
