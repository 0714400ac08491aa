import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from pathlib import Path

import pytest
from support.lexicon import entries, store_lexicon

from anea_graph import Category, Codebook, InputError, Term
from anea_graph.graph.domains import load_domain, publish
from anea_graph.graph.query import query
from anea_graph.lexicon import lookup, store, update
from anea_graph.lexicon.entry import Entry, Sense, StoredSense
from anea_graph.lexicon.starter import ensure_lexicon
from anea_graph.lexicon.store import store_entries

PAGES = {
    "Maschine, Maschinen": "Technik: Gerät, das arbeitet < Kran, Pumpe, Bohrmaschine, Unbekanntes",
    "Gerät, Geräte": "nützlicher Gegenstand",
    "Kran, Kräne": ["landschaftlich: Wasserhahn", "Technik: Ausleger zum Heben"],
    "Pumpe, Pumpen": ["Herz", "Fördermittel"],
    "Bohrmaschine": ["etwas zum Bohren", "Nervensäge"],
    "Motor, Motoren": "antreibende Maschine > Antrieb, Maschinen, Motor, laufen",
}
EDGES = {
    ("Maschine", 0, "Gerät", "definition"),
    ("Kran", 1, "Maschine", "hyponym list"),
    ("Bohrmaschine", 0, "Maschine", "hyponym list"),
    ("Motor", 0, "Maschine", "section"),
    ("Motor", 0, "Antrieb", "section"),
}
THESAURUS = [
    Entry("Pumpe", (Sense("", hypernyms=("Organ",), synonyms=("Herz",)),)),
    Entry("Kran", (Sense("", hypernyms=("Vögel",), synonyms=("Kranich",)),)),
    Entry("Geräte", (Sense("", hypernyms=("Zeug",)),)),
]
TABLE = [Entry("Spülkopf", (Sense("", hypernyms=("Geräte", "Bauteil")),))]


def rows(graph, cypher):
    return {tuple(row.values()) for row in query(cypher, graph=graph)}


def edges(graph):
    return rows(
        graph,
        "MATCH (p:Page)-[:HAS_SENSE]->(s:Sense)-[h:HYPERNYM]->(q:Page) "
        "RETURN p.title AS p, s.position AS s, q.title AS q, h.source AS h",
    )


def titles(graph):
    return {title for (title,) in rows(graph, "MATCH (p:Page) RETURN p.title")}


def senses(graph, *titles):
    with graph.reading() as tx:
        return lookup.senses(tx, titles)


def test_edges_keep_their_source_and_belong_to_the_right_sense(graph):
    ingested = store_lexicon(graph, PAGES)
    assert edges(graph) == EDGES
    assert ingested == store.Ingested(entries=6, changed=6, pages=7, senses=9, hypernyms=5)
    areas = "MATCH (s:Sense)-[:IN_AREA]->(a:Area) RETURN s.gloss, a.name"
    assert rows(graph, areas) == {("Gerät, das arbeitet", "Technik"), ("Ausleger zum Heben", "Technik")}


def test_lookup(graph):
    assert lookup.describe(graph) == "no lexicon"
    store_lexicon(graph, PAGES)
    forms = ("Kran", "Kräne")
    assert senses(graph, "Kran", "Antrieb", "Nichts") == {
        "Kran": [
            StoredSense("Wasserhahn", usage=("landschaftlich",), forms=forms),
            StoredSense(
                "Ausleger zum Heben",
                areas=("Technik",),
                forms=forms,
                hypernyms=(("Maschine", "hyponym list"),),
            ),
        ]
    }
    assert senses(graph) == {}
    assert lookup.load_dictionary(graph).analyse("Kräne") == ("Kran", "Kran")
    assert lookup.describe(graph).startswith("Wiktionary (6 pages); revision ")


def test_both_engines_hold_the_same_lexicon(neo4j_address, embedded_graph):
    for graph in (neo4j_address, embedded_graph):
        store_lexicon(graph, PAGES)
    assert lookup.describe(neo4j_address) == lookup.describe(embedded_graph)


