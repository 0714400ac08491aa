"""The figures of a domain of papers: what is frequent, what is rising, and what goes with what."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from ..graph.connect import GraphTarget, open_graph
from ..graph.domains import no_such_domain
from ..graph.engine import Row, Transaction
from ..progress import log
from .variants import key_of

MOVERS = 8
_MOVERS_READ = 100_000  # of all types and both directions, the largest first
_STEADY = 50  # papers in a period: a share of fewer is mostly noise
_PERIODS = (4, 30)  # a small corpus gets a rough trend all the same, and a large one no finer than this


@dataclass
class Period:
    first: int
    last: int
    papers: int

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass
class Ranked:
    term: str
    papers: int
    trend: list[float]  # its share of each period's papers


@dataclass
class Type:
    label: str
    terms: int
    top: list[Ranked]
    rising: list[Row]  # as the cookbook's papers-rising gives them
    fading: list[Row]


@dataclass
class HeatMap:
    rows: Type
    columns: Type
    papers: Counter[tuple[str, str]]


@dataclass
class Overview:
    domain: str
    papers: int
    undated: int
    periods: list[Period]
    types: list[Type]
    heat_maps: list[HeatMap]


def overview(domain: str, graph: GraphTarget, top: int, skip: Collection[str]) -> Overview:
    with open_graph(graph) as opened, opened.reading() as tx:
        if not tx.run("domain/domain", domain=domain):
            raise no_such_domain(tx, domain)
        years = {row["year"]: row["papers"] for row in tx.run("papers/years", domain=domain)}
        papers, undated = sum(years.values()), years.pop(None, 0)
        if not papers:
            raise InputError(
                f"The domain {domain!r} has no papers. Store them with fit or annotate --domain."
            )
        periods = _periods(years)
        categories = tx.run("cookbook/categories", domain=domain)
        movers = tx.run(
            "cookbook/papers-rising", domain=domain, label="", since=0, direction=0, limit=_MOVERS_READ
        )
        skipped = _named(tx, domain, skip) if skip else set()
        types = [_type(tx, domain, row, periods, movers, top, skipped) for row in categories]
        types = sorted((each for each in types if each.top), key=lambda each: each.label.lower() != "problem")
        heat_maps = [_heat_map(tx, domain, types[0], other) for other in types[1:]]
    return Overview(domain, papers, undated, periods, types, heat_maps)


def _named(tx: Transaction, domain: str, spellings: Collection[str]) -> set[str]:
    """The terms that have these spellings. A term's own name outranks another's acronym."""
    rows = tx.run("domain/terms", domain=domain)
    terms = {key_of(form): row["text"] for row in rows for form in row["forms"] or ()}
    terms |= {key_of(row["text"]): row["text"] for row in rows}
    if unknown := [spelling for spelling in spellings if key_of(spelling) not in terms]:
        log.warning("The domain has no term %s to skip. Check the spelling.", " or ".join(map(repr, unknown)))
    return {terms[key] for key in map(key_of, spellings) if key in terms}


def _periods(years: dict[int, int]) -> list[Period]:
    """The years, with each thin one joined to its neighbours."""
    total = sum(years.values())
    least = max(min(_STEADY, total // _PERIODS[0]), total // _PERIODS[1])
    periods: list[Period] = []
    for year in sorted(years):
        if periods and periods[-1].papers < least:
            periods[-1].last = year
            periods[-1].papers += years[year]
        else:
            periods.append(Period(year, year, years[year]))
    if len(periods) > 1 and periods[-1].papers < least:
        thin = periods.pop()
        periods[-1].last = thin.last
        periods[-1].papers += thin.papers
    return periods


def _type(
    tx: Transaction,
    domain: str,
    category: Row,
    periods: list[Period],
    movers: list[Row],
    top: int,
    skip: set[str],
) -> Type:
    label, terms = category["label"], category["terms"]

    def first(rows: Iterable[Row], count: int) -> list[Row]:
        return list(islice((row for row in rows if row["term"] not in skip), count))

    ranking = first(tx.run("cookbook/papers-top", domain=domain, label=label, limit=top + len(skip)), top)
    if not ranking:
        return Type(label, terms, [], [], [])
    by_year: dict[str, Counter[int]] = defaultdict(Counter)
    for row in tx.run("papers/term_years", domain=domain, terms=[row["term"] for row in ranking]):
        by_year[row["term"]][row["year"]] += row["papers"]

    def trend(term: str) -> list[float]:
        return [sum(by_year[term][year] for year in range(p.first, p.last + 1)) / p.papers for p in periods]

    rising, fading = (
        first((row for row in movers if row["label"] == label and row["change"] * sign > 0), MOVERS)
        for sign in (1, -1)
    )
    ranked = [Ranked(row["term"], row["papers"], trend(row["term"])) for row in ranking]
    return Type(label, terms, ranked, rising, fading)


def _heat_map(tx: Transaction, domain: str, rows: Type, columns: Type) -> HeatMap:
    first, second = ([ranked.term for ranked in each.top] for each in (rows, columns))
    pairs = tx.run("papers/together", domain=domain, rows=first, columns=second)
    return HeatMap(rows, columns, Counter({(row["first"], row["second"]): row["papers"] for row in pairs}))
