"""Time every feature beside its baseline, and print a Markdown table. See docs/speed.md."""

import compileall
import operator
import os
import signal
import sys
import tempfile
import traceback
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import TextIO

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
ON_ONE_ENGINE = [f"{area}:{engine}" for area, engine in product(AREAS, ENGINES)]


@click.command(help=f"{__doc__}\n\nThe areas are {', '.join(AREAS)}. `ingest:neo4j` is one on one engine.")
@click.argument("areas", nargs=-1, type=click.Choice([*AREAS, *ON_ONE_ENGINE]), metavar="[AREA[:ENGINE]]...")
@click.option(
    "--data", required=True, type=click.Path(exists=True, path_type=Path), help="The public data sets."
)
@click.option(
    "--scale",
    "scales",
    multiple=True,
    type=click.FloatRange(0.05),
    default=(1, 10),
    show_default=True,
    help="Times the usual size. A fraction only shows that the jobs run.",
)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="Of short commands.")
@click.option("--inputs", type=click.Path(path_type=Path), help="Keep the larger inputs here for later runs.")
@click.option("-o", "--output", type=click.File("a", "utf-8"), help="Add each line to this file as it comes.")
def main(
    areas: tuple[str, ...],
    data: Path,
    scales: tuple[float, ...],
    repeats: int,
    inputs: Path | None,
    output: TextIO | None,
) -> None:
    def write(line: str) -> None:
        for file in filter(None, (sys.stdout, output)):
            print(line, file=file, flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers stop too
    sys.path.append(str(ROOT / "tests"))  # its support modules start servers, clusters and browsers
    for package in ("anea_graph", "cli"):  # as an installation does
        compileall.compile_dir(ROOT / package, quiet=1)
    write("| job | time | peak memory | against its baseline | target |\n| --- | --- | --- | --- | --- |")
    failed, data = [], data.resolve()
    with Snapshots(data) as snapshots:
        for scale, choice in product(scales, areas or AREAS):
            start, (area, *engines) = os.times(), choice.split(":")
            with tempfile.TemporaryDirectory() as scratch, Graphs() as graphs:
                folder = Path(scratch)
                os.environ["ANEA_GRAPH"] = str(folder / "default-graph")
                empty = {engine: getattr(graphs, engine) for engine in engines or ENGINES}
                bench = Bench(
                    data, folder, (inputs or folder).resolve(), scale, empty, snapshots, repeats, write
                )
                try:
                    import_module(area).run(bench)
                except Exception:  # one fault must not cost the figures of all the other areas
                    traceback.print_exc()
                    failed.append(f"{choice} at scale {scale:g}")
            *cpu, wall = map(operator.sub, os.times(), start, strict=True)
            click.echo(
                f"{choice} at scale {scale:g} took {wall:.0f} s, and {sum(cpu):.0f} s of CPU", err=True
            )
    if failed:
        raise click.ClickException(f"Not finished: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
