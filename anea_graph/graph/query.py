"""The user's own Cypher, and the cookbook's."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from .connect import GraphTarget, open_graph
from .cookbook import check_names, questions
from .engine import QueryError, Result, Row, Transaction

_TOKEN = re.compile(
    r"""(?P<quoted>'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`)|(?P<comment>//[^\r\n]*|/\*.*?\*/)|.""",
    re.DOTALL,
)
_READING_START = re.compile(r"(?i)\s*((EXPLAIN|PROFILE)\s+)?(MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL|SHOW)\b")
_FILE_SCAN = re.compile(r"(?i)LOAD\W+(FROM|CSV|WITH\W+HEADERS)\b")
# A call of anything but a subquery or a procedure that describes the schema.
_OTHER_CALL = re.compile(
    r"(?i)(?<![a-z_.:$])CALL\b(?!\s*([({]|(show_tables|show_connection|table_info|db_version"
    r"|db\.(labels|relationshipTypes|propertyKeys|schema\.\w+))\s*(\(|YIELD\b|$)))"
)
_REFUSED_WRITE = re.compile(r"(?i)read.only|read access mode")
_TRANSACTION_CONTROL = re.compile(r"(?i)\s*(BEGIN|COMMIT|ROLLBACK)\b")


def query(
    cypher: str, params: Mapping[str, Any] | None = None, graph: GraphTarget = None, write: bool = False
) -> list[Row]:
    """Run Cypher, or the cookbook's question of that name, and return its rows.

    Without `write` it can change nothing and reach no file. With it, several statements may be given: they
    run in one transaction. A node comes as its properties with `_label`, an edge with `_type`, and a path
    as `nodes` and `edges`.
    """
    return run_query(cypher, params or {}, graph, write).rows()


def run_query(cypher: str, params: Mapping[str, Any], graph: GraphTarget, write: bool) -> Result:
    if is_name(cypher):
        question = next((question for question in questions() if question.name == cypher), None)
        if question is None:
            raise InputError(f"{cypher!r} is neither Cypher nor in the cookbook. See `query --list`.")
        bound = question.bind(params)
        with open_graph(graph) as opened, opened.reading() as tx:
            result = tx.result(f"cookbook/{cypher}", bound)
            if not result.values:
                check_names(tx, question, bound)
            return _plain_result(tx, result)

    script = [(text, _checked(code, params, write)) for text, code in _statements(cypher)]
    if not script:
        raise InputError("The query is empty. Give Cypher, or a name from `query --list`.")
    with open_graph(graph) as opened, opened.writing() if write else opened.reading() as tx:
        try:
            results = [tx.execute(text, used) for text, used in script]
        except QueryError as error:
            if not write and _REFUSED_WRITE.search(str(error).partition("\n")[0]):
                raise _needs_write("would change the graph") from error
            raise InputError(f"{error}\nNothing was changed. The schema is in docs/graph.md.") from error
        if write:
            tx.run("engine/count_edit")
        return _plain_result(tx, results[-1])


def is_name(cypher: str) -> bool:
    return bool(re.fullmatch(r"[\w-]+", cypher))


def _statements(cypher: str) -> list[tuple[str, str]]:
    """Each statement without comments, and its code: the same with nothing inside its quotes.

    The engine gets no comments, so it cannot disagree with the checks on where one ends.
    """
    text: list[list[str]] = [[]]
    code: list[list[str]] = [[]]
    for token in _TOKEN.finditer(cypher):
        if token[0] == ";":
            text.append([])
            code.append([])
        else:
            text[-1].append(" " if token["comment"] else token[0])
            code[-1].append(" " if token["comment"] else "''" if token["quoted"] else token[0])
    pairs = (("".join(a).strip(), "".join(b).strip()) for a, b in zip(text, code, strict=True))
    return [pair for pair in pairs if pair[0]]


def _checked(code: str, params: Mapping[str, Any], write: bool) -> dict[str, Any]:
    """Return the parameters that a statement uses.

    Both engines refuse changes to the graph in a reading transaction, but still run what is refused here.
    """
    if _TRANSACTION_CONTROL.match(code):
        raise InputError("A query is one transaction already. Leave out BEGIN, COMMIT and ROLLBACK.")
    if not write:
        if not _READING_START.match(code):
            raise _needs_write("does not start like one that reads (MATCH, WITH, UNWIND, RETURN, CALL)")
        if _FILE_SCAN.search(code):
            raise _needs_write("would read a file")
        if _OTHER_CALL.search(code):
            raise _needs_write("calls a procedure that might change something or reach a file")
    used = re.findall(r"\$(\w+)", code)
    if missing := [name for name in used if name not in params]:
        raise InputError(f"The query uses ${missing[0]}. Give it with --param {missing[0]}=VALUE.")
    return {name: params[name] for name in used}


def _needs_write(cause: str) -> InputError:
    return InputError(f"The query {cause}, and queries are read-only. Add --write if you mean it.")


def _plain_result(tx: Transaction, result: Result) -> Result:
    def plain(value: Any) -> Any:
        if value is None or type(value) in (str, int, float):
            return value
        value = tx.plain(value)
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if type(value) is list else value

    return Result(result.columns, plain(result.values))
