"""Time every feature beside its baseline, and print a Markdown table. See docs/speed.md."""

import compileall
import operator
import os
import sys
import tempfile
import traceback
from importlib import import_module
from itertools import product
from pathlib import Path

import click
from harness import ROOT, Bench, Graphs, Snapshots

AREAS = (
    "derive",
    "annotate",
    "training",
    "files",
    "web",
    "service",
    "ingest",
    "sources",
    "graph",
    "papers",
    "papers_graph",
)
ENGINES = ("embedded", "neo4j")


@click.command(help=__doc__)
@click.argument("areas", nargs=-1, type=click.Choice(AREAS))
@click.option(
    "--data", required=True, type=click.Path(exists=True, path_type=Path), help="The public data sets."
)
@click.option("--engine", "engines", multiple=True, type=click.Choice(ENGINES), default=ENGINES)
@click.option("--scale", "scales", multiple=True, type=click.IntRange(1), default=(1, 10), show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def main(
    areas: tuple[str, ...], data: Path, engines: tuple[str, ...], scales: tuple[int, ...], repeats: int
) -> None:
    sys.path.append(str(ROOT / "tests"))  # its support modules start servers, clusters and browsers
    for package in ("anea_graph", "cli"):  # as an installation does
        compileall.compile_dir(ROOT / package, quiet=1)
    print("| job | time | peak memory | against its baseline | target |\n| --- | --- | --- | --- | --- |")
    failed = []
    with Snapshots(data.resolve()) as snapshots:
        for scale, area in product(scales, areas or AREAS):
            start = os.times()
            with tempfile.TemporaryDirectory() as folder, Graphs() as graphs:
                os.environ["ANEA_GRAPH"] = str(Path(folder, "default-graph"))
                empty = {engine: getattr(graphs, engine) for engine in ENGINES if engine in engines}
                try:
                    import_module(area).run(
                        Bench(data.resolve(), Path(folder), scale, empty, snapshots, repeats)
                    )
                except Exception:  # one fault must not cost the figures of all the other areas
                    traceback.print_exc()
                    failed.append(f"{area} at scale {scale}")
            *cpu, wall = map(operator.sub, os.times(), start)
            click.echo(f"{area} at scale {scale} took {wall:.0f} s, and {sum(cpu):.0f} s of CPU", err=True)
    if failed:
        raise click.ClickException(f"Not finished: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
