"""The domains in a graph: each is one codebook under a name."""

from pathlib import Path

from msgspec import Struct

from ..atomic import StrPath
from ..codebook.file import check, load_codebook
from ..codebook.model import Codebook
from ..errors import InputError
from . import stored_codebook
from .connect import GraphTarget, open_graph
from .engine import Transaction
from .mentions import removing_documents
lazy from ..export.codebooks import export_codebook


class DomainSummary(Struct):
    name: str
    origin: str  # derived or published
    categories: int
    terms: int
    documents: int


class NoSuchDomain(InputError):
    pass


def list_domains(graph: GraphTarget = None) -> list[DomainSummary]:
    with open_graph(graph) as opened, opened.reading() as tx:
        return [DomainSummary(**row) for row in tx.run("domain/list")]


def load_domain(graph: GraphTarget, name: str) -> Codebook:
    """Return a domain's whole codebook, with any edits made in the graph."""
    with open_graph(graph) as opened, opened.reading() as tx:
        stored = stored_codebook.read(tx, name)
        if stored is None:
            raise no_such_domain(tx, name)
        return stored.codebook


def domain_revision(graph: GraphTarget, name: str) -> str | None:
    """Return a text that changes when the domain's codebook does, or None if there is no such domain."""
    with open_graph(graph) as opened, opened.reading() as tx:
        rows = tx.run("domain/revision", domain=name)
    return "{checksum}.{edits}".format_map(rows[0]) if rows else None


def publish(codebook: Codebook | StrPath, domain: str | None = None, graph: GraphTarget = None) -> str:
    """Store a codebook in place of the domain's present one, and return the domain's name.

    The name is by default the codebook's own, or else its file's. `derive` does not overwrite the result.
    """
    if isinstance(codebook, Codebook):
        content, file_name = check(codebook, "The codebook"), ""
    else:
        content, file_name = load_codebook(codebook), Path(codebook).stem
    name = stored_codebook.check_name((content.domain or file_name) if domain is None else domain)
    with open_graph(graph) as opened, opened.writing() as tx:
        stored_codebook.write(tx, name, content, "published", stored_codebook.read(tx, name))
    return name


def export_domain(
    graph: GraphTarget, name: str, path: StrPath, format: str | None = None, overwrite: bool = False
) -> None:
    """Write a domain's codebook to a path, or "-" for standard output, as `export_codebook` does."""
    export_codebook(load_domain(graph, name), path, format or ("json" if path == "-" else None), overwrite)


def delete_domain(graph: GraphTarget, name: str) -> None:
    """Remove a domain with its categories, terms, hypernym graph and documents."""
    with open_graph(graph) as opened, opened.writing() as tx:
        if not tx.run("domain/domain", domain=name):
            raise no_such_domain(tx, name)
        with removing_documents(tx, name):
            for part in ("concepts", "all_terms", "categories"):
                tx.run(f"domain/delete_{part}", domain=name)


def link_heads(tx: Transaction) -> None:
    """Give every term its HAS_HEAD edge, where the lexicon has come to hold its head."""
    tx.add_edges("HAS_HEAD", tx.run("domain/unlinked_heads"))


def no_such_domain(tx: Transaction, name: str) -> NoSuchDomain:
    names = ", ".join(repr(row["name"]) for row in tx.run("domain/names"))
    advice = f"It has {names}." if names else "It has none: run `derive` or `publish`, or check --graph."
    return NoSuchDomain(f"The graph has no domain {name!r}. {advice}")
