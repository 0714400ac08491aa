import json
import re
import shutil
from pathlib import Path

import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.corpus.document import Document, Entity
from anea_graph.corpus.paper import PaperDocument
from anea_graph.derivation.explain import explain
from anea_graph.errors import ConflictError, InputError
from anea_graph.graph.domains import load_domain, publish
from anea_graph.graph.query import query
from anea_graph.papers.fit import fit
from anea_graph.papers.overview import overview
from anea_graph.papers.report import report
from anea_graph.papers.store import storing_papers

EXAMPLES = Path(__file__).parents[2] / "examples" / "papers"
MARKUP = '"><img src=x onerror=alert(1)>'

# The papers double, so that glass gains papers and loses share. [This] is a material, {this} a property.
TEXTS = {
    2018: ["[glass] {hardness}", "[Glasses] {hardness}", "[glass] {yield strength}", "[steel] {hardness}"],
    2022: [
        *["[glass]"] * 4,
        "[carbon fibre] (CF) {yield strengths}",
        *["[CF] {yield strength} [CF]"] * 2,
        "[CF] {hardness}. © 2022 [Glass] Press.",
    ],
    None: ["[steel]"],
}


def store(graph, texts=TEXTS, domain="alloys", labels=("material", "property")):
    documents, entities = [], []
    for year, group in texts.items():
        for text in group:
            title = f"Paper {len(documents)}"
            documents.append(PaperDocument(len(documents), re.sub(r"[][{}]", " ", text), title, year))
            marks = re.finditer(r"\[.*?\]|\{.*?\}", text)
            entities.append([Entity(m.start() + 1, m.end() - 1, labels[m[0][0] == "{"]) for m in marks])
    with storing_papers(graph, domain, labels) as papers:
        papers.add(documents, entities)
        papers.add(documents[:1], entities[:1])  # a duplicate


def ask(graph, question, **params):
    return [tuple(row.values()) for row in query(question, {"domain": "alloys", **params}, graph)]


def test_a_term_of_the_papers_is_not_put_down_to_a_user(embedded_graph):
    store(embedded_graph)
    assert explain(load_domain(embedded_graph, "alloys"), "CF").reason.startswith("a model found it")


def test_the_cookbook_answers(graph):
    store(graph, {2000: ["[glass] {colour}"]})
    store(graph)
    store(graph, {2030: ["[glass] {hardness}"] * 3}, domain="other")
    assert ask(graph, "papers-top", label="material") == [("glass", 7), ("carbon fibre", 4), ("steel", 2)]
    assert ask(graph, "papers-solutions", term="CF") == [
        ("yield strength", "property", 3, 75),
        ("hardness", "property", 1, 25),
    ]
    assert ask(graph, "papers-solutions", term="Hardness", limit=1) == [("glass", "material", 2, 50)]
    assert ask(graph, "papers-rising") == [
        ("carbon fibre", "material", 2022, 0, 50, 50),
        ("yield strength", "property", 2022, 25, 37.5, 12.5),
    ]
    assert ask(graph, "papers-rising", label="material", direction=-1) == [
        ("glass", "material", 2022, 75, 50, -25)
    ]
    each_way = [row for sign in (1, -1) for row in ask(graph, "papers-rising", direction=sign)]
    assert sorted(ask(graph, "papers-rising", direction=0)) == sorted(each_way)
    assert ask(graph, "papers-rising", since=2018) == ask(graph, "papers-rising", since=2023) == []


def test_the_overview(graph):
    store(graph)
    figures = overview("alloys", graph, top=2, skip=["Carbon fibres"])
    assert (figures.papers, figures.undated, list(map(str, figures.periods))) == (13, 1, ["2018", "2022"])
    material, _ = figures.types
    assert [(each.term, each.trend) for each in material.top] == [
        ("glass", [0.75, 0.5]),
        ("steel", [0.25, 0]),
    ]
    assert material.rising == []
    assert figures.heat_maps[0].papers == {
        ("glass", "hardness"): 2,
        ("glass", "yield strength"): 1,
        ("steel", "hardness"): 1,
    }


