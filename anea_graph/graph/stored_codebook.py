"""A codebook as nodes and edges, and back."""

import hashlib
from collections import Counter
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from ..codebook.model import Category, Codebook, Term
from ..errors import ConflictError, InputError
from .engine import Row, Transaction

MAX_NAME = 200

type Origin = Literal["derived", "published"]
type State = Origin | Literal["edited"]
type Placed = list[tuple[str, Row]]  # Term nodes, each with its category's label

# Of a term's keys, these are properties that queries can use. The others are kept together as JSON.
_PROPERTIES = ("forms", "count", "confidence", "head", "sense", "path", "reason")


class Stored(NamedTuple):
    codebook: Codebook
    state: State
    categories: dict[str, str]  # label -> id
    terms: Placed


def check_name(name: str) -> str:
    if not name.strip() or len(name) > MAX_NAME:
        raise InputError(f"A domain's name needs 1 to {MAX_NAME} characters. Give another with --domain.")
    return name


def node_id(*parts: str | int) -> str:
    """An id that is short whatever the text, since Neo4j cannot index a long one."""
    return hashlib.blake2b(msgspec.msgpack.encode(parts), digest_size=10).hexdigest()


def checksum(codebook: Codebook) -> str:
    content = replace(codebook, domain=None, format_version=None, checksum=None)
    return hashlib.blake2b(msgspec.json.encode(content, order="deterministic"), digest_size=10).hexdigest()


def read(tx: Transaction, name: str) -> Stored | None:
    found = tx.run("domain/domain", domain=name)
    if not found:
        return None
    domain = found[0]
    categories: dict[str, Row] = {
        row["id"]: _details(row) | {"label": row["label"], "terms": []}
        for row in tx.run("domain/categories", domain=name)
    }
    terms = []
    for row in tx.run("domain/terms", domain=name):
        category = categories[row.pop("category")]
        terms.append((category["label"], row))
        known = {key: row[key] for key in _PROPERTIES if row[key] is not None}
        category["terms"].append(_details(row) | known | {"term": row["text"]})
    content = {"domain": name, "areas": domain["areas"] or [], "categories": list(categories.values())}
    try:
        codebook = msgspec.convert(_details(domain) | content, Codebook)
    except msgspec.ValidationError as error:
        raise InputError(
            f"An edit has left the domain {name!r} incomplete: {error}. "
            "Mend it with `query --write`, or delete the domain and publish it again."
        ) from error
    state: State = domain["origin"] if checksum(codebook) == domain["checksum"] else "edited"
    return Stored(codebook, state, {category["label"]: key for key, category in categories.items()}, terms)


def read_finds(tx: Transaction, name: str) -> Placed:
    """The terms that annotation found beyond the codebook, with their ids and texts."""
    return [(row.pop("label"), row) for row in tx.run("domain/finds", domain=name)]


def protect(stored: Stored | None, remedy: str) -> None:
    if stored and stored.state != "derived":
        raise ConflictError(
            f"The graph holds the domain {stored.codebook.domain!r}, which someone has {stored.state}. "
            f"{remedy}, or choose another name with --domain."
        )


def write(tx: Transaction, name: str, codebook: Codebook, origin: Origin, old: Stored | None) -> Stored:
    """Replace the domain's codebook. Documents keep their mentions of the terms that remain."""
    listed = _listed_terms(name, codebook)
    nodes = {node["id"]: node for _, node in listed}
    finds = _lasting(read_finds(tx, name), codebook) if old else []
    kept = {node["id"] for _, node in finds}
    mentions: Counter[tuple[str, str]] = Counter()
    if old:
        kept |= {node["id"] for _, node in old.terms if nodes.get(node["id"]) == node}
        if stale := [row["id"] for row in tx.run("domain/term_ids", domain=name) if row["id"] not in kept]:
            heirs = {node["text"]: node["id"] for node in nodes.values()}
            for row in tx.run("domain/mentions_of", ids=stale):
                if row["text"] in heirs:
                    mentions[row["document"], heirs[row["text"]]] += row["count"]
            tx.run("domain/delete_terms", ids=stale)
        tx.run("domain/delete_categories", domain=name)

    categories = _add_categories(tx, name, codebook, origin)
    new = [node for node in nodes.values() if node["id"] not in kept]
    tx.add_nodes("Term", new)
    tx.add_edges(
        "IN_CATEGORY",
        (
            {"from": node["id"], "to": categories[label], "position": position}
            for position, (label, node) in enumerate(listed + finds)
        ),
    )
    if heads := list({node["head"] for node in new if node["head"]}):
        pages = {row["id"] for row in tx.run("domain/pages", titles=heads)}
        tx.add_edges("HAS_HEAD", ({"from": n["id"], "to": n["head"]} for n in new if n["head"] in pages))
    tx.add_edges("MENTIONS", ({"from": a, "to": b, "count": count} for (a, b), count in mentions.items()))
    return Stored(codebook, origin, categories, listed)


def _add_categories(tx: Transaction, name: str, codebook: Codebook, origin: Origin) -> dict[str, str]:
    domain = {"id": name, "name": name, "origin": origin, "checksum": checksum(codebook)}
    details = _json(replace(codebook, categories=[]), "categories", "areas", "domain")
    tx.add_nodes("Domain", [domain | {"areas": codebook.areas, "details": details}])
    categories = [_category_node(name, *numbered) for numbered in enumerate(codebook.categories)]
    tx.add_nodes("Category", categories)
    tx.add_edges("HAS_CATEGORY", ({"from": name, "to": category["id"]} for category in categories))
    return {category["label"]: category["id"] for category in categories}


def _category_node(name: str, position: int, category: Category) -> Row:
    node = {"id": node_id(name, category.label), "domain": name, "position": position}
    return node | {"label": category.label, "details": _json(replace(category, terms=[]), "label", "terms")}


def _listed_terms(name: str, codebook: Codebook) -> Placed:
    seen: Counter[str] = Counter()  # a category may list a term twice
    terms = []
    for category, term in codebook.placed():
        terms.append((category.label, term_node(name, term, seen[term.term], listed=True)))
        seen[term.term] += 1
    return terms


def _lasting(finds: Placed, codebook: Codebook) -> Placed:
    """Those whose category is still there, and on which the codebook has no word."""
    labels = {category.label for category in codebook.categories}
    decided = {term.term for _, term in codebook.placed()} | {term.term for term in codebook.rejected}
    return [(label, node) for label, node in finds if label in labels and node["text"] not in decided]


def term_node(name: str, term: Term, variant: str | int, listed: bool) -> Row:
    node = {"id": node_id(name, term.term, variant), "domain": name, "text": term.term, "listed": listed}
    properties = {key: getattr(term, key) for key in _PROPERTIES}
    return node | properties | {"details": _json(term, "term", *_PROPERTIES)}


def _json(struct: msgspec.Struct, *elsewhere: str) -> str | None:
    rest = {key: value for key, value in msgspec.to_builtins(struct).items() if key not in elsewhere}
    return msgspec.json.encode(rest).decode() if rest else None


def _details(row: Row) -> dict[str, Any]:
    return msgspec.json.decode(row["details"] or "{}", type=dict[str, Any])
