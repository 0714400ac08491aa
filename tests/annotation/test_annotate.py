import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner
from support.annotation import DICTIONARY, PAGES, codebook
from support.cluster import cluster
from support.lexicon import store_lexicon, write_wiktextract

from anea_graph.annotation.annotate import annotate, annotate_documents
from anea_graph.annotation.annotator import load_annotator
from anea_graph.annotation.matcher import Matcher
from anea_graph.codebook.file import save_codebook
from anea_graph.corpus.document import Document
from anea_graph.errors import InputError
from anea_graph.export.codebooks import export_codebook
from anea_graph.graph.query import query
from anea_graph.papers.fit import fit

BOOK = codebook(Maschine=["Pumpe", "Motor"], Bauteil=["Ventil"], Leer=["Haube"])
MATCHER = Matcher(BOOK, DICTIONARY)
ANEA = [sys.executable, "-c", "from anea_graph.cli.main import main; main()"]


def documents(count):
    filler = "und dann geschah lange nichts. " * 300
    return [Document(n, f"🙂 Die Typ{n}-Pumpe hat Ventile {filler}Motoren") for n in range(count)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A codebook and a corpus of several batches, on a machine whose graph has no lexicon yet."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ANEA_STARTER", str(write_wiktextract(tmp_path / "starter.jsonl", PAGES)))
    save_codebook(BOOK, "book.json")
    lines = (json.dumps({"id": d.id, "text": d.text}) + "\n" for d in documents(200))
    (tmp_path / "in.jsonl").write_text("".join(lines))
    return tmp_path


def test_the_command_writes_to_standard_output_and_ends_with_counts(folder):
    (folder / "a.txt").write_text("Zwei Kreiselpumpen mit Motoren")
    result = CliRunner().invoke(main, ["annotate", "book.json", "a.txt"])
    assert json.loads(result.stdout)["entities"] == [
        {"start": 5, "end": 18, "label": "Maschine", "term": "Kreiselpumpe", "source": "head"},
        {"start": 23, "end": 30, "label": "Maschine", "term": "Motor", "source": "term"},
    ]
    assert [" ".join(line.split()) for line in result.stderr.splitlines()[-4:]] == [
        "Maschine 2 (1 in unseen compounds)",
        "Bauteil 0",
        "Leer 0",
        "2 entities in 1 document",
    ]
    exact = CliRunner().invoke(main, ["annotate", "book.json", "a.txt", "--exact", "-o", "-"])
    assert len(json.loads(exact.stdout)["entities"]) == 1


def test_threads_and_processes_give_the_same_bytes(folder):
    counts = annotate(MATCHER, "in.jsonl", "one.jsonl", processes=1)
    assert (counts.documents, counts.entities["Maschine"], counts.by_head["Maschine"]) == (200, 400, 200)
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(lambda name: annotate(MATCHER, "in.jsonl", name, processes=2), "ab"))
    assert (folder / "a").read_bytes() == (folder / "b").read_bytes() == (folder / "one.jsonl").read_bytes()
    assert [document.id for document in annotate_documents(MATCHER, "in.jsonl")] == list(range(200))


@pytest.mark.parametrize(
    "before", ["", "threading.Thread(target=time.sleep, args=[99], daemon=True).start()"]
)
def test_a_script_needs_no_main_guard(folder, before):
    (folder / "script.py").write_text(
        f"import threading, time\nfrom anea_graph.annotation.annotate import annotate\n{before}\n"
        "print('start')\nprint(annotate('book.json', 'in.jsonl', 'out.jsonl', processes=2).documents)"
    )
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    assert (result.stdout.split(), result.stderr) == (["start", "200"], "")


def test_a_broken_line_is_named_and_keeps_the_old_output(folder):
    with (folder / "in.jsonl").open("a") as file:
        file.write('{"text": "kaputt\n')
    (folder / "out.jsonl").write_text("old")
    before = set(folder.iterdir())
    with pytest.raises(InputError, match=r"in\.jsonl, line 201"):
        annotate(MATCHER, "in.jsonl", "out.jsonl", processes=2)
    assert (folder / "out.jsonl").read_text() == "old" and set(folder.iterdir()) == before


@pytest.mark.parametrize("inputs, output", [("in.jsonl",) * 2, ("in.jsonl", "book.json"), (".", "in.jsonl")])
def test_inputs_are_not_overwritten(folder, inputs, output):
    before = (folder / output).read_bytes()
    with pytest.raises(InputError, match="overwritten"):
        annotate("book.json", inputs, output)
    assert (folder / output).read_bytes() == before


def test_results_beside_the_texts_are_not_read_back(tmp_path, caplog):
    (tmp_path / "a.txt").write_text('Die "Pumpe" läuft.\n', "utf-8")
    (tmp_path / "gold.jsonl").write_text('{"id": 1, "text": "Motor", "entities": []}')
    for name in ("book.json", "book.xlsx", "book.csv", "patterns.jsonl"):
        export_codebook(BOOK, tmp_path / name)
    outputs = {"a.jsonl": None, "a.html": None, "tasks.json": "label-studio", "d.jsonl.gz": "doccano"}
    for name, format in [*outputs.items()] * 2:
        assert annotate(MATCHER, tmp_path, tmp_path / name, format=format).documents == 2
    assert all(name in caplog.text for name in outputs)
    with pytest.raises(InputError, match="is an input too"):
        annotate(MATCHER, tmp_path / "a.jsonl", tmp_path / "a.jsonl")
    with pytest.raises(InputError, match="is a codebook, and no text"):
        annotate(MATCHER, tmp_path / "book.json")


