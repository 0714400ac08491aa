"""A domain of papers as one HTML page that needs no script, no font and no network."""

import math
from collections.abc import Collection
from importlib.resources import files

lazy import jinja2

from ..atomic import StrPath
from ..codebook.file import TABLE_SUFFIXES
from ..corpus.results import is_codebook
from ..errors import ConflictError, InputError
from ..export import writer
from ..graph.connect import GraphTarget
from ..reading import suffix_of
from .overview import overview

MAX_TOP = 50
_OTHER_KINDS = {*TABLE_SUFFIXES, ".json", ".jsonl", ".ris", ".bib", ".nbib", ".pdf", ".docx"}


def report(
    domain: str,
    output: StrPath = "-",
    *,
    top: int = 15,
    skip: Collection[str] = (),
    graph: GraphTarget = None,
) -> None:
    """Write the `top` terms of each type, their trends, and a heat map of which occur together.

    The terms in `skip` are left out.
    """
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"A report cannot show {top} terms of a type. Choose 1 to {MAX_TOP}.")
    if is_codebook(output):
        raise ConflictError(f"{output} is a codebook, and would be overwritten. Name an .html file.")
    if suffix_of(output) in _OTHER_KINDS:
        raise InputError(f"A report is a web page, so {output} cannot hold it. Name an .html file.")
    templates = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {
        "number": "{:,}".format,
        "percent": _percent,
        "points": _points,
        "ceiling": _ceiling,
    }
    skip = [skip] if isinstance(skip, str) else skip
    folder = files(__package__)
    template = templates.from_string(folder.joinpath("report.html").read_text("utf-8"))
    style = folder.joinpath("report.css").read_text("utf-8")
    page = template.render(vars(overview(domain, graph, top, skip)), style=style).encode()
    with writer.output(output) as file:
        file.write(page)


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0995 or share == 0 else f"{share:.1%}" if share >= 0.0005 else "<0.1%"


def _points(values: list[float], peak: float, width: int, height: int) -> str:
    """The points of an SVG line from left to right, with `peak` at the top."""
    step = width / (len(values) - 1)
    return " ".join(
        f"{i * step:.1f},{height * (1 - value / (peak or 1)):.1f}" for i, value in enumerate(values)
    )


def _ceiling(peak: float) -> float:
    """The top of an axis whose quarters are round numbers."""
    unit: float = 10.0 ** math.floor(math.log10(peak or 1))
    return min(
        1.0, next(step * unit for step in (1, 1.2, 1.6, 2, 2.4, 3.2, 4, 6, 8, 10.0001) if step * unit >= peak)
    )