def test_ingesting_again_changes_nothing(graph):
    store_lexicon(graph, PAGES)
    before = lookup.describe(graph)
    assert store_lexicon(graph, PAGES).changed == 0
    assert (edges(graph), lookup.describe(graph)) == (EDGES, before)


def test_a_newer_page_replaces_its_senses_and_the_edges_that_it_stated(graph):
    store_lexicon(graph, PAGES)
    store_lexicon(graph, {"Maschine": "Apparat", "Kran": "Ausleger", "Motor": "Gerät"}, "live")
    assert edges(graph) == {("Motor", 0, "Gerät", "definition")}
    assert [sense.gloss for sense in senses(graph, "Kran")["Kran"]] == ["Ausleger"]
    assert "Antrieb" not in titles(graph)
    assert not rows(graph, "MATCH (a:Area) RETURN a.name")


def test_a_page_that_comes_later_is_linked_from_older_definitions(graph):
    store_lexicon(graph, PAGES)
    store_lexicon(graph, {"Gegenstand": "Ding"})
    assert edges(graph) - EDGES == {("Gerät", 0, "Gegenstand", "definition")}


def test_sources_add_up_in_any_order(tmp_path):
    sources = [(list(entries(PAGES)), "wiktionary"), (THESAURUS, "thesaurus"), (TABLE, "table")]
    revisions = set()
    for number, order in enumerate(permutations(sources)):
        graph = tmp_path / str(number)
        for source in order:
            store_entries(graph, *source)
        revisions.add(lookup.describe(graph))
        assert edges(graph) == EDGES | {
            ("Pumpe", 0, "Organ", "thesaurus"),
            ("Kran", 2, "Vögel", "thesaurus"),
            ("Spülkopf", 0, "Gerät", "table"),
            ("Spülkopf", 0, "Bauteil", "table"),
        }
        assert "Geräte" not in titles(graph)
    assert len(revisions) == 1


def test_words_that_share_a_page_keep_their_own_edges(graph):
    boat = Entry("Boot", (Sense("kleines Schiff", hypernyms=("Wasserfahrzeug",)),), ("Boote",))
    store_entries(
        graph, [boat, *entries({"Schuh": "Kleidung < Boot"}), Entry("Boot", (Sense("hoher Schuh"),))]
    )
    found = [(sense.entry, dict(sense.hypernyms)) for sense in senses(graph, "Boot")["Boot"]]
    assert found == [(0, {"Wasserfahrzeug": "section"}), (1, {"Schuh": "definition"})]


def test_a_place_without_inflection_is_a_name(embedded_graph):
    glosses = {"Essen": "Stadt in Deutschland", "Kurstadt": "Stadt, in der man kurt"}
    store_entries(embedded_graph, [Entry(title, (Sense(gloss),)) for title, gloss in glosses.items()])
    assert lookup.load_dictionary(embedded_graph).names == {"Essen"}


def test_only_a_full_lexicon_replaces_the_starter_and_domains_stay_whole(graph):
    store_lexicon(graph, PAGES, "starter")
    terms = [Term(term="Ölpumpe", head="Pumpe"), Term(term="Kran", head="Kran")]
    codebook = Codebook(categories=[Category(label="Maschine", terms=terms)])
    publish(codebook, "plant", graph)
    published = load_domain(graph, "plant")
    store_lexicon(graph, {"Kran": "Maschine"})
    store_lexicon(graph, dict.fromkeys(["Achse", "Rad", "Welle"], "Teil"), "live")
    assert senses(graph, "Kran")["Kran"][0].gloss == "Maschine"
    assert "Motor" in titles(graph)

    store_lexicon(graph, {"Maschine": "Apparat", "Ventil": "Teil"})
    assert titles(graph) == {"Kran", "Maschine", "Ventil", "Achse", "Rad", "Welle", "Pumpe"}
    assert "starter" not in lookup.describe(graph)
    assert "Pumpe" not in lookup.load_dictionary(graph)
    assert load_domain(graph, "plant") == published
    assert rows(graph, "MATCH (:Term)-[:HAS_HEAD]->(p:Page) RETURN p.title") == {("Pumpe",), ("Kran",)}


