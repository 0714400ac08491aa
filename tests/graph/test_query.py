import csv
import datetime
import io
import json

import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner
from support.domains import PLANT, codebook, store_plant

from anea_graph.errors import InputError
from anea_graph.graph.cookbook import questions
from anea_graph.graph.domains import list_domains, publish
from anea_graph.graph.query import query

PLANTS = {"domain": "plant"}
ANSWERS = {
    "above": ({"word": "Pumpe"}, [("Maschine", 1), ("Organ", 1), ("Gerät", 2)]),
    "areas": ({}, [("Technik", 3), ("Medizin", 1)]),
    "below": ({"word": "Gerät", "limit": "2"}, [("Maschine", 1), ("Motor", 2)]),
    "below-in-domain": (
        PLANTS | {"word": "Maschine"},
        [("Motor", 1), ("Pumpe", 1), ("Dieselmotor", 2), ("Ölpumpe", 2)],
    ),
    "categories": (PLANTS, [("Maschine", 2), ("Stoff", 2)]),
    "documents": (PLANTS | {"term": "Ölpumpe"}, [("a", 2), ("2", 1)]),
    "doubtful-terms": (PLANTS, [("Ölpumpe", "Maschine", 0.4), ("Dieselmotor", "Maschine", 0.9)]),
    "mentioned-with": (PLANTS | {"term": "Altöl"}, [("Ölpumpe", "Maschine", 2), ("Gasmotor", "Maschine", 1)]),
    "new-terms": (PLANTS, [("Gasmotor", "Maschine", 1)]),
    "senses": (
        {"word": "Pumpe"},
        [(1, "fördert etwas", "Maschine", "section"), (2, "schlägt", "Organ", "section")],
    ),
    "shared-terms": ({"first": "plant", "second": "garage"}, [("Altöl", "Stoff", "Abfall")]),
    "split-heads": (PLANTS, [("Pumpe", 2, 2)]),
    "terms": (PLANTS | {"label": "Maschine"}, [("Dieselmotor", 7), ("Ölpumpe", 3)]),
    "why-term": (
        {"term": "Ölpumpen"},
        [("plant", "Ölpumpe", "Maschine", "Pumpe", "fördert etwas", ["Pumpe", "Maschine"], None)],
    ),
    "words-in-area": ({"area": "Medizin"}, [("Pumpe", "schlägt")]),
}


