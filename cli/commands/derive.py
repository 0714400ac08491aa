import gc
import shlex
from collections.abc import Iterable
from itertools import chain
from typing import Any

import click

lazy from anea_graph.codebook.file import encode
lazy from anea_graph.corpus.wikipedia import read_category
lazy from anea_graph.derivation.derive import derive
lazy from anea_graph.progress import log

from ..options import graph_option, scheduler_option, text_column_option
lazy from ..codebook_table import print_codebook

SHARE = click.FloatRange(0, 1)


@click.command(short_help="Derive a codebook from German texts.")
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "-o", "--output", type=click.Path(allow_dash=True), help="The codebook's JSON file, or - to print it."
)
@click.option(
    "--method",
    type=click.Choice(["anea", "paper", "clustering"]),
    help="anea (the default), the published method, or its clustering baseline.",
)
@click.option("--domain", metavar="NAME", help="Its name in the graph. Default: the first input's name.")
@click.option(
    "--overwrite", is_flag=True, help="Replace a codebook even if it was edited, seeded or published."
)
@click.option(
    "--seed", type=click.Path(), metavar="CODEBOOK", help="Keep its decisions, and fill in round them."
)
@click.option(
    "--max-categories",
    type=click.IntRange(1),
    help="At most this many, but a seed keeps all its own. Default: 25 for anea.",
)
@click.option(
    "--min-size", type=click.IntRange(2), help="The fewest terms in a category. Default: 3 for anea, else 5."
)
@click.option("--min-confidence", type=SHARE, help="Leave out less certain terms (anea). Default: 0.25.")
@click.option("--digits", is_flag=True, help="Also take terms with digits, such as CO2-Sensor.")
@click.option(
    "--examples/--no-examples", default=None, help="Quote two sentences for each term. Default: yes."
)
@click.option(
    "--area", "areas", metavar="NAME", multiple=True, help="A subject area of the texts. Default: found."
)
@click.option(
    "--d-max", type=click.IntRange(1, 10), help="The most edges from a term to its label. Default: 5."
)
@click.option(
    "--rounds", type=click.IntRange(1, 10), help="Growing rounds. Default: 3 for anea, 2 for paper."
)
@click.option(
    "--terms", type=click.IntRange(1), help="Terms to annotate (paper, clustering). Default: by formula."
)
@click.option("--min-term-similarity", type=SHARE, help="The filter on T (paper). Default: 0.2.")
@click.option("--min-label-similarity", type=SHARE, help="The filter on L (paper). Default: 0.3.")
@click.option(
    "--max-share", type=SHARE, help="A category's largest share of the terms (paper). Default: 0.15."
)
@click.option("--voting/--no-voting", default=None, help="Let three runs vote (paper). Default: yes.")
@click.option(
    "--vote-step", type=click.IntRange(1), help="The runs' difference in terms (paper). Default: 40."
)
@click.option("--vectors", type=click.Path(), help="A fastText model (.bin) in place of spaCy's vectors.")
@click.option("--live", is_flag=True, help="Send the texts' nouns to Wiktionary, to fetch missing pages.")
@click.option("--wikipedia", metavar="CATEGORY", help="Read the articles of a German Wikipedia category.")
@text_column_option
@scheduler_option
@graph_option
def command(inputs: tuple[str, ...], output: str | None, wikipedia: str | None, **options: Any) -> None:
    """Derive labelled categories of the terms in German texts, store them in the graph, and print them.

    INPUT is a file, a folder, or - for standard input.

    \b
    Example:
      anea-graph derive examples/schichtberichte -o codebook.json
    """
    if not inputs and not wikipedia:
        raise click.UsageError(
            "Name the files or folders that hold your texts, or a category with --wikipedia."
        )
    gc.set_threshold(100_000)  # or the collector goes through the lexicon and the counts again and again
    given = {name: value for name, value in options.items() if value not in (None, ())}
    sources: Iterable[Any] = inputs
    if wikipedia:
        sources = chain(inputs, read_category(wikipedia))
        given.setdefault("domain", wikipedia)
    if output == "-":
        click.echo(encode(derive(sources, **given)), nl=False)
        return
    codebook = derive(sources, output, **given)
    print_codebook(codebook)
    if output:
        files = [name for name in inputs if name != "-"]
        review = shlex.join(["anea-graph", "review", output, *(files if len(files) <= 3 else [])])
        log.info(f'Saved to {output}, and in the graph as "{codebook.domain}". Next: {review}')
    else:
        log.info(f'Stored in the graph as "{codebook.domain}". Add -o codebook.json for a file to review.')
