"""Heads and lemmas, on the real starter lexicon and on small ones."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anea_graph.german.dictionary import Dictionary
from anea_graph.lexicon.lookup import load_dictionary

SEEDED = settings(derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def dictionary(starter_graph):
    return load_dictionary(starter_graph)


@pytest.mark.parametrize(
    ("word", "lemma", "head"),
    [
        ("Pumpen", "Pumpe", "Pumpe"),
        ("Ventilen", "Ventil", "Ventil"),
        ("Sechszylinderpumpen", "Sechszylinderpumpe", "Pumpe"),
        ("Wartungsventile", "Wartungsventil", "Ventil"),
        ("Schraubenverdichters", "Schraubenverdichter", "Verdichter"),
        ("Lastverlagerungsachsen", "Lastverlagerungsachse", "Achse"),
        ("Objektdatenbanksystemen", "Objektdatenbanksystem", "System"),
        ("Materialtransportwagens", "Materialtransportwagen", "Wagen"),
        ("Ertragskonto", "Ertragskonto", "Konto"),
        ("Poliertische", "Poliertisch", "Tisch"),
        ("Kalibriergase", "Kalibriergas", "Gas"),
        ("Wichtungsfaktoren", "Wichtungsfaktor", "Faktor"),
        ("SQL-Abfragen", "SQL-Abfrage", "Abfrage"),
        ("CO2-Sensoren", "CO2-Sensor", "Sensor"),
        ("Goethe-Universität", "Goethe-Universität", "Universität"),
        ("Backup-Servers", "Backup-Server", "Server"),
        ("Kund:innen", "Kunde", "Kunde"),
        ("MitarbeiterInnen", "Mitarbeiter", "Mitarbeiter"),
        ("Ärzt*innen", "Arzt", "Arzt"),
        ("WARTUNGSVENTILE", "Wartungsventil", "Ventil"),
        ("Wartungs-\nventile", "Wartungsventil", "Ventil"),
        ("Ku\u0308hl\xadventile", "Kühlventil", "Ventil"),
    ],
)
def test_lemma_and_head(dictionary, word, lemma, head):
    found = dictionary.analyse(word)
    assert found.lemma == lemma
    assert found.head.casefold().endswith(head.casefold())
    assert found.head.startswith(head) or head == "System"


@pytest.mark.parametrize(
    ("word", "false_head"),
    [
        ("Federation", "Ration"),
        ("Manifestation", "Station"),
        ("Nutzerschaft", "Schaft"),
        ("Befehl", "Fehl"),
        ("Bestellung", "Stellung"),
        ("Additivierung", "Vierung"),
        ("Sitzverankerungen", "Runge"),
        ("Weigel", "Igel"),
        ("Verkehrsamt", "Samt"),
        ("Symptomatisch", "Tisch"),
        ("Anglikanische", "Nische"),
        ("Schematisch", "Tisch"),
        ("Greifer", "Eifer"),
        ("Steckverbinder", "Inder"),
        ("Stromverbraucher", "Raucher"),
        ("Längsverstellung", "Erstellung"),
        ("Kombination", "Nation"),
        ("Sonographie", "Graphie"),
        ("Warnblinkanlage", "Lage"),
        ("Skispringen", "Ringen"),
        ("Krankentransportwagen", "Sportwagen"),
        ("Objektdatenbanksystem", "Banksystem"),
    ],
)
def test_no_false_head(dictionary, word, false_head):
    assert false_head in dictionary
    assert false_head not in [split.head for split in dictionary.splits(word)[:1]]


def small(*pages, names=()):
    tables = [page.split() for page in pages]
    return Dictionary.build((title, forms, title in names) for title, *forms in tables)


def test_sharp_s_tells_words_apart_but_swiss_spelling_is_found():
    words = small("Maß Maße", "Masse Massen", "Straße Straßen")
    assert [words.analyse(word).lemma for word in ("Maße", "Masse", "Strassen")] == ["Maß", "Masse", "Straße"]


def test_acronyms_and_loan_plurals():
    words = small("Rom", "ROM", "API", "Repository", names=["Rom"])
    lemmas = [words.analyse(word).lemma for word in ("ROM", "Rom", "APIs", "Repositories")]
    assert lemmas == ["ROM", "Rom", "API", "Repository"]


def test_a_name_heads_no_compound():
    assert small("Sommer", "Berlin", names=["Berlin"]).analyse("Sommerberlin") is None


def test_a_compound_inflects_like_its_head():
    assert small("Kühler", "Schlauch Schläuche").forms("Kühlerschlauch") == {
        "Kühlerschlauch",
        "Kühlerschläuche",
    }


def test_the_order_of_pages_makes_no_difference():
    pages = ["Spalt Spalte Spalten", "Spalte Spalten", "Spalten", "Motor Motoren", "Dieselmotor", "Diesel"]
    assert all(small(*random.Random(seed).sample(pages, 6)) == small(*pages) for seed in range(10))


@SEEDED
@given(
    st.sampled_from(["Reinigungs", "Sonder", "Ersatz", "XY-", "Notfall"]),
    st.sampled_from(["Turbine", "Flansch", "Schlauch", "Dichtung", "Kompressor"]),
)
def test_every_form_leads_back_to_its_lemma(dictionary, modifier, head):
    lemma = modifier + (head if modifier.endswith("-") else head.lower())
    assert len(dictionary.forms(lemma)) > 1
    for form in dictionary.forms(lemma):
        assert lemma in [reading.lemma for reading in dictionary.readings(form)]


@SEEDED
@given(
    st.text()
    | st.lists(st.sampled_from(["Öl", "pumpe", "s", "-", ":innen", "\xad", "API", "ß"])).map("".join)
)
def test_a_head_is_always_a_page(dictionary, word):
    assert all(reading.head in dictionary for reading in dictionary.readings(word))


PARTS = st.sampled_from(["Wasser", "Ski", "Springer", "Ringer", "Pumpe", "Pumpen", "Maß", "Mass", "ÖL", "A|"])
TITLES = st.lists(PARTS, min_size=1, max_size=2).map(lambda parts: parts[0] + "".join(parts[1:]).lower())
PAGES = st.dictionaries(TITLES, st.tuples(st.sets(st.sampled_from(["e", "n", "s"])), st.booleans()))


@given(PAGES, PAGES, st.integers(0, 3))
def test_a_revised_dictionary_equals_a_new_one(pages, changes, removed):
    def built(pages):
        return Dictionary.build((t, [t + end for end in ends], name) for t, (ends, name) in pages.items())

    old, new = built(pages), built(dict(list(pages.items())[removed:]) | changes)
    assert old.revised(new.inflections, new.names) == new
    assert old == built(pages)