def run(*arguments, input=None):
    result = CliRunner().invoke(main, arguments, input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_every_question_gets_its_answer(graph):
    store_plant(graph)
    publish(codebook({"Abfall": ["Altöl", "Reifen"]}), "garage", graph)
    answers = {
        name: (params, [tuple(row.values()) for row in query(name, params, graph)])
        for name, (params, _) in ANSWERS.items()
    }
    assert answers == ANSWERS
    assert {q.name for q in questions() if not q.name.startswith("papers-")} == set(ANSWERS)


def test_a_mistyped_name_is_the_cause_of_no_rows(graph, caplog):
    caplog.set_level("INFO", "anea_graph")
    assert query("below", {"word": "Gerät"}, graph) == []
    assert "has no lexicon" in caplog.text
    store_plant(graph)
    for name, params, message in [
        ("categories", {"domain": "plnat"}, "no domain 'plnat'. It has 'plant'"),
        ("shared-terms", {"first": "plant", "second": "Plant"}, "no domain 'Plant'"),
        ("terms", PLANTS | {"label": "Maschinen"}, "no category 'Maschinen'. It has 'Maschine', 'Stoff'"),
    ]:
        with pytest.raises(InputError, match=message):
            query(name, params, graph)
    assert query("documents", PLANTS | {"term": "Kran"}, graph) == []
    assert query("below", {"word": "Geräte"}, graph) == []
    assert "no page 'Geräte'" in caplog.text


def test_a_question_on_documents_says_that_the_domain_has_none(graph, caplog):
    caplog.set_level("INFO", "anea_graph")
    store_plant(graph)
    publish(codebook({"Abfall": ["Altöl"]}), "garage", graph)
    assert query("documents", PLANTS | {"term": "Kran"}, graph) == []
    assert query("split-heads", {"domain": "garage"}, graph) == []
    assert "--domain" not in caplog.text
    assert query("documents", {"domain": "garage", "term": "Altöl"}, graph) == []
    assert "annotate with --domain" in caplog.text


def test_the_public_names_work_in_plain_cypher(graph):
    store_plant(graph)
    cypher = """
        MATCH (d:Domain {name: 'plant'})-[:HAS_CATEGORY]->(c:Category)<-[:IN_CATEGORY]-(t:Term),
              (t)-[:HAS_HEAD]->(p:Page),
              (p)-[:HAS_SENSE]->(s:Sense)-[:IN_AREA]->(:Area {name: 'Medizin'}), (s)-[h:HYPERNYM]->(up:Page),
              (:Document)-[m:MENTIONS]->(t)
        RETURN c.label, t.text, p.title, s.gloss, h.source, up.title, sum(m.count)"""
    (row,) = query(cypher, graph=graph)
    assert json.dumps(list(row.values()), ensure_ascii=False) == (
        '["Maschine", "Ölpumpe", "Pumpe", "schlägt", "section", "Organ", 3]'
    )


def test_without_write_nothing_changes_and_no_file_is_reached(graph, tmp_path):
    publish(PLANT, graph=graph)
    secret, out = tmp_path / "secret.csv", tmp_path / "out.csv"
    secret.write_text("a,b\n")
    for cypher in [
        "MATCH (d:Domain) DETACH DELETE d",
        "MATCH (d:Domain) SET d.name = 'x' RETURN d",
        "CREATE (:Page {id: 'x'})",
        "WITH 1 AS x MERGE (:Page {id: 'x'})",
        "RETURN 1; MATCH (d:Domain) DETACH DELETE d",
        "DROP TABLE MENTIONS",
        f"COPY (MATCH (d:Domain) RETURN d.name) TO '{out}'",
        f"/* MATCH */ profile copy (RETURN 1) to '{out}'",
        f"RETURN ';'; COPY (RETURN 1) TO '{out}'",
        f"EXPORT DATABASE '{out}'",
        f"LOAD FROM '{secret}' RETURN *",
        f"WITH 1 AS x load/**/from '{secret}' RETURN *",
        f"WITH 1 AS x LOAD WITH HEADERS (a STRING, b STRING) FROM '{secret}' RETURN *",
        f"WITH 1 AS x LOAD CSV FROM '{secret.as_uri()}' AS line RETURN line",
        f"CALL read_csv_serial('{secret}') RETURN *",
        f"CALL `read_csv_serial`('{secret}') RETURN *",
        "CALL threads=1",
    ]:
        with pytest.raises(InputError, match="--write"):
            query(cypher, graph=graph)
    with pytest.raises(InputError, match="one transaction"):
        query("RETURN 1; COMMIT; RETURN 2", graph=graph)
    assert not out.exists()
    assert [domain.name for domain in list_domains(graph)] == ["plant"]
    harmless = "// CREATE\nRETURN 'LOAD FROM; CALL x // \\' COPY' AS `recall; load from`;"
    assert query(harmless, graph=graph) == [{"recall; load from": "LOAD FROM; CALL x // ' COPY"}]


def test_written_statements_succeed_or_fail_together(graph):
    publish(PLANT, graph=graph)
    with pytest.raises(InputError, match="Nothing was changed"):
        query("MATCH (t:Term) SET t.count = 1; MATCH (", graph=graph, write=True)
    total = "MATCH (t:Term) RETURN sum(t.count) AS n"
    assert query(total, graph=graph) == [{"n": 10}]
    assert query(f"MATCH (t:Term) SET t.count = $n; {total}", {"n": 2}, graph, write=True) == [{"n": 8}]


def test_nodes_edges_paths_and_dates_look_the_same_on_both_engines(graph_address):
    store_plant(graph_address)
    cypher = (
        "MATCH p = (:Area {name: 'Medizin'})<-[e:IN_AREA]-(:Sense) RETURN p, e, date('2024-02-29') AS day"
    )
    (row,) = query(cypher, graph=graph_address)
    assert row["e"] == {"_type": "IN_AREA"}
    assert row["p"]["nodes"][0] == {"_label": "Area", "id": "Medizin", "name": "Medizin"}
    assert row["day"] == datetime.date(2024, 2, 29)
    table = run("query", cypher, "--graph", graph_address)
    assert '(:Area {name: "Medizin"})-[:IN_AREA]-(:Sense {' in table
    assert (
        json.loads(run("query", cypher, "--graph", graph_address, "--format", "json"))[0]["day"]
        == "2024-02-29"
    )


@pytest.mark.parametrize(
    ("param", "value"),
    [
        ("x=5", 5),
        ("x=007", "007"),
        ("x=1.10", "1.10"),
        ("x=true", True),
        ('x=["a"]', ["a"]),
        ("x=a=b", "a=b"),
        ('x="a"', '"a"'),
        ('x:="5"', "5"),
        ('x={"a": 1}', '{"a": 1}'),
        ("x=", ""),
        ("x=NaN", "NaN"),
    ],
)
def test_parameters(param, value):
    assert json.loads(run("query", "RETURN $x AS x", "--param", param, "--format", "json")) == [{"x": value}]


def test_csv_keeps_text_as_text():
    text = run(
        "query", "-", "--format", "csv", input="""RETURN 'a,"b"' AS a, '=1+1' AS b, -1 AS c, ['x'] AS d"""
    )
    assert list(csv.reader(io.StringIO(text))) == [list("abcd"), ['a,"b"', "'=1+1", "-1", '["x"]']]


@pytest.mark.parametrize(
    ("cypher", "params", "message"),
    [
        ("belw", {}, "--list"),
        ("below", {"wort": "x"}, "--param word="),
        ("below", {"word": "x", "limit": "many"}, "number"),
        ("RETURN $x", {}, "--param x="),
        (" // nothing", {}, "empty"),
    ],
)
def test_mistakes_name_the_next_step(cypher, params, message):
    with pytest.raises(InputError, match=message):
        query(cypher, params)


def test_the_commands_publish_list_show_export_copy_and_delete(graph_address, tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_GRAPH", graph_address)
    path = tmp_path / "2024.json"
    path.write_text('{"categories": [{"label": "[bold]Maschine", "terms": [{"term": "Motor"}]}]}')
    run("publish", str(path))
    assert run("domains", "list", "--format", "csv").splitlines()[1] == "2024,published,1,1,0"
    assert "[bold]Maschine" in run("domains", "show", "2024")
    assert "[bold]Maschine" in run("query", "categories", "--param", "domain=2024")
    assert (
        json.loads(run("domains", "export", "2024"))["categories"]
        == json.loads(path.read_text())["categories"]
    )
    run("copy", str(tmp_path / "backup"))
    run("domains", "delete", "2024")
    assert list_domains() == []
    assert [domain.name for domain in list_domains(tmp_path / "backup")] == ["2024"]
    assert "why-term" in run("query", "--list")
