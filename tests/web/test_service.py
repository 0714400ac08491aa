import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import httpx
import msgspec
from fastapi.testclient import TestClient
from playwright.sync_api import expect
from support.lexicon import store_lexicon
from support.web import ANEA, CODEBOOK, LEXICON, chromium, serving, started, write_json

from anea_graph.codebook.edits import Add, Rename
from anea_graph.codebook.model import Codebook
from anea_graph.graph.connect import open_graph
from anea_graph.graph.domains import delete_domain, publish
from anea_graph.graph.embedded import EmbeddedGraph
from anea_graph.web.serve import service_app

BOOK = msgspec.convert(CODEBOOK, Codebook)


def stocked(graph):
    store_lexicon(graph, LEXICON)
    publish(BOOK, graph=graph)
    return graph


def client_of(graph, **options):
    return TestClient(service_app(graph, **options), base_url="http://localhost")


def labels(client, text, domain="werk", **options):
    response = client.post(f"/domains/{domain}/annotate", json={"texts": [text], **options})
    return [entity["label"] for entity in response.raise_for_status().json()[0]["entities"]]


def test_each_route(graph):
    with client_of(stocked(graph)) as client:
        assert client.get("/health").json() == {"status": "ok"}
        (domain,) = client.get("/domains").json()
        assert (domain["name"], domain["categories"], domain["terms"]) == ("werk", 3, 9)
        assert client.get("/domains/werk/codebook").json()["categories"] == CODEBOOK["categories"]

        term = client.get("/domains/werk/terms/Dieselmotoren").json()
        assert (term["term"], term["category"]) == ("Dieselmotor", "Maschine")
        assert term["path"] == ["Motor", "Kraftmaschine", "Maschine"]

        word = client.get("/words/Ventile").json()
        assert (word["head"], word["senses"][0]["areas"]) == ("Ventil", ["Technik"])
        assert {"word": "Armatur", "source": "section"} in word["senses"][0]["hypernyms"]

        first, second = client.post("/domains/werk/annotate", json={"texts": ["🔧 Pumpe", ""]}).json()
        assert [(e["start"], e["end"], e["label"]) for e in first["entities"]] == [(2, 7, "Maschine")]
        assert second == {"text": "", "entities": []}
        assert labels(client, "Die Pumpe läuft. " * 5000) == ["Maschine"] * 5000

        for path, hint in [
            ("domains/x/codebook", "werk"),
            ("domains/werk/terms/Pumpr", "Pumpe"),
            ("words/Xy", "Xy"),
        ]:
            missing = client.get(path)
            assert missing.status_code == 404
            assert hint in missing.json()["detail"]


def test_a_body_may_have_a_byte_order_mark_or_half_an_emoji(embedded_graph):
    with client_of(stocked(embedded_graph)) as client:
        for body, text in [('\ufeff{"texts": ["a Pumpe"]}', "a"), ('{"texts": ["\\ud83d Pumpe"]}', "\ufffd")]:
            (found,) = client.post("/domains/werk/annotate", content=body).raise_for_status().json()
            assert (found["text"], found["entities"][0]["start"]) == (f"{text} Pumpe", 2)


def test_exact_leaves_unseen_compounds_alone(embedded_graph):
    publish(Add("Motor", "Maschine").apply(BOOK), graph=stocked(embedded_graph))
    with client_of(embedded_graph) as client:
        assert labels(client, "Der Ventilmotor läuft.") == ["Maschine"]
        assert labels(client, "Der Ventilmotor läuft.", exact=True) == []
        term = client.get("/domains/werk/terms/Ventilmotor").json()
        assert (term["status"], term["category"]) == ("unseen", "Maschine")


def test_names_may_hold_any_character(embedded_graph):
    stocked(embedded_graph)
    name, term = "werk 2/<süd>?", "Ein/Aus #1"
    publish(Add(term, "Stoff").apply(BOOK), name, embedded_graph)
    with client_of(embedded_graph) as client:
        assert client.get(f"/domains/{quote(name, '')}/terms/{quote(term, '')}").json()["category"] == "Stoff"
        assert labels(client, "Öl", quote(name, "")) == ["Stoff"]


