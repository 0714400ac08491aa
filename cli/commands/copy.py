import click

lazy from anea_graph.graph.copying import copy_graph
lazy from anea_graph.progress import log

from ..options import graph_option


@click.command()
@click.argument("target", type=click.Path())
@click.option("--overwrite", is_flag=True, help="Remove the lexicon and the domains that TARGET holds.")
@graph_option
def command(target: str, overwrite: bool, graph: str | None) -> None:
    """Copy the whole graph to TARGET, a Neo4j address or a folder.

    Nobody can use TARGET's copy before all of it has arrived. Other programs' data stays as it is.

    \b
    Example:
      anea-graph copy bolt://localhost:7687
      anea-graph copy backup/ --graph bolt://localhost:7687
    """
    counts = copy_graph(graph, target, overwrite)
    summary = ", ".join(f"{label.lower()}s: {counts[label]:,}" for label in ("Page", "Domain", "Document"))
    log.info("Copied the graph to %s (%s).", target, summary)
