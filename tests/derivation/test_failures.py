"""What a user reads when deriving fails, and what is left afterwards."""

import socket
import time

import pytest
from support.lexicon import store_lexicon
from support.workshop import PAGES, SETTINGS, finished, start

from anea_graph.codebook.file import load_codebook
from anea_graph.derivation.derive import derive
from anea_graph.derivation.suggest import suggest
from anea_graph.errors import InputError
from anea_graph.graph.domains import list_domains, load_domain
from anea_graph.spacy_models import model_folder


@pytest.fixture
def closed_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def output(workshop, texts, tmp_path):
    """An earlier result, which must survive the test."""
    path = tmp_path / "results" / "codebook.json"
    codebook = derive([texts], path, graph=workshop)
    before = path.read_bytes()
    yield path
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    assert load_domain(workshop, "plant") == codebook


@pytest.mark.parametrize(
    ("text", "cause", "next_step"),
    [
        (" \n", "no ", "texts"),
        ("The pump is broken and we think that the Motor is too.", "looks like English", "anea-graph fit"),
        ("Die Pumpe und der Motor laufen.", "Too few related terms", "--min-size"),
        ("Die Pumpe läuft.", "have 1 term in all", "more text"),
        ("es ist so und nicht anders", "Too few related terms", "more text"),
        (None, "plant.txt", "Check"),
    ],
)
def test_unusable_input(anea, workshop, output, tmp_path, text, cause, next_step):
    path = tmp_path / "plant.txt"
    if text is not None:
        path.write_text(text)
    for method in SETTINGS:
        done = anea("derive", path, "-o", output, "--graph", workshop, "--method", method)
        assert done.exit_code == 1
        assert cause in done.stderr
        assert next_step in done.stderr


def test_a_server_that_is_down(anea, texts, output, closed_port):
    done = anea("derive", texts, "-o", output, "--graph", f"bolt://127.0.0.1:{closed_port}")
    assert done.exit_code == 1
    assert "Cannot reach Neo4j" in done.stderr


def test_a_wrong_password_for_neo4j(anea, texts, output, neo4j_address, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    done = anea("derive", texts, "-o", output, "--graph", neo4j_address)
    assert done.exit_code == 1
    assert "NEO4J_PASSWORD" in done.stderr


@pytest.mark.parametrize("missing", ["spaCy model", "starter lexicon"])
def test_a_first_run_without_network(anea, texts, output, tmp_path, closed_port, monkeypatch, missing):
    if missing == "starter lexicon":
        monkeypatch.setenv("ANEA_MODEL_DE", str(model_folder("de")))
    else:
        monkeypatch.delenv("ANEA_MODEL_DE", raising=False)
        monkeypatch.setattr("anea_graph.spacy_models.find_spec", lambda name: None)
    monkeypatch.delenv("ANEA_STARTER", raising=False)
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path / "cache"))
    for setting in ("CONDA_CHANNEL_ALIAS", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"):
        monkeypatch.setenv(setting, f"http://127.0.0.1:{closed_port}/")
    done = anea("derive", texts, "-o", output)
    assert done.exit_code == 1
    assert f"Cannot download the {missing}" in done.stderr
    assert "needs the network" in done.stderr


def test_an_output_that_cannot_be_written_stores_nothing(anea, workshop, texts):
    done = anea("derive", texts, "-o", texts / "0.txt" / "out.json", "--graph", workshop)
    assert "Cannot write" in done.stderr
    assert list_domains(workshop) == []


@pytest.mark.parametrize("name", ["codebook.json", "codebook.txt"])
def test_a_codebook_beside_the_texts_is_derived_again(workshop, texts, name):
    assert derive(texts, texts / name, graph=workshop) == derive(texts, texts / name, graph=workshop)


def test_a_wrong_keyword_is_answered_with_the_right_ones(texts):
    with pytest.raises(InputError, match=r"`area`.* areas,"):
        derive(texts, area="Technik")


def test_an_area_that_the_lexicon_lacks_is_named(embedded_graph, workshop, texts, caplog):
    derive(texts, graph=workshop, areas=["Bauwesen"])
    assert "no area 'Bauwesen'" in caplog.text and "no areas at all" in caplog.text
    caplog.clear()
    store_lexicon(embedded_graph, PAGES | {"Zange, Zangen": "Technik: Werkzeug zum Greifen"})
    derive(texts, graph=embedded_graph, areas=["Technik", "Tehcnik", "Jagd"])
    warnings = [message for message in caplog.messages if "no area" in message]
    assert len(warnings) == 2 and "Did you mean 'Technik'?" in warnings[0] and "query" in warnings[1]


def test_suggest_takes_a_codebooks_path(workshop, texts, output):
    assert suggest(output, texts, workshop) == suggest(load_codebook(output), texts, workshop)


def test_four_processes_at_once(graph, graph_address, texts, tmp_path):
    store_lexicon(graph, PAGES)
    outputs = {tmp_path / f"{number}.json": domain for number, domain in enumerate("aabc")}
    running = [
        start("derive", texts, "-o", o, "--domain", d, "--graph", graph_address) for o, d in outputs.items()
    ]
    for process in running:
        finished(process)
    assert all(load_domain(graph, domain) == load_codebook(path) for path, domain in outputs.items())


def test_a_killed_derive_leaves_earlier_data_whole(graph, graph_address, texts, tmp_path):
    store_lexicon(graph, PAGES)
    path = tmp_path / "out.json"
    later = derive([texts], graph=graph)
    earlier = derive([texts], path, graph=graph, method="clustering", min_size=3)
    for delay in (0, 0.3):
        with start("derive", texts, "-o", path, "--graph", graph_address) as process:
            # This message comes from inside the transaction.
            assert any(line.startswith("Found") for line in process.stderr)
            time.sleep(delay)
            process.kill()
        whole = [earlier, later] if delay else [earlier]
        assert load_domain(graph, "plant") in whole
        assert load_codebook(path) in whole
    assert derive([texts], path, graph=graph) == later == load_domain(graph, "plant")