def test_misses_are_kept_and_are_no_pages(graph):
    store_lexicon(graph, {"Kran": "Ausleger"}, "starter")
    store_entries(graph, entries({"Rad": "Scheibe"}), "live", misses=["Xyz"])
    assert lookup.missing(graph, ["Kran", "Rad", "Xyz", "Neu"]) == ["Kran", "Neu"]
    assert titles(graph) == {"Kran", "Rad"}


def test_any_text_stays_text(graph):
    title, gloss = "A'\"`{$x}#0\\\n)", "sagt \"nein\", \\ {x} 'y' 😀"
    store_entries(graph, [Entry(title, (Sense(gloss, ("Fach'}",), ("a,b",), ('B"]',)),))], "table")
    assert senses(graph, title)[title][0].gloss == gloss
    assert edges(graph) == {(title, 0, 'B"]', "table")}


def test_an_overlong_word_is_refused(embedded_graph):
    with pytest.raises(InputError, match="over 255 characters"):
        store_lexicon(embedded_graph, {"Kran": "Ausleger", "A" * 300: "Unsinn"})
    assert not titles(embedded_graph)


def test_an_ingest_that_is_overtaken_keeps_both_sources(graph):
    def link_while_another_stores(*arguments):
        patch.undo()
        store_lexicon(graph, {"Gegenstand": "Ding"})
        return update.link_shards(*arguments)

    patch = pytest.MonkeyPatch()
    patch.setattr(update, "link_shards", link_while_another_stores)
    store_lexicon(graph, PAGES)
    assert edges(graph) == EDGES | {("Gerät", 0, "Gegenstand", "definition")}


KILLED = """
import os, sys
from support.lexicon import store_lexicon
from anea_graph.lexicon import store

calls, write_state = [], store.write_state

def die_before_a_commit(tx, state):
    write_state(tx, state)
    calls.append(state)
    if len(calls) == int(sys.argv[2]):
        os.kill(os.getpid(), 9)

store.write_state = die_before_a_commit
store.PAGES_AT_ONCE = store.PAGES_IN_A_HEAP = 2
store_lexicon(sys.argv[1], %r)
"""


@pytest.mark.parametrize("transaction", [1, 4])
def test_a_killed_ingest_counts_wholly_or_not_at_all(graph, graph_address, transaction):
    store_lexicon(graph, {"Rad": "Scheibe > Teil"})
    command = [sys.executable, "-c", KILLED % PAGES, graph_address, str(transaction)]
    assert subprocess.run(command, cwd=Path(__file__).parent.parent).returncode == -9
    earlier = {("Rad", 0, "Teil", "section")}
    assert edges(graph) >= earlier
    ensure_lexicon(graph)
    assert edges(graph) == (earlier if transaction == 1 else earlier | EDGES)
    store_lexicon(graph, PAGES)
    assert edges(graph) == earlier | EDGES


def test_the_cached_dictionary_follows_the_lexicon(embedded_graph, tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path / "cache"))
    store_lexicon(embedded_graph, {f"Wort{number}": "Wort" for number in range(1000)})
    (cached,) = (tmp_path / "cache" / "dictionaries").iterdir()
    whole = lookup.load_dictionary(embedded_graph)
    cached.write_bytes(cached.read_bytes()[:99])
    assert lookup.load_dictionary(embedded_graph) == whole
    assert cached.stat().st_size > 99
    store_lexicon(embedded_graph, {"Kran": "Ausleger"})
    assert "Kran" in lookup.load_dictionary(embedded_graph)


@pytest.mark.parametrize("in_thread", [False, True])
def test_several_processes_link_as_one_does(tmp_path, monkeypatch, in_thread):
    store_lexicon(tmp_path / "one", PAGES)
    monkeypatch.setattr(update, "PAGES_A_BATCH", 1)
    if in_thread:  # where workers cannot be forked, and are sent the linker
        with ThreadPoolExecutor(1) as thread:
            thread.submit(store_lexicon, tmp_path / "several", PAGES).result()
    else:
        store_lexicon(tmp_path / "several", PAGES)
    assert edges(tmp_path / "several") == EDGES
    assert lookup.describe(tmp_path / "several") == lookup.describe(tmp_path / "one")