def test_a_term_is_skipped_by_its_acronym_and_a_mistyped_one_is_named(graph, caplog):
    store(graph)
    material, _ = overview("alloys", graph, top=2, skip=["CF", "stel"]).types
    assert [each.term for each in material.top] == ["glass", "steel"]
    assert "no term 'stel'" in caplog.text
    assert "CF" not in caplog.text


@pytest.mark.parametrize(
    "texts", [{None: ["[glass] {hardness}"]}, {2020: ["[glass]"] * 4}, {2020: ["Nothing."]}]
)
def test_a_report_without_trends_says_why(graph, tmp_path, texts):
    store(graph, texts)
    report("alloys", tmp_path / "report.html", graph=graph)
    assert "Trends need papers that are spread" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("codebook", '{"categories": [{"label": "A", "terms": []}]}', ConflictError),
        ("papers.jsonl", '{"abstract": "On pipes."}', InputError),
        ("report.pdf", "%PDF", InputError),
    ],
)
def test_a_report_replaces_no_file_of_another_kind(embedded_graph, tmp_path, name, content, error):
    store(embedded_graph)
    (path := tmp_path / name).write_text(content)
    with pytest.raises(error, match=r"\.html file"):
        report("alloys", path, graph=embedded_graph)
    assert path.read_text() == content


def test_thin_years_are_joined(embedded_graph):
    store(
        embedded_graph,
        {year: ["[glass]"] * n for year, n in {1990: 1, 2001: 2, 2002: 5, 2003: 4, 2004: 1}.items()},
    )
    periods = overview("alloys", embedded_graph, 5, ()).periods
    assert list(map(str, periods)) == ["1990–2001", "2002", "2003–2004"]


def test_plain_documents_can_be_stored(embedded_graph):
    with storing_papers(embedded_graph, "alloys", ["material"]) as papers:
        papers.add([Document("a", "glass")], [[Entity(0, 5, "material")]])
    assert ask(embedded_graph, "documents", term="glass") == [("a", 1)]


def test_a_published_domain_is_kept(embedded_graph, tmp_path):
    publish(Codebook(categories=[Category(label="Pumpe", terms=[Term("Pumpe")])]), "own", embedded_graph)
    with pytest.raises(ConflictError):
        fit(
            EXAMPLES / "papers.jsonl",
            EXAMPLES / "glossary.tsv",
            tmp_path / "m",
            domain="own",
            graph=embedded_graph,
        )
    assert not (tmp_path / "m").exists()
    with pytest.raises(InputError, match="no papers"):
        report("own", graph=embedded_graph)
    with pytest.raises(InputError, match="absent"):
        report("absent", graph=embedded_graph)


def test_fit_and_annotate_store_the_same(graph_address, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--graph", graph_address])
        assert result.exit_code == 0, result.output
        return result.stdout

    papers, model = EXAMPLES / "papers.jsonl", tmp_path / "model"
    run(
        "fit",
        papers,
        "--glossary",
        EXAMPLES / "glossary.tsv",
        "-o",
        model,
        "--method=paper",
        "--domain=FIRST",
    )
    run("annotate", model, papers, papers, "-o", tmp_path / "found.jsonl", "--domain=SECOND")
    assert run("report", "FIRST").replace("FIRST", "SECOND") == run("report", "SECOND")
    rising = json.loads(run("query", "papers-rising", "--param=domain=SECOND", "--format=json"))
    assert rising[0]["term"] == "graph neural network"


def test_the_page_in_a_browser_shows_text_as_text_and_fetches_nothing(embedded_graph, tmp_path):
    texts = {year: [text.replace("glass", MARKUP) for text in group] for year, group in TEXTS.items()}
    store(embedded_graph, texts, domain=MARKUP, labels=("material", MARKUP))
    report(MARKUP, tmp_path / "report.html", graph=embedded_graph)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 800})
        requests = []
        page.on("request", requests.append)
        page.goto((tmp_path / "report.html").as_uri())
        assert len(requests) == 1
        assert page.locator("img, script").count() == 0
        assert page.inner_text("h1") == MARKUP
        assert page.locator(".heat tbody th").first.inner_text() == MARKUP
        assert page.locator(".chart polyline").count() == 6
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
