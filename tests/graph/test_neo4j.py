"""What only the shared engine has: a server, passwords, drivers, and other programs' data."""

import os
import signal
import socket
import stat
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from support.domains import PLANT, derive_plant, store_plant
from support.lexicon import store_lexicon

from anea_graph.errors import InputError, SetupError
from anea_graph.graph import local_neo4j
from anea_graph.graph.connect import open_graph
from anea_graph.graph.copying import copy_graph
from anea_graph.graph.domains import delete_domain, list_domains, load_domain, publish
from anea_graph.graph.query import query
from anea_graph.graph.statements import tables

ROOT = Path(__file__).parents[2]


def test_other_programs_nodes_are_neither_touched_nor_read_nor_constrained(neo4j_driver, embedded_graph):
    def add_foreign():
        for label in (table.name for table in tables().values() if not table.ends):
            neo4j_driver.execute_query(
                f"""UNWIND ['plant', 'Motor', 'Motor', 'anea-graph', $long] AS key
                    CREATE (:{label} {{id: key, name: key, title: key, text: key, domain: 'plant', head: 'Öl',
                                       listed: false, is_start: true, version: 99, foreign: true}})
                           -[:HAS_SENSE]->(:Sense {{foreign: true}})
                           -[:HYPERNYM]->(:Page {{id: 'Gerät', foreign: true}})""",
                long="x" * 20_000,
            )

    def foreign():
        cypher = (
            "MATCH (n {foreign: true}) RETURN elementId(n) AS id, labels(n), properties(n), COUNT { (n)--() }"
        )
        return [record.values() for record in neo4j_driver.execute_query(f"{cypher} ORDER BY id").records]

    add_foreign()
    store_plant(neo4j_driver)
    add_foreign()
    before = foreign()
    assert not any(label.startswith("Anea") for _, labels, *_ in before for label in labels)
    assert [(d.name, d.terms, d.documents) for d in list_domains(neo4j_driver)] == [("plant", 4, 2)]
    assert load_domain(neo4j_driver, "plant") == PLANT
    assert [row["word"] for row in query("below", {"word": "Gerät"}, neo4j_driver)] == [
        "Maschine",
        "Motor",
        "Pumpe",
    ]
    store_lexicon(neo4j_driver, {"Motor": "anders"})
    derive_plant(neo4j_driver)
    delete_domain(neo4j_driver, "plant")
    publish(PLANT, graph=embedded_graph)
    copy_graph(embedded_graph, neo4j_driver, overwrite=True)
    assert foreign() == before


def test_a_wrong_password(neo4j_address, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    with pytest.raises(SetupError, match=r"refused.*NEO4J_PASSWORD"):
        list_domains(neo4j_address)
    monkeypatch.delenv("NEO4J_PASSWORD")
    with pytest.raises(SetupError, match="wants a password"):
        publish(PLANT, graph=neo4j_address)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down(scheme):
    with socket.socket() as unused, pytest.raises(SetupError, match=r"Cannot reach.*anea-graph neo4j"):
        unused.bind(("127.0.0.1", 0))
        publish(PLANT, graph=f"{scheme}://127.0.0.1:{unused.getsockname()[1]}")


def test_a_routing_address(neo4j_address):
    address = neo4j_address.replace("bolt", "neo4j")
    publish(PLANT, graph=address)
    assert load_domain(address, "plant") == PLANT


@pytest.mark.parametrize("client", ["with_neo4j_driver.py", "with_py2neo.py"])
def test_the_example_clients(neo4j_address, client):
    derive_plant(neo4j_address)
    command = [sys.executable, ROOT / "examples" / "clients" / client, "plant"]
    printed = subprocess.check_output(command, env=os.environ | {"ANEA_GRAPH": neo4j_address}, text=True)
    assert printed == "Maschine\tDieselmotor\nMaschine\tÖlpumpe\nStoff\tAltöl\nStoff\tPumpe\n"


def test_the_command_keeps_a_private_password_and_stops_its_server(neo4j_server, tmp_path, monkeypatch):
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    command = [Path(sys.executable).with_name("anea-graph"), "neo4j", "--port", "0", "--home", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ANEA_GRAPH=" in line).split("=")[1].strip()
            assert stat.S_IMODE((tmp_path / "password").stat().st_mode) == 0o600
            monkeypatch.setenv("NEO4J_PASSWORD", (tmp_path / "password").read_text())
            assert list_domains(address) == []
            with pytest.raises(SetupError, match="already runs"):
                local_neo4j.run_neo4j(0, tmp_path)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    with pytest.raises(SetupError, match="Cannot reach"):
        list_domains(address)


def test_what_keeps_a_local_server_from_starting(neo4j_server, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "short")
    with pytest.raises(InputError, match="8 or more"):
        local_neo4j.run_neo4j(0, tmp_path)
    monkeypatch.delenv("NEO4J_PASSWORD")
    with pytest.raises(SetupError, match="--port"):
        local_neo4j.run_neo4j(int(neo4j_server.address.rpartition(":")[2]), tmp_path)


@pytest.mark.parametrize(
    ("java", "maven", "fault"),
    [
        (None, None, "Java 25 or later, but `java` is not on the PATH"),
        ("Unable to locate a Java Runtime.", None, "Java 25 or later, but .*java -version` fails"),
        ('java version "1.8.0_452"', None, "Java 25 or later, but .*java is Java 1.8.0"),
        ('Picked up JAVA_TOOL_OPTIONS: -Xss99m\nopenjdk version "21.0.7" 2025-04-15', None, "is Java 21.0.7"),
        ('openjdk version "25" 2025-09-16', None, "Maven 3.10 or later, but `mvn` is not on the PATH"),
        ('openjdk version "26-ea"', "Apache Maven 3.9.16", "Maven 3.10 or later, but .*mvn is Maven 3.9.16"),
    ],
)
def test_missing_and_old_programs_are_named(java, maven, fault, tmp_path, monkeypatch):
    for command, answer in {"java": java, "mvn": maven}.items():
        if answer:
            (tmp_path / command).write_text(f"#!/bin/sh\necho '{answer}' >&2\n")
            (tmp_path / command).chmod(0o755)
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path))
    with pytest.raises(SetupError, match=f"{fault}.*Install"):
        local_neo4j.run_neo4j(0, tmp_path)


