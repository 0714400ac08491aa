"""Real graphs for every test: an embedded one, and a Neo4j that starts when a test first needs it."""

import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from anea_graph.graph.connect import open_graph

# The same examples in every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# A background job is deaf to Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


def _failed_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI allows no skipped test. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _own_default_graph(tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_GRAPH", str(tmp_path / "default-graph"))


@pytest.fixture(scope="session")
def neo4j_server():
    from anea_graph.graph.local_neo4j import throwaway_neo4j

    if not (shutil.which("java") and shutil.which("mvn")):
        pytest.skip("Neo4j is not tested: it needs Java 25 and Maven 3.10")
    with throwaway_neo4j(brief=True) as server:
        yield server


@pytest.fixture
def neo4j_driver(neo4j_server):
    """A driver of the test's own, on an emptied database."""
    import neo4j

    with neo4j.GraphDatabase.driver(neo4j_server.address, auth=("neo4j", neo4j_server.password)) as driver:
        driver.execute_query("MATCH (n) WHERE NOT n:AneaLock DETACH DELETE n")
        yield driver


@pytest.fixture
def neo4j_address(neo4j_server, neo4j_driver, monkeypatch):
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    return neo4j_server.address


@pytest.fixture(params=["embedded", "neo4j"])
def graph_address(request, tmp_path):
    """An empty graph as `--graph` names it, with any credentials in the environment."""
    return request.getfixturevalue("neo4j_address") if request.param == "neo4j" else str(tmp_path / "graph")


@pytest.fixture
def graph(graph_address):
    with open_graph(graph_address) as graph:
        yield graph


@pytest.fixture
def embedded_graph(tmp_path):
    return open_graph(tmp_path / "embedded-graph")


@pytest.fixture(scope="session")
def starter_graph(tmp_path_factory):
    """The folder of a graph with the real starter lexicon. Copy it before storing anything."""
    from support.starter import kept_starter_graph

    return shutil.copytree(kept_starter_graph(), tmp_path_factory.mktemp("starter") / "graph")
