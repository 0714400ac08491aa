import lzma
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from support.domains import PLANT, derive_plant

from anea_graph.errors import InputError, SetupError
from anea_graph.graph.connect import open_graph
from anea_graph.graph.copying import copy_graph
from anea_graph.graph.domains import load_domain
from anea_graph.graph.engine import QueryError
from anea_graph.graph.query import query

ODD = [
    "",
    " a ",
    '"',
    '""',
    "'",
    "`",
    "\\",
    '\\"',
    "{a}",
    "[a,b]",
    "a\nb",
    "a\r\nb",
    "\r",
    "NULL",
    "😀",
    "\ufeffa",
    "$a",
]
texts = st.text(st.characters(codec="utf-8"), max_size=12)


@settings(max_examples=5, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(st.none() | texts, st.none() | st.lists(texts, max_size=3)), min_size=30, max_size=60)
)
@example([(text, [text, text]) for text in ODD] + [(None, None), ("a", []), ("a\0b", ["\0"])])
def test_bulk_loading_keeps_every_text(graph, values):
    rows = [{"id": f"{text}{i}", "text": text, "forms": forms} for i, (text, forms) in enumerate(values)]
    with graph.writing() as tx:
        tx.run("domain/delete_all_terms", domain="d")
        tx.add_nodes("Term", (row | {"count": i, "domain": "d"} for i, row in enumerate(rows)))
    assert (
        query(
            "MATCH (t:Term) RETURN t.id AS id, t.text AS text, t.forms AS forms ORDER BY t.count", {}, graph
        )
        == rows
    )


def test_a_failed_block_keeps_nothing(graph):
    with pytest.raises(KeyboardInterrupt), graph.writing() as tx:
        tx.add_nodes("Page", [{"id": "Motor"}])
        raise KeyboardInterrupt
    assert query("MATCH (p:Page) RETURN p", graph=graph) == []


@pytest.mark.parametrize(
    "fault",
    [
        lambda tx: tx.add_nodes("Concept", [{"id": "a"}]),
        lambda tx: tx.add_edges("BELOW", [{"from": "a", "to": "nowhere"}]),
    ],
    ids=["duplicate id", "loose edge"],
)
def test_nothing_is_kept_even_if_a_fault_is_swallowed(graph, fault):
    with pytest.raises((QueryError, SetupError)), graph.writing() as tx:
        tx.add_nodes("Concept", [{"id": "a"}])
        with pytest.raises(QueryError):
            fault(tx)
        tx.add_nodes("Concept", [{"id": "b"}])
    assert query("MATCH (c:Concept) RETURN c", graph=graph) == []


def test_an_inner_transaction_joins_the_outer_one(graph, graph_address):
    with graph.writing() as outer:
        outer.add_nodes("Page", [{"id": "Motor"}])
        with open_graph(graph_address) as again, again.reading() as inner:
            assert inner.run("domain/pages", titles=["Motor"]) == [{"id": "Motor"}]
    with graph.reading(), pytest.raises(RuntimeError), graph.writing():
        pass


def test_a_reader_sees_no_commit_that_comes_after_its_start(graph):
    def add(title):
        with graph.writing() as tx:
            tx.add_nodes("Page", [{"id": title}])

    add("Motor")
    writer = threading.Thread(target=add, args=["Pumpe"])
    with graph.reading() as tx:
        writer.start()
        writer.join(2)
        assert tx.run("domain/pages", titles=["Pumpe"]) == []
    writer.join()
    assert len(query("MATCH (p:Page) RETURN p", graph=graph)) == 2


def test_a_newer_format_is_refused(graph):
    query("MATCH (f:Format) SET f.version = 2", graph=graph, write=True)
    for transaction in (graph.reading, graph.writing):
        with pytest.raises(SetupError, match=r"format 2.*Upgrade"), transaction():
            pass


def test_a_graph_stored_in_format_1_opens(tmp_path):
    """The file is `store_plant`'s. If this fails, the schema or Ladybug has changed: raise the format."""
    stored = Path(__file__).with_name("format-1.lbug.xz")
    (tmp_path / "graph.lbug").write_bytes(lzma.decompress(stored.read_bytes()))
    assert load_domain(tmp_path, "plant") == PLANT
    assert copy_graph(tmp_path, tmp_path / "copy")["MENTIONS"] == 5  # reads every property
    derive_plant(tmp_path)


def test_reading_creates_no_graph(tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ("typo", "texts"):
        assert query("MATCH (d:Domain) RETURN d", graph=tmp_path / name) == []
    assert [path.name for path in tmp_path.rglob("*")] == ["texts"]


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="folder that you can write to"):
        query("RETURN 1", graph=tmp_path / "file" / "graph", write=True)


def test_a_file_is_not_taken_for_an_empty_graph(tmp_path):
    (tmp_path / "graph.lbug").touch()
    with pytest.raises(SetupError, match="is a file, but a graph is a folder"):
        query("RETURN 1", graph=tmp_path / "graph.lbug")


def test_a_damaged_file(tmp_path):
    (tmp_path / "graph.lbug").write_bytes(b"something else" * 1000)
    with pytest.raises(SetupError, match="Cannot open the graph"):
        query("RETURN 1", graph=tmp_path)


@pytest.mark.parametrize(
    "address",
    [
        "http://127.0.0.1:7474",
        "bolt://neo4j:secret@127.0.0.1",
        "bolt://127.0.0.1:x",
        "localhost:7687",
        "bolt://127.0.0.1:76870",
    ],
)
def test_a_wrong_kind_of_address(address):
    with pytest.raises(InputError, match="address") as caught:
        open_graph(address)
    assert "secret" not in str(caught.value)


READ_AS_ANOTHER_USER = """
import os, sys
from anea_graph.graph.query import query
query("RETURN 1", graph=sys.argv[1])  # imports all, while the program's files can still be read
os.chmod(f"{sys.argv[1]}/gate", 0o444)
if not os.getuid():
    os.setuid(65534)  # root may write every file
print(query("MATCH (d:Domain) RETURN d.name AS name", graph=sys.argv[1]))"""


def test_a_graph_in_a_shared_folder_is_read_although_its_lock_is_another_users():
    with tempfile.TemporaryDirectory() as folder:
        query("CREATE (:Domain {id: 'a', name: 'a'})", graph=folder, write=True)
        Path(folder).chmod(0o777)
        Path(folder, "graph.lbug").chmod(0o644)
        done = subprocess.run([sys.executable, "-c", READ_AS_ANOTHER_USER, folder], capture_output=True)
    assert done.stdout == b"[{'name': 'a'}]\n", done.stderr
