import pytest
from anea_graph.cli.commands.explain import command
from click.testing import CliRunner
from support.annotation import PAGES, codebook
from support.lexicon import store_lexicon

from anea_graph.codebook.file import save_codebook
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.derivation.explain import explain

PUMP = Term("Fußpumpe", ["Fußpumpen"], 3, 0.9, "Pumpe", "fördert", ["Pumpe", "Maschine"], "Bauteil")
CODEBOOK = Codebook(
    categories=[Category(label="Maschine", scores={"T": 0.5}, terms=[PUMP, Term("Bagger"), Term("ROM")])],
    rejected=[Term("Montag")],
    left_out=[Term("Halle", reason="it is vague"), Term("Motor")],
    unplaced={"it is a name": ["Rom"]},
)


@pytest.mark.parametrize(
    ("asked", "term", "status", "reason"),
    [
        (" FUSSPUMPEN ", "Fußpumpe", "placed", "the lexicon leads"),
        ("Bagger", "Bagger", "placed", "a user put it here"),
        ("Montag", "Montag", "rejected", "a user rejected it"),
        ("Halle", "Halle", "left out", "it is vague"),
        ("Motor", "Motor", "left out", "a user took it out"),
        ("Rom", "Rom", "left out", "it is a name"),
        ("ROM", "ROM", "placed", "a user put it here"),
        ("Zebra", "Zebra", "unknown", "no noun of the texts"),
    ],
)
def test_each_status(asked, term, status, reason):
    found = explain(CODEBOOK, asked)
    assert (found.term, found.status) == (term, status)
    assert reason in found.reason


def test_the_facts_of_a_placed_term():
    found = explain(CODEBOOK, "Fußpumpe")
    assert (found.category, found.scores, found.runner_up) == ("Maschine", {"T": 0.5}, "Bauteil")
    assert (found.head, found.sense, found.path, found.confidence) == ("Pumpe", "fördert", PUMP.path, 0.9)


def test_a_typing_error_gets_a_hint():
    assert explain(CODEBOOK, "Baggr").similar == ["Bagger"]


def test_a_quoted_sentence_cannot_steer_the_terminal(tmp_path):
    term = Term("Pumpe", examples=["Die Pumpe \x1b]0;Titel\x07 läuft."])
    save_codebook(Codebook(categories=[Category(label="Maschine", terms=[term])]), tmp_path / "book.json")
    printed = CliRunner().invoke(command, [str(tmp_path / "book.json"), "Pumpe"], color=True).output
    assert r"Die Pumpe \x1b]0;Titel\x07 läuft." in printed


@pytest.mark.parametrize(
    "moved",
    [Term("Halle", reason="no category fits it surely enough"), Term("Halle", [], 2, 0.6, runner_up="Raum")],
)
def test_a_term_that_was_moved_in_the_file_loses_its_old_explanation(moved):
    found = explain(Codebook(categories=[Category(label="Raum", terms=[moved])]), "Halle")
    assert (found.reason, found.confidence, found.runner_up) == ("a user put it here", None, None)


def test_a_path_to_another_label_is_not_passed_off_as_one_to_this():
    found = explain(Codebook(categories=[Category(label="Anlage", terms=[PUMP])]), "Fußpumpe")
    assert "to Maschine, and a user put it under this label" in found.reason


def test_an_article_does_not_hide_the_hint():
    assert explain(CODEBOOK, "ein alter Bagger").similar == ["Bagger"]


@pytest.mark.parametrize(
    ("asked", "term"), [("Oel", "Öl"), ("saeuren", "Säure"), ("Motor-Öl", "Motoröl"), ("Oese", "Oese")]
)
def test_an_umlaut_may_be_spelt_out(asked, term):
    assert explain(codebook(Stoff=["Öl", "Motoröl", "Öse"], left_out=["Säure", "Oese"]), asked).term == term


def test_a_word_is_explained_as_annotate_marks_it(embedded_graph):
    store_lexicon(embedded_graph, PAGES)
    book = codebook(Maschine=["Pumpe"], Person=["Arzt"], Bauteil=["Teil"], left_out=["Luftpumpe"])
    for asked, *expected in [
        ("wasserpumpen", "Wasserpumpe", "unseen", "Maschine"),
        ("Ärzten", "Arzt", "placed", "Person"),
        ("Luftpumpe", "Luftpumpe", "left out", None),
        ("Vorteil", "Vorteil", "unknown", None),
        ("Pumpe im Keller", "Pumpe im Keller", "unknown", None),
        ("", "", "unknown", None),
    ]:
        found = explain(book, asked, graph=embedded_graph)
        assert [found.term, found.status, found.category] == expected


def test_a_long_head_needs_no_lexicon_and_no_graph_is_made(tmp_path):
    save_codebook(codebook(Maschine=["Turbine"]), book := tmp_path / "book.json")
    printed = CliRunner().invoke(command, [str(book), "Gasturbine", "--graph", str(tmp_path / "g")]).output
    assert printed.startswith("Gasturbine is in the category Maschine: the codebook does not list it")
    assert not (tmp_path / "g").exists()
