"""The Cypher files, and the schema that some of them declare."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

CYPHER = files("anea_graph.cypher")


class Table(NamedTuple):
    """A node label or an edge type."""

    name: str
    columns: dict[str, str]  # property -> type
    ends: tuple[str, str] | None  # an edge's two labels

    @property
    def fields(self) -> dict[str, str]:
        """What a row holds, in order: the ids of an edge's ends, and the properties."""
        return ({"from": "STRING", "to": "STRING"} if self.ends else {}) | self.columns


@cache
def source(name: str) -> str:
    return CYPHER.joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def names_in(folder: str) -> list[str]:
    found = (file.name for file in CYPHER.joinpath(folder).iterdir())
    return sorted(name.removesuffix(".cypher") for name in found if name.endswith(".cypher"))


@cache
def statements(name: str) -> list[str]:
    """A file's statements, without comments. Each but the last ends its line with a semicolon."""
    text = re.sub(r"(?m)(^|\s)//.*", "", source(name))
    return [part.strip() for part in re.split(r"(?m);\s*$", text) if part.strip()]


def schema_statements() -> list[str]:
    return [statement for name in names_in("schema") for statement in statements(f"schema/{name}")]


@cache
def tables() -> dict[str, Table]:
    """The schema is written in Ladybug's terms. Neo4j, which has none, learns the same from here."""
    found = {}
    for statement in schema_statements():
        ((name, body),) = re.findall(r"(?s)(\w+)\s*\((.*)\)", statement)
        parts = [part.split() for part in body.split(",")]
        ends = (parts[0][1], parts.pop(0)[3]) if parts[0][0] == "FROM" else None
        found[name] = Table(name, {part[0].strip("`"): part[1] for part in parts}, ends)
    return found
