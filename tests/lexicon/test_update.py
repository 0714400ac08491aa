"""A small ingest links only the pages that it bears on, and gives what linking every page would."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.lexicon import store_lexicon

from anea_graph.graph.query import query
from anea_graph.lexicon import lookup, update
from anea_graph.lexicon.entry import Entry, Sense
from anea_graph.lexicon.linking import Linker
from anea_graph.lexicon.store import Batch

# Words that are each other's forms, heads and first parts, so that a page changes the edges of others.
TITLES = [
    *("Pumpe", "Pumpen", "Rad", "Räder", "Kopf", "Wasser", "Maschine", "Person", "Fisch", "Fische"),
    *("Wasserpumpe", "Wasserrad", "Wasserkopf", "Spülkopf", "Spülmaschine", "Spülpumpe", "Sammlung"),
]
WORDS = st.sampled_from([*TITLES, "Köpfe", "Spülrad", "Kreiselpumpen", "Fischart", "Unbekanntes"])
LISTS = st.lists(WORDS, max_size=2, unique=True).map(tuple)
GLOSSES = st.builds(
    str.format,
    st.sampled_from(
        ["große {}", "Art der {}", "{} oder {}", "jemand, der {} baut", "das Sammeln", "Stadt in {}"]
    ),
    WORDS,
    WORDS,
)
SENSES = st.builds(Sense, GLOSSES, st.sampled_from([(), ("Technik",)]), st.just(()), LISTS, LISTS, LISTS)
ENTRIES = st.builds(
    Entry,
    st.sampled_from(TITLES),
    st.lists(SENSES, max_size=2).map(tuple),
    LISTS,
    st.sampled_from(["noun", "noun", "name"]),
)
SOURCES = st.sampled_from(["wiktionary", "live", "starter", "thesaurus", "table"])


@pytest.fixture(autouse=True)
def _notes_for_any_size(tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(update, "CACHED_FROM", 0)
    monkeypatch.setattr(lookup, "CACHED_FROM", 0)
    monkeypatch.setattr(update, "LARGE_CHANGE", 100)


def stored(graph, sources):
    batch = Batch()
    for entries, source in sources:
        batch.add(entries, source, misses=["Rad"] if source == "live" else ())
    return batch.store(graph)


def content(graph):
    cypher = "MATCH (a) WHERE label(a) <> 'Shard' OPTIONAL MATCH (a)-[e]->(b) RETURN a, e, b.id"
    return sorted(map(str, query(cypher, graph=graph))), lookup.load_dictionary(graph)


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(
    first=st.lists(ENTRIES, min_size=8, max_size=20),
    later=st.lists(st.tuples(st.lists(ENTRIES, min_size=1, max_size=3), SOURCES), min_size=2, max_size=4),
)
def test_small_ingests_give_what_linking_every_page_gives(first, later):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for source in [(first, "wiktionary"), *later]:
            stored(Path(folder, "graph"), [source])
        step_by_step = content(Path(folder, "graph"))
        patch.setenv("ANEA_CACHE", str(Path(folder, "empty cache")))
        assert stored(Path(folder, "graph"), []).changed == 0
        assert content(Path(folder, "graph")) == step_by_step


def test_only_the_pages_that_a_change_bears_on_are_linked(graph, monkeypatch):
    pages = {"Kran": "Gerät zum Heben", "Mühle": "große Anlage", "Anlage": "Bau", "Bagger": "Fahrzeug"}
    store_lexicon(graph, pages | {"Lader": "großes Baugerät", "Walze": "Rolle"})
    linked, link = [], Linker.link
    monkeypatch.setattr(Linker, "link", lambda *arguments: linked.append(arguments[1]) or link(*arguments))
    assert store_lexicon(graph, pages).changed == 0
    assert linked == []
    store_lexicon(graph, {"Gerät": "Ding < Walze"}, "live")
    assert sorted(linked) == ["Gerät", "Kran", "Lader", "Walze"]
    below = {row["word"] for row in query("below", {"word": "Gerät"}, graph)}
    assert below >= {"Kran", "Walze"}


def test_damaged_notes_only_cost_time(embedded_graph, tmp_path):
    store_lexicon(embedded_graph, {"Kran": "Gerät zum Heben"})
    (notes,) = (tmp_path / "cache" / "links").iterdir()
    notes.write_bytes(notes.read_bytes()[:99])
    assert store_lexicon(embedded_graph, {"Gerät": "Ding"}).hypernyms == 1
