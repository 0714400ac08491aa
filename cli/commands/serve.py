import os

import click

lazy from anea_graph.web.serve import serve

from ..options import graph_option, host_option


def _named_folders(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    folders: dict[str, str] = {}
    for value in values:
        name, _, folder = value.partition("=")
        if not (name and folder) or "/" in name or name in folders:
            raise click.BadParameter(
                f"{value!r} is not NAME=DIR with a name of its own, such as papers=model/."
            )
        folders[name] = folder
    return folders


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8000, help="Default: 8000.")
@host_option
@click.option(
    "--extractor",
    "extractors",
    multiple=True,
    metavar="NAME=DIR",
    callback=_named_folders,
    help="Also serve a folder that fit or train-ner wrote. May be repeated.",
)
@graph_option
def command(port: int, host: str, extractors: dict[str, str], graph: str | None) -> None:
    """Serve the graph's domains and lexicon over HTTP.

    The routes are described at /docs. A newly published codebook is served without a restart.

    \b
    Example:
      anea-graph serve --port 8000 --extractor papers=model/
      curl localhost:8000/domains
    """
    serve(port=port, host=host, token=os.environ.get("ANEA_TOKEN"), extractors=extractors, graph=graph)