def test_the_local_server_neither_reports_nor_announces_itself(neo4j_driver):
    names = [
        "client.allow_telemetry",
        "dbms.fleet_manager.enabled",
        "dbms.usage_report.enabled",
        "server.fleet_discovery.enabled",
    ]
    asked = "SHOW SETTINGS $names YIELD name, value"
    assert dict(neo4j_driver.execute_query(asked, names=names).records) == dict.fromkeys(names, "false")


def test_compose_runs_the_same_server_on_loopback():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services["neo4j"]["image"] == f"neo4j:{local_neo4j.VERSION}-community"
    assert "${NEO4J_PASSWORD:?" in services["neo4j"]["environment"]["NEO4J_AUTH"]
    assert all(port.startswith("127.0.0.1:") for service in services.values() for port in service["ports"])


def test_a_copy_to_another_address_of_the_same_server_is_refused(neo4j_address, neo4j_driver):
    publish(PLANT, graph=neo4j_address)
    for target in (neo4j_address.replace("127.0.0.1", "localhost"), neo4j_driver):
        with pytest.raises(InputError, match="both source and target"):
            copy_graph(neo4j_address, target, overwrite=True)
    assert load_domain(neo4j_address, "plant") == PLANT


def test_a_copy_to_another_server(neo4j_driver, monkeypatch):
    publish(PLANT, graph=neo4j_driver)
    with local_neo4j.throwaway_neo4j(brief=True) as other:
        monkeypatch.setenv("NEO4J_PASSWORD", other.password)
        copy_graph(neo4j_driver, other.address)
        assert load_domain(other.address, "plant") == PLANT


def test_an_interrupted_copy_is_refused_until_it_is_run_again(neo4j_driver, embedded_graph, monkeypatch):
    @contextmanager
    def interrupting(*_):
        def advance(_):
            raise KeyboardInterrupt

        yield advance

    store_plant(embedded_graph)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("anea_graph.graph.copying.progress", interrupting)
        copy_graph(embedded_graph, neo4j_driver)
    with pytest.raises(SetupError, match="run `copy` again"):
        list_domains(neo4j_driver)
    copy_graph(embedded_graph, neo4j_driver)
    assert load_domain(neo4j_driver, "plant") == PLANT


def test_ctrl_c_stops_a_running_statement(neo4j_address, neo4j_driver):
    def is_running():
        running = neo4j_driver.execute_query("SHOW TRANSACTIONS YIELD currentQuery").records
        return any("1000000" in (record[0] or "") for record in running)

    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    command = [Path(sys.executable).with_name("anea-graph"), "query", endless, "--graph", neo4j_address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not is_running():
                assert process.poll() is None
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("\nAborted!\n", 130)
        finally:
            process.kill()
    publish(PLANT, graph=neo4j_driver)  # would wait for ever on the reader's lock


def test_what_is_loaded_in_steps_stays_hidden_and_goes_after_a_failure(neo4j_driver):
    def count(label):
        return neo4j_driver.execute_query(f"MATCH (n:{label}) RETURN count(n)").records[0][0]

    store_plant(neo4j_driver)
    with pytest.raises(KeyboardInterrupt), open_graph(neo4j_driver).writing() as tx, tx.in_steps():
        tx.run("domain/delete_documents", domain="plant")
        tx.add_nodes("Document", [{"id": "new", "domain": "plant"}])
        assert (count("Document"), count("AneaHidden")) == (2, 1)
        raise KeyboardInterrupt
    assert (count("Document"), count("AneaHidden")) == (2, 0)

    neo4j_driver.execute_query("MATCH (t:Term) CREATE (:AneaHidden)-[:MENTIONS]->(t)")  # a killed writer's
    assert len(query("documents", {"domain": "plant", "term": "Altöl"}, neo4j_driver)) == 2
    publish(PLANT, "other", neo4j_driver)
    assert count("AneaHidden") == 0
