from contextlib import suppress
lazy import signal

import click

lazy from anea_graph.graph.local_neo4j import run_neo4j


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=7687, show_default=True, help="For Bolt.")
@click.option(
    "--home", type=click.Path(file_okay=False), help="Where it keeps its data. Default: your data folder."
)
@click.option("--heap", metavar="SIZE", help="Java's memory limit, such as 3g. Default: half the machine's.")
def command(port: int, home: str | None, heap: str | None) -> None:
    """Run a local Neo4j in the foreground, without Docker.

    It listens on loopback only. Its password is NEO4J_PASSWORD, or else one that is made and kept for you
    alone. It needs Java 25, and Maven 3.10 for the first start.

    \b
    Example:
      NEO4J_PASSWORD=my-long-secret anea-graph neo4j
      NEO4J_PASSWORD=my-long-secret anea-graph derive texts/ --graph bolt://localhost:7687
    """
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # or the server would outlive this process
        signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        run_neo4j(port, home, heap)