def test_publishing_and_deleting_show_without_a_restart(graph):
    lag = 0 if isinstance(graph, EmbeddedGraph) else 0.26
    store_lexicon(graph, LEXICON)
    with client_of(graph) as client:
        assert client.get("/domains/werk/codebook").status_code == 404
        publish(BOOK, graph=graph)
        for label in ("Stoff", "Medium", "Fluid"):
            publish(Rename("Stoff", label).apply(BOOK), graph=graph)
            time.sleep(lag)
            assert labels(client, "Öl") == labels(client, "Öl") == [label]
        delete_domain(graph, "werk")
        time.sleep(lag)
        assert client.get("/domains/werk/codebook").status_code == 404


def test_annotating_goes_on_while_another_holds_the_graph(embedded_graph):
    with client_of(stocked(embedded_graph)) as client:
        assert labels(client, "Öl") == ["Stoff"]
        with embedded_graph.writing():
            publish(Rename("Stoff", "Medium").apply(BOOK), graph=embedded_graph)
            assert labels(client, "Öl") == ["Stoff"]
            assert client.get("/health").json() == {"status": "ok"}
        assert client.get("/domains").is_success
        assert labels(client, "Öl") == ["Medium"]


def test_the_command_line_can_publish_while_clients_keep_the_service_busy(embedded_graph, tmp_path):
    address = stocked(embedded_graph).address
    renamed = write_json(tmp_path / "new.json", json.loads(json.dumps(CODEBOOK).replace("Stoff", "Medium")))
    stop = threading.Event()

    def ask(_):
        with httpx.Client(base_url=service, timeout=60) as client:
            while not stop.is_set():
                client.get("words/Motor").raise_for_status()
                assert labels(client, "Öl") in (["Stoff"], ["Medium"])

    with started("serve", "--graph", address) as (_, service), ThreadPoolExecutor(4) as pool:
        clients = pool.map(ask, range(4))
        try:
            subprocess.run([ANEA, "publish", renamed, "--graph", address], check=True, timeout=60)
        finally:
            stop.set()
        list(clients)
        assert labels(httpx.Client(base_url=service), "Öl") == ["Medium"]


def test_a_broken_graph_gets_503_and_health_names_no_path(tmp_path):
    (tmp_path / "graph.lbug").write_text("no graph")
    with client_of(open_graph(tmp_path)) as client:
        health, domains = client.get("/health"), client.get("/domains")
    assert health.status_code == domains.status_code == 503
    assert str(tmp_path) in domains.text
    assert str(tmp_path) not in health.text


def test_a_fitted_extractor_answers_as_it_does_in_python(embedded_graph, tmp_path):
    from anea_graph.papers.fit import fit

    examples = Path(__file__).parents[2] / "examples" / "papers"
    extractor = fit([examples / "papers.jsonl"], examples / "glossary.tsv", tmp_path / "model")
    text = json.loads((examples / "papers.jsonl").read_bytes().splitlines()[0])["abstract"]
    with client_of(embedded_graph, extractors={"papers": tmp_path / "model"}) as client:
        assert client.get("/extractors").json() == [
            {"name": "papers", "labels": extractor.labels, "language": "en"}
        ]
        found, *_ = client.post("/extractors/papers/annotate", json={"texts": [text, "", "\0 \n"]}).json()
        assert client.post("/extractors/other/annotate", json={"texts": []}).status_code == 404
    assert found["entities"]
    assert found["entities"] == msgspec.to_builtins(extractor([text])[0])


def test_the_docs_work_with_no_other_host(embedded_graph):
    with serving(service_app(stocked(embedded_graph))) as address, chromium() as browser:
        page, asked = browser.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        page.get_by_text("/domains/{domain}/annotate").click()
        page.get_by_placeholder("domain").fill("werk")
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"Maschine"', timeout=30_000)
    assert all(url.startswith((address, "data:", "blob:")) for url in asked)


def test_schemathesis_finds_no_server_error_and_no_answer_off_the_schema(embedded_graph, tmp_path):
    # Mostly the real domain, or every request would end at its 404.
    (tmp_path / "schemathesis.toml").write_text(
        '[dictionaries.domains]\nvalues = ["werk"]\n'
        '[parameters]\n"path.domain" = { dictionary = "domains", probability = 0.7 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with serving(service_app(stocked(embedded_graph))) as address:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}openapi.json"]
        options = [
            "--checks",
            checks,
            "--max-examples",
            "25",
            "--seed",
            "1",
            "--phases",
            "examples,coverage,fuzzing",
        ]
        result = subprocess.run(
            [*command, *options, "--suppress-health-check", "all"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 8" in result.stdout