def test_a_folder_of_annotated_documents_is_a_corpus(tmp_path):
    annotate(MATCHER, documents(2), tmp_path / "a.jsonl")
    for name in ("a.html", "b.jsonl", "b.jsonl"):
        assert annotate(MATCHER, tmp_path, tmp_path / name).documents == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_output_and_no_process(folder, stop):
    command = [*ANEA, "-q", "annotate", "book.json", "-", "-o", "out/found.jsonl", "--processes", "2"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        for _ in range(3):
            run.stdin.write((folder / "in.jsonl").read_bytes())
        workers = psutil.Process(run.pid).children()
        (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
        messages = run.stderr.read()  # ends only when every worker has closed it too
    assert len(workers) >= 2 and b"Traceback" not in messages
    assert not list(folder.glob("out/found.jsonl" if stop == signal.SIGKILL else "out/*"))


def test_a_cluster_gives_the_same_bytes_when_a_worker_is_killed(tmp_path):
    corpus = documents(600)
    annotate(MATCHER, corpus, tmp_path / "local.jsonl", processes=1)
    with cluster(tmp_path / "cluster") as (address, workers):
        annotate(MATCHER, corpus, tmp_path / "both.jsonl", scheduler=address)

        def killing():
            yield from corpus[:300]
            workers[0].send_signal(signal.SIGSTOP)  # so that it dies with batches in hand
            threading.Timer(1, workers[0].kill).start()
            yield from corpus[300:]

        annotate(MATCHER, killing(), tmp_path / "killed.jsonl", scheduler=address)
        assert workers[0].wait() == -signal.SIGKILL
    local = (tmp_path / "local.jsonl").read_bytes()
    assert (tmp_path / "both.jsonl").read_bytes() == local == (tmp_path / "killed.jsonl").read_bytes()


def test_mentions_go_into_the_graph(graph, tmp_path):
    store_lexicon(graph, PAGES)
    corpus = [Document("a", "Pumpe, Pumpen und Kreiselpumpen"), Document("b", "Ventile")]
    annotate(BOOK, corpus, tmp_path / "out.jsonl", domain="werk", graph=graph)
    cypher = "MATCH (d:Document)-[m:MENTIONS]->(t:Term) RETURN d.name AS d, t.text AS t, m.count AS n"
    rows = query(cypher, {}, graph=graph)
    assert sorted((row["d"], row["t"], row["n"]) for row in rows) == [
        ("a", "Kreiselpumpe", 1),
        ("a", "Pumpe", 2),
        ("b", "Ventil", 1),
    ]


def test_a_fitted_folder_takes_the_same_path(embedded_graph, tmp_path):
    papers = Path(__file__).parents[2] / "examples" / "papers"
    fit(papers / "papers.jsonl", papers / "glossary.tsv", tmp_path / "fitted")
    job = tmp_path / "fitted", papers / "papers.jsonl"
    counts = annotate(*job, tmp_path / "here.jsonl", domain="papers", graph=embedded_graph)
    annotate(pickle.loads(pickle.dumps(load_annotator(job[0]))), job[1], tmp_path / "sent.jsonl", processes=2)
    assert (tmp_path / "here.jsonl").read_bytes() == (tmp_path / "sent.jsonl").read_bytes()
    cypher = "MATCH (d:Document)-[m:MENTIONS]->(:Term) WHERE d.year IS NOT NULL RETURN count(DISTINCT d) AS n"
    assert 0 < query(cypher, {}, graph=embedded_graph)[0]["n"] <= counts.documents


def test_a_fitted_folder_among_the_texts_is_skipped(tmp_path, caplog):
    papers = Path(__file__).parents[2] / "examples" / "papers"
    fit(papers / "papers.jsonl", papers / "glossary.tsv", tmp_path / "fitted")
    (tmp_path / "extractor.json").write_text('["My own notes."]')
    assert [d.id for d in annotate_documents(tmp_path / "fitted", tmp_path)] == ["extractor.json:1"]
    assert f"Skipped the model {tmp_path / 'fitted'}." in caplog.text


def test_files_of_one_name_in_two_folders_keep_apart(tmp_path):
    paths = [tmp_path / month / "bericht.txt" for month in ("mai", "juni")]
    for path in paths:
        path.parent.mkdir()
        path.write_text("Die Pumpe läuft.", encoding="utf-8")
    annotate(MATCHER, paths, output := tmp_path / "out.jsonl")
    ids = [json.loads(line)["id"] for line in output.read_bytes().splitlines()]
    assert ids == ["mai/bericht.txt", "juni/bericht.txt"]


def test_ids_may_come_from_numpy(tmp_path):
    ids = [np.int64(7), np.str_("a")]
    annotate(MATCHER, [Document(id, "Öl") for id in ids], output := tmp_path / "out.jsonl")
    assert [json.loads(line)["id"] for line in output.read_bytes().splitlines()] == [7, "a"]


def test_what_is_no_list_of_texts_is_refused():
    with pytest.raises(InputError, match="Put it in a list"):
        MATCHER("Die Pumpe")
    with pytest.raises(InputError, match="Document '1' holds nan"):
        list(annotate_documents(MATCHER, [Document("1", float("nan"))]))


def test_texts_in_the_codebooks_place_are_named(tmp_path):
    with pytest.raises(InputError, match="first, and then the texts"):
        annotate(tmp_path, "codebook.json")
