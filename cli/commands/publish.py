import click

lazy from anea_graph.graph.domains import publish
lazy from anea_graph.progress import log

from ..options import graph_option


@click.command(short_help="Store an edited codebook in the graph.")
@click.argument("codebook", type=click.Path())
@click.option("--domain", metavar="NAME", help="Default: the codebook's own domain, or else its file's name.")
@graph_option
def command(codebook: str, domain: str | None, graph: str | None) -> None:
    """Store an edited codebook in the graph, in place of the domain's present one.

    `derive` does not overwrite a published domain unless it is told to.

    \b
    Example:
      anea-graph publish codebook.json --domain plant
    """
    log.info("Published %s as the domain %r.", codebook, publish(codebook, domain, graph))
