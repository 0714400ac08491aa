import click
lazy import msgspec

lazy from anea_graph.derivation.explain import explain

from ..options import graph_option
lazy from ..rows import visible


@click.command(short_help="Say why a term is in its category, or in none.")
@click.argument("codebook", type=click.Path())
@click.argument("term")
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
@graph_option
def command(codebook: str, term: str, style: str, graph: str | None) -> None:
    """Say why TERM is in its category of CODEBOOK, or why it is in none.

    \b
    Example:
      anea-graph explain codebook.json Kreiselpumpe
    """
    found = explain(codebook, term, graph=graph)
    if style == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(found)))
        return
    place = f"the category {found.category}" if found.category else "no category"
    click.echo(click.style(visible(found.term), bold=True) + visible(f" is in {place}: {found.reason}."))
    facts = {
        "Confidence": None if found.confidence is None else f"{found.confidence:.2f}",
        "Head": found.head,
        "Sense": found.sense,
        "Path": " → ".join(dict.fromkeys([found.term, *found.path])) if found.path else None,
        "Runner-up": found.runner_up,
        "Scores": ", ".join(f"{name} {score:g}" for name, score in found.scores.items()),
        "Mentions": found.count,
        "Forms": ", ".join(found.forms),
        "Examples": f"\n{'':14}".join(found.examples),
        "Similar": ", ".join(found.similar),
    }
    for name, value in facts.items():
        if value:
            click.echo(visible(f"  {name:12}{value}"))
