import click
lazy from msgspec.structs import astuple

lazy from anea_graph.graph.domains import (
    DomainSummary,
    delete_domain,
    export_domain,
    list_domains,
    load_domain,
)
lazy from anea_graph.progress import log

from ..options import CODEBOOK_FORMATS, graph_option, output_option, overwrite_option, rows_format_option
lazy from ..codebook_table import print_codebook
lazy from ..rows import print_rows


@click.group()
def command() -> None:
    """List, show, export and delete the graph's domains.

    \b
    Example:
      anea-graph domains list
      anea-graph domains export plant -o plant.xlsx
    """


@command.command("list")
@rows_format_option
@graph_option
def list_command(format: str, graph: str | None) -> None:
    """List the domains with their sizes.

    \b
    Example:
      anea-graph domains list --format json
    """
    rows = [list(astuple(summary)) for summary in list_domains(graph)]
    if rows or format != "table":
        print_rows(list(DomainSummary.__struct_fields__), rows, format)
    else:
        log.info("The graph has no domains. Run `derive` or `publish`, or check --graph.")


@command.command()
@click.argument("name")
@graph_option
def show(name: str, graph: str | None) -> None:
    """Print a domain's categories.

    \b
    Example:
      anea-graph domains show plant
    """
    print_codebook(load_domain(graph, name))


@command.command()
@click.argument("name")
@output_option
@click.option(
    "--format", type=click.Choice(CODEBOOK_FORMATS), help="Default: by the output's ending, or json."
)
@overwrite_option
@graph_option
def export(name: str, output: str, format: str | None, overwrite: bool, graph: str | None) -> None:
    """Write a domain's codebook to a file.

    \b
    Example:
      anea-graph domains export plant -o plant.json
    """
    export_domain(graph, name, output, format, overwrite)


@command.command()
@click.argument("name")
@graph_option
def delete(name: str, graph: str | None) -> None:
    """Remove a domain with its terms and documents. The lexicon and codebook files stay.

    \b
    Example:
      anea-graph domains delete plant
    """
    delete_domain(graph, name)
    log.info("Deleted the domain %r.", name)
