import signal
lazy import json

import click

lazy from anea_graph.graph.cookbook import questions
lazy from anea_graph.graph.query import is_name, run_query
lazy from anea_graph.graph.statements import names_in
lazy from anea_graph.reading import read_text

from ..options import graph_option, rows_format_option
lazy from ..rows import print_rows


def _question_names(_ctx: click.Context, _param: click.Parameter, start: str) -> list[str]:
    return [name for name in names_in("cookbook") if name.startswith(start)]


@click.command()
@click.argument("cypher", required=False, shell_complete=_question_names)
@click.option(
    "--param",
    "params",
    multiple=True,
    metavar="NAME=VALUE",
    help="A value for $NAME: a number, true, false, a JSON list, or else text. NAME:=JSON leaves no doubt.",
)
@rows_format_option
@click.option("--write", is_flag=True, help="Allow the query to change the graph and to reach files.")
@click.option("--list", "listing", is_flag=True, help="List the cookbook's questions.")
@graph_option
def command(
    cypher: str | None, params: tuple[str, ...], format: str, write: bool, listing: bool, graph: str | None
) -> None:
    """Ask the graph, in Cypher or by the name of a cookbook question.

    CYPHER may be - for standard input.

    \b
    Example:
      anea-graph query --list
      anea-graph query below --param word=Maschine
      anea-graph query 'MATCH (t:Term {head: $head}) RETURN t.text' --param head=Pumpe --format csv
    """
    if listing:
        rows = [
            [q.name, q.text, [*q.required, *(f"{k}={v}" for k, v in q.defaults.items())]] for q in questions()
        ]
        return print_rows(["name", "question", "parameters"], rows, format)
    if cypher is None:
        raise click.UsageError("Give Cypher, or the name of a question from --list.")

    if cypher == "-":
        cypher = read_text("-").strip()
    values = dict(_parameter(param, guess=not is_name(cypher)) for param in params)
    # No handler runs during the embedded engine's statement, and this one may never end.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return print_rows(*run_query(cypher, values, graph, write), format)


def _parameter(param: str, guess: bool) -> tuple[str, object]:
    name, equals, text = param.partition("=")
    if not equals:
        raise click.BadParameter(f"{param!r} is not NAME=VALUE.", param_hint="--param")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if name.endswith(":"):
            raise click.BadParameter(f"{text!r} is not JSON.", param_hint="--param") from error
        return name, text
    # Only what would be written back the same is a number: 1.10 and 1e3 stay texts.
    typed = isinstance(value, list) or (isinstance(value, int | float) and str(value).lower() == text)
    return name.removesuffix(":"), value if name.endswith(":") or (guess and typed) else text
