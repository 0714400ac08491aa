from typing import Any

import click

lazy from anea_graph.papers.fit import compare_classifiers, fit

from ..options import graph_option


def _parse_cues(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, list[str]]:
    cues: dict[str, list[str]] = {}
    for value in values:
        label, sign, nouns = value.rpartition("=")
        if not sign:
            raise click.BadParameter(f"{value!r} names no type. Write it as material=alloy,polymer.")
        cues.setdefault(label.strip(), []).extend(noun.strip() for noun in nouns.split(",") if noun.strip())
    return cues


@click.command(short_help="Learn to find problems and solutions in papers.")
@click.argument("papers", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--glossary",
    required=True,
    type=click.Path(),
    metavar="FILE",
    help="A table with the columns term and label.",
)
@click.option("-o", "--output", type=click.Path(), metavar="DIR", help="The folder for the fitted model.")
@click.option("--method", type=click.Choice(["anea", "paper"]), default="anea", show_default=True)
@click.option(
    "--cues",
    multiple=True,
    callback=_parse_cues,
    metavar="TYPE=NOUN,NOUN",
    help="The nouns that name a type, in place of its default ones. Repeat it for each type.",
)
@click.option("--split-acronyms", is_flag=True, help="Mark 'neural network (NN)' as two entities.")
@click.option("--trim-cues", is_flag=True, help="Mark only 'BERT' in 'BERT model'.")
@click.option(
    "--classifier",
    type=click.Choice(["rf", "knn", "svm", "mlp", "textcnn", "vote"]),
    help="With --method paper. Default: svm.",
)
@click.option(
    "--word2vec",
    type=click.Choice(["skipgram-5", "skipgram-10", "cbow-5", "cbow-10"]),
    help="With --method paper: the algorithm and its window. Default: skipgram-5.",
)
@click.option("--compare", is_flag=True, help="Print how the classifiers of --method paper do. Needs no -o.")
@click.option("--domain", metavar="NAME", help="Store the papers and their entities in the graph, as NAME.")
@graph_option
def command(
    papers: tuple[str, ...], glossary: str, output: str | None, compare: bool, **settings: Any
) -> None:
    """Learn to find problems and solutions in papers, from a glossary.

    \b
    Example:
      anea-graph fit scopus.csv --glossary glossary.tsv -o model
    """
    if output is None and not compare:
        raise click.UsageError("Missing option '-o' / '--output'.")
    unused = [name for name, value in settings.items() if value and name not in ("method", "graph")]
    if output is None and unused:
        raise click.UsageError(f"--{unused[0].replace('_', '-')} is for a fit, not for --compare. Add -o.")
    if compare and output is not None and "-" in papers:
        raise click.UsageError("--compare with -o reads the papers twice. Give them as a file.")
    if output is not None:
        fit(papers, glossary, output, **settings)
    if compare:
        click.echo(compare_classifiers(papers, glossary))
