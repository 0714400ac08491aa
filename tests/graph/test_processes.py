"""Several processes on one graph, and processes that are killed or short of room."""

import resource
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.domains import PLANT, codebook, derive_plant

from anea_graph.codebook.file import save_codebook
from anea_graph.errors import SetupError
from anea_graph.graph.connect import open_graph
from anea_graph.graph.domains import delete_domain, list_domains, load_domain
from anea_graph.graph.query import query

# Derives a domain again and again, each time with 300 terms that all carry the round's number.
WRITER = """
import sys
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.graph.connect import open_graph
from anea_graph.graph.draft import draft_domain

address, name, rounds = sys.argv[1:]
with open_graph(address) as graph:
    for number in range(int(rounds)):
        terms = [Term(f"{number} {i}") for i in range(300)]
        with draft_domain(graph, name) as draft:
            draft.walk([(term.term, "top") for term in terms], [], 2)
            draft.finish(Codebook(categories=[Category(label=str(i), terms=terms[i::3]) for i in range(3)]))
            print("committing", flush=True)
"""


def writer(address, name, rounds):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, address, name, str(rounds)], stdout=subprocess.PIPE
    )


def assert_whole(graph, name):
    numbers = [term.term.split()[0] for _, term in load_domain(graph, name).placed()]
    assert len(numbers) == 300
    assert len(set(numbers)) == 1
    edges = query("MATCH (:Concept {domain: $name})-[:BELOW]->() RETURN count(*) AS n", {"name": name}, graph)
    assert edges == [{"n": 300}]


def test_four_writers_on_a_new_graph_and_a_reader_that_never_sees_half(graph, graph_address):
    writers = [writer(graph_address, name, 3) for name in ("a", "a", "b", "c")]
    while any(process.poll() is None for process in writers):
        for domain in list_domains(graph):
            assert (domain.categories, domain.terms) == (3, 300)
            assert_whole(graph, domain.name)
    for process in writers:
        assert process.communicate()[0].count(b"committing") == 3
        assert process.returncode == 0
    assert [domain.name for domain in list_domains(graph)] == ["a", "b", "c"]


def test_a_killed_writer_leaves_a_whole_graph(graph, graph_address):
    derive_plant(graph)
    for delay in (0, 0.01, 0.03, 0.1):
        with writer(graph_address, "a", 1000) as process:
            process.stdout.readline()
            process.stdout.readline()
            time.sleep(delay)
            process.kill()
        assert load_domain(graph, "plant") == PLANT
        assert_whole(graph, "a")
    derive_plant(graph, "a")
    assert load_domain(graph, "a").categories == PLANT.categories


@pytest.mark.parametrize("room", [0.5, 1], ids=["while copying", "while committing"])
def test_a_full_disk_loses_nothing(embedded_graph, tmp_path, room):
    derive_plant(embedded_graph)
    before = embedded_graph.file.read_bytes()
    save_codebook(codebook({"Viel": [f"Wort{i}" for i in range(3000)]}), tmp_path / "plant.json")
    limit = int(room * len(before)) + 4096
    done = anea(["publish", tmp_path / "plant.json"], embedded_graph, resource.RLIMIT_FSIZE, limit)
    assert done.returncode == 1
    assert "Nothing was changed" in done.stderr
    assert embedded_graph.file.read_bytes() == before


def test_a_commit_without_room_for_its_log_is_not_tried(embedded_graph, monkeypatch):
    derive_plant(embedded_graph)
    monkeypatch.setattr("anea_graph.graph.embedded.LOG_ROOM", 1 << 60)
    with pytest.raises(SetupError, match="is full"):
        delete_domain(embedded_graph, "plant")
    assert load_domain(embedded_graph, "plant") == PLANT


def test_a_file_larger_than_its_share_of_a_memory_limit_opens(starter_graph):
    done = anea(["domains", "list"], open_graph(starter_graph), resource.RLIMIT_DATA, 1_000_000_000)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA], ids=["ulimit -v", "ulimit -d"])
def test_two_gigabytes_are_enough(embedded_graph, limit):
    derive_plant(embedded_graph)
    done = anea(["domains", "delete", "plant"], embedded_graph, limit, 2 << 30)
    assert done.returncode == 0, done.stderr


def anea(arguments, graph, limit, size):
    return subprocess.run(
        [Path(sys.executable).with_name("anea-graph"), *arguments, "--graph", graph.address],
        preexec_fn=lambda: resource.setrlimit(limit, (size, size)),
        capture_output=True,
        text=True,
    )


def test_kill_ends_an_endless_query(tmp_path):
    started = tmp_path / "started.csv"
    endless = "UNWIND range(1, 100000) AS a UNWIND range(a, a + 100000) AS b RETURN sum(a % b)"
    script = f"COPY (RETURN 1) TO '{started}'; {endless}"
    with subprocess.Popen([Path(sys.executable).with_name("anea-graph"), "query", "--write", script]) as run:
        try:
            while not started.exists():
                assert run.poll() is None
                time.sleep(0.05)
            time.sleep(0.5)
            run.terminate()
            assert run.wait(timeout=30)
        finally:
            run.kill()
