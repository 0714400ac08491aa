"""The questions in cypher/cookbook/. A file's first line asks one; `// $name = value` gives a default."""

import json
import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from ..errors import InputError
from ..progress import log
from .engine import Transaction
from .statements import names_in, source
lazy from .domains import no_such_domain


class Question(Struct):
    name: str
    text: str
    required: list[str]  # texts
    defaults: dict[str, Any]

    def bind(self, params: Mapping[str, Any]) -> dict[str, Any]:
        """Check the parameters, and give each the type that the question expects."""
        if not set(self.required) <= params.keys() <= {*self.required, *self.defaults}:
            options = " ".join(f"--param {name}=..." for name in self.required)
            optional = "".join(f" [--param {name}={value}]" for name, value in self.defaults.items())
            raise InputError(f"These parameters do not fit. Run: query {self.name} {options}{optional}")
        bound = dict(self.defaults)
        for name, value in params.items():
            try:
                bound[name] = type(self.defaults.get(name, ""))(value)
            except ValueError:
                raise InputError(f"The parameter {name} is {value!r}. Give a number.") from None
        return bound


def questions() -> list[Question]:
    """Return the cookbook's questions, each of which `query` runs by name."""
    return [_question(name) for name in names_in("cookbook")]


def check_names(tx: Transaction, question: Question, params: Mapping[str, Any]) -> None:
    """Find the name that left a question without an answer. An unknown word is an answer, and no fault."""
    for name in (params[key] for key in ("domain", "first", "second") if key in params):
        if not tx.run("domain/revision", domain=name):
            raise no_such_domain(tx, name)
    if params.get("label"):  # an empty one stands for any
        labels = [row["label"] for row in tx.run("domain/categories", domain=params["domain"])]
        if params["label"] not in labels:
            raise InputError(
                f"The domain {params['domain']!r} has no category {params['label']!r}. "
                f"It has {', '.join(map(repr, labels)) or 'none'}."
            )
    needs_documents = ":Document" in source(f"cookbook/{question.name}")
    if needs_documents and not tx.run("domain/count_mentions", domain=params["domain"])[0]["mentions"]:
        log.info("The domain has no annotated documents. To store them, run annotate with --domain.")
    if "word" in params and "domain" not in params and not tx.run("domain/pages", titles=[params["word"]]):
        if tx.run("lexicon/state"):
            log.info("The lexicon has no page %r. Give the base form, with its capital.", params["word"])
        else:
            log.info("The graph has no lexicon. Run `anea-graph ingest starter`, or check --graph.")


def _question(name: str) -> Question:
    cypher = source(f"cookbook/{name}")
    defaults = {key: json.loads(value) for key, value in re.findall(r"(?m)^// \$(\w+) = (.*)", cypher)}
    required = [key for key in dict.fromkeys(re.findall(r"\$(\w+)", cypher)) if key not in defaults]
    return Question(name, cypher.partition("\n")[0].removeprefix("// "), required, defaults)
