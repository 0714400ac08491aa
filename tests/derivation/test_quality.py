"""Floors on the default method's quality, on the example corpora and their model-labelled spans."""

import json
import shutil
from pathlib import Path
from statistics import fmean

import pytest

from anea_graph import Category, Codebook, Term, derive, ingest, query, score_types
from anea_graph.codebook.model import CATEGORY_DELETED
from anea_graph.corpus.document import Document
from anea_graph.corpus.read import read_documents
from anea_graph.derivation.anea.kinds import FAULT, KIND_OF
from anea_graph.derivation.reasons import USED_ALIKE

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS, GOLD = EXAMPLES / "schichtberichte", EXAMPLES / "schichtberichte.gold.jsonl"


@pytest.fixture(scope="module")
def own_graph(starter_graph, tmp_path_factory):
    return shutil.copytree(starter_graph, tmp_path_factory.mktemp("quality") / "graph")


@pytest.fixture(scope="module")
def codebook(own_graph):
    return derive(TEXTS, graph=own_graph)


def labels_of(codebook):
    return {term.term: category.label for category, term in codebook.placed()}


def mentioning(nouns):
    return Document("text", " ".join(f"dann kommt ein {noun} vor." for noun in nouns.split() * 2))


def test_the_categories_separate_the_entity_types(codebook):
    scores = score_types(codebook, GOLD)
    assert len(codebook.categories) <= 25
    assert scores.f1 >= 0.73
    assert scores.precision >= 0.8


def test_the_same_holds_in_nine_other_fields(own_graph):
    fields = sorted((EXAMPLES / "fields").glob("*.jsonl"))
    scores = [score_types(derive(field, graph=own_graph), field) for field in fields]
    assert len(scores) == 9
    assert fmean(score.f1 for score in scores) >= 0.76
    assert fmean(score.precision for score in scores) >= 0.84
    assert min(score.f1 for score in scores) >= 0.55


def test_the_default_beats_the_published_method(codebook, own_graph):
    published = derive(TEXTS, graph=own_graph, method="paper", domain="published")
    assert score_types(codebook, GOLD).f1 >= score_types(published, GOLD).f1 + 0.2


FITTING = {
    "Kreiselpumpe": {"Pumpe", "Maschine", "Gerät"},
    "Drehmaschine": {"Maschine", "Gerät"},
    "Manometer": {"Messgerät", "Gerät"},
    "Magnetventil": {"Ventil", "Bauteil", "Vorrichtung"},
    "Kanister": {"Behälter", "Gefäß"},
    "Fass": {"Behälter", "Gefäß"},
    "Methanol": {"Stoff", "Flüssigkeit"},
    "Salzsäure": {"Stoff", "Säure", "Flüssigkeit"},
    "Stickstoff": {"Stoff", "Gas"},
    "Elektriker": {"Person", "Handwerker"},
    "Schichtleiter": {"Person", "Leiter"},
    "Lagerraum": {"Raum"},
    "Büro": {"Raum"},
    "Frostschaden": {"Schaden", "Beschädigung"},
    "Wochenbericht": {"Bericht", "Dokument"},
}


def test_four_in_five_plain_terms_get_a_fitting_label(codebook):
    labels = labels_of(codebook)
    wrong = {term: labels.get(term) for term, fitting in FITTING.items() if labels.get(term) not in fitting}
    assert len(wrong) <= len(FITTING) / 5, wrong


def test_times_and_units_are_no_entities_of_the_plant(codebook):
    assert labels_of(codebook).keys().isdisjoint({"Uhr", "Montag", "Nacht", "Prozent", "Grad"})


def test_categories_whose_names_define_each_other_are_joined(own_graph):
    nouns = """
        Befehl Maschinenbefehl Sprungbefehl Druckbefehl Löschbefehl Lesebefehl Kopierbefehl
        Anweisung Sprunganweisung Druckanweisung Ausgabeanweisung Schleifenanweisung Leseanweisung
        Rechner Prozessor Festplatte Programm Compiler Quelltext
    """
    for without, apart in ((), False), (("merging",), True):
        labels = labels_of(derive([mentioning(nouns)], graph=own_graph, domain="orders", without=without))
        assert (labels["Druckbefehl"] != labels["Druckanweisung"]) == apart


def test_categories_whose_names_are_listed_as_synonyms_are_joined(own_graph, tmp_path):
    firsts = ["Abgas", "Bremsen", "Motor", "Reifen", "Sicherheits", "Funktions"]
    nouns = [first + head for first in firsts for head in ("anforderung", "bedingung")]
    nouns += ["Anforderung", "Bedingung", "Voraussetzung", "Fahrzeug", "Werkstatt", "Schraube"]
    text = mentioning(" ".join(nouns))
    graph = shutil.copytree(own_graph, tmp_path / "graph")

    def are_joined():
        labels = labels_of(derive([text], graph=graph, domain="tests"))
        return labels["Abgasanforderung"] == labels["Abgasbedingung"]

    assert not are_joined()
    entry = {"word": "Anforderung", "lang_code": "de", "pos": "noun", "synonyms": [{"word": "Bedingung"}]}
    entry["senses"] = [{"glosses": ["Forderung, die erfüllt sein muss"]}]
    (tmp_path / "page.jsonl").write_text(json.dumps(entry))
    ingest(tmp_path / "page.jsonl", graph)
    assert are_joined()


def test_near_types_stay_apart(own_graph):
    rocks = "Granit Basalt Gneis Schiefer Sandstein Kalkstein Marmor Tuff Mergel Diorit Gabbro Porphyr"
    minerals = "Quarz Feldspat Glimmer Pyrit Calcit Olivin Granat Zirkon Apatit Hämatit Magnetit Turmalin"
    labels = labels_of(derive([mentioning(rocks), mentioning(minerals)], graph=own_graph, domain="rocks"))
    assert labels == dict.fromkeys(rocks.split(), "Gestein") | dict.fromkeys(minerals.split(), "Mineral")


def test_the_place_of_a_joined_category_is_filled(own_graph):
    found = derive(TEXTS, graph=own_graph, domain="twenty", max_categories=20)
    labels = {category.label for category in found.categories}
    assert len(labels) == 20
    assert len(labels & {"Bauteil", "Bauelement"}) == 1


def test_a_word_that_only_seems_a_compound_has_no_edge_to_its_end(own_graph):
    nouns = "Radiologe Chirurg Internist Kapelle Kirche Kloster Olivenöl Rapsöl Heizöl"
    derive([mentioning(nouns)], graph=own_graph, domain="ends")
    cypher = "MATCH (a:Concept {domain: 'ends'})-[:BELOW]->(b) RETURN a.title AS lower, b.title AS upper"
    edges = {(row["lower"], row["upper"]) for row in query(cypher, graph=own_graph)}
    assert ("Heizöl", "Öl") in edges
    assert edges.isdisjoint({("Radiologe", "Loge"), ("Kapelle", "Elle")})


@pytest.mark.parametrize("names", [["Brückner", "Hampe", "Gebauer", "Weigel"], ["Weber", "Fischer", "Koch"]])
def test_surnames_are_no_kinds_of_person(own_graph, names):
    note = Document("note", " ".join(f"Danach kam Herr {name} dazu." for name in names * 3))
    found = {
        without: labels_of(
            derive([*read_documents(TEXTS), note], graph=own_graph, domain="n", without=without)
        )
        for without in ((), ("names",))
    }
    assert {"Person", "Handwerker"} & set(map(found["names",].get, names))
    assert set(map(found[()].get, names)) <= {"Familienname", None}


def test_what_follows_a_title_is_a_surname_even_without_a_page(own_graph):
    names = ["Brückner", "Yildiz", "Gebauer", "Kaminski", "Nowak"]
    note = Document("note", " ".join(f"Danach kam Frau {name} dazu." for name in names * 3))
    labels = labels_of(derive([*read_documents(TEXTS), note], graph=own_graph, domain="n"))
    assert {term for term in labels if labels[term] == "Familienname"} == set(names)


def with_names(glosses, own_graph, tmp_path):
    entries = [
        {"word": word, "lang_code": "de", "pos": "name", "senses": [{"glosses": [gloss]}]}
        for word, gloss in glosses.items()
    ]
    (tmp_path / "names.jsonl").write_text("\n".join(map(json.dumps, entries)))
    graph = shutil.copytree(own_graph, tmp_path / "graph")
    ingest(tmp_path / "names.jsonl", graph)
    return graph


def test_proper_names_form_categories_of_their_own(own_graph, tmp_path):
    towns, rivers = ["Emden", "Cuxhaven", "Wismar", "Rostock", "Lübeck"], ["Weser", "Havel", "Lahn", "Neckar"]
    glosses = dict.fromkeys(towns, "Stadt in Norddeutschland") | dict.fromkeys(rivers, "Fluss in Deutschland")
    text = mentioning(" ".join([*glosses, "Fähre Frachter Tanker Schlepper Kutter"]))
    labels = labels_of(derive([text], graph=with_names(glosses, own_graph, tmp_path), domain="ports"))
    assert [labels.get(name) for name in glosses] == ["Stadt"] * len(towns) + ["Fluss"] * len(rivers)


def test_a_common_noun_among_names_is_none_of_them(own_graph, tmp_path):
    names = ["Michael", "Bernd", "Jürgen", "Rainer", "Ulrich", "Werner", "Holger", "Tobias", "Josef"]
    graph = with_names(dict.fromkeys(names, "männlicher Vorname"), own_graph, tmp_path)
    texts = [*read_documents(TEXTS), mentioning(" ".join([*names, "Herr"] * 3))]
    for without, is_name in ((), False), (("names",), True):
        labels = labels_of(derive(texts, graph=graph, domain="people", without=without))
        assert labels["Bernd"] == "Vorname"
        assert (labels.get("Herr") == "Vorname") == is_name


def test_a_first_name_after_a_title_is_no_surname(own_graph, tmp_path):
    firsts, lasts = ["Lorenz", "Walther", "Urs"], ["Brückner", "Gebauer", "Kaminski", "Nowak", "Yildiz"]
    graph = with_names(dict.fromkeys(firsts, "männlicher Vorname"), own_graph, tmp_path)
    note = " ".join(f"Danach kam Herr {name} dazu." for name in firsts + lasts * 3)
    labels = labels_of(derive([*read_documents(TEXTS), Document("note", note)], graph=graph, domain="n"))
    assert {term for term in labels if labels[term] == "Familienname"} == set(lasts)


def test_a_compound_is_not_the_kind_of_its_first_part(own_graph):
    text = mentioning("""
        Knie Schulter Hüfte Ellenbogen Handgelenk Knöchel Ferse Bein Arm Fuß Schienbein Schlüsselbein
        Brustbein Oberschenkel Knieflexion Schulterorthese Hüftflexion Beinermüdung Fersenkeil
        Tablette Salbe Spritze
    """)
    for without, together in (("agreement",), False), (("agreement", "first parts"), True):
        labels = labels_of(derive([text], graph=own_graph, domain="first", without=without))
        assert (labels.get("Beinermüdung") == labels["Knie"]) == together


ACTIVITIES, FAULTS = ["Instandsetzung", "Inertisierung", "Reinigung"], ["Leckage", "Korrosion", "Unwucht"]


def test_activities_and_faults_have_a_category_each(codebook):
    labels = labels_of(codebook)
    assert {labels.get(term) for term in ACTIVITIES} == {"Maßnahme"}
    assert {labels.get(term) for term in FAULTS} == {"Schaden"}
    assert "Maßnahme" not in map(labels.get, ["Dichtung", "Leitung", "Rohrleitung"])
    assert "Maßnahme" not in map(labels.get, ["Vibration", "Überhitzung", "Schwingung"])


def test_a_verb_stands_with_the_nouns_for_activities(own_graph):
    verbs = ["Entfetten", "Abrichten", "Einpressen", "Aufbocken", "Umfüllen", "Fräsen"]
    texts = [*read_documents(TEXTS), *(Document(verb, f"Es hakt beim {verb}. " * 3) for verb in verbs)]
    labels = labels_of(derive(texts, graph=own_graph, domain="verbs"))
    assert {labels.get(verb) for verb in verbs} == {"Maßnahme"}


def test_components_and_documents_have_a_category_each(codebook):
    labels = labels_of(codebook)
    assert {labels.get(term) for term in ["Dichtung", "Flansch", "Gehäuse", "Laufrad"]} == {"Bauteil"}
    assert {labels.get(term) for term in ["Checkliste", "Lieferschein", "Schaltplan"]} == {"Dokument"}


def test_a_broad_kind_offers_other_labels_too(codebook):
    others = next(category.other_labels for category in codebook.categories if category.label == "Dokument")
    assert len(set(others)) == len(others) > 1
    assert "Dokument" not in others


def test_a_fragment_goes_up_in_the_category_that_holds_it(codebook, own_graph):
    apart = labels_of(derive(TEXTS, graph=own_graph, domain="fragments", without=("folding",)))
    assert apart["Wochenbericht"] == "Bericht"
    assert labels_of(codebook)["Wochenbericht"] == "Dokument"


def test_the_lexicons_paths_alone_find_neither(own_graph):
    labels = labels_of(derive(TEXTS, graph=own_graph, domain="paths", without=("broad kinds",)))
    assert labels.keys().isdisjoint(ACTIVITIES)
    assert not labels.keys() >= set(FAULTS)


def test_quantities_have_a_category_and_their_instruments_another(own_graph):
    quantities = "Drehzahl Viskosität Leitfähigkeit Füllmenge Wassergehalt Schichtdicke Siedepunkt Drehmoment"
    instruments = "Thermometer Manometer Hygrometer Barometer Tachometer Waage"
    labels = labels_of(derive([mentioning(f"{quantities} {instruments}")], graph=own_graph, domain="lab"))
    assert {labels.get(term) for term in quantities.split()} in ({"Messgröße"}, {"Kenngröße"})
    assert labels["Manometer"] != labels["Drehzahl"]


def test_a_broad_kind_stands_beside_no_category_of_the_same_meaning(codebook):
    labels = [category.label for category in codebook.categories]
    assert sum(label in {"Schaden", "Beschädigung", "Störung", "Fehler"} for label in labels) == 1


def test_a_broad_kind_takes_no_terms_from_a_closer_label(own_graph):
    diseases = "Asthma Diabetes Grippe Masern Gicht Rheuma Malaria Tuberkulose Hepatitis Arthrose Epilepsie"
    text = mentioning(f"{diseases} Tablette Salbe Spritze Arzt Chirurg Internist")
    labels = labels_of(derive([text], graph=own_graph, domain="diseases"))
    assert {labels["Gicht"], labels["Asthma"], labels["Diabetes"]} <= {"Krankheit", "Erkrankung"}


def test_a_broad_kind_takes_no_room_from_a_better_category(own_graph):
    only = derive(TEXTS, graph=own_graph, domain="one", max_categories=1).categories
    assert len(only) == 1
    assert only[0].label not in KIND_OF


def test_two_letters_mean_what_the_lexicon_says_only_if_the_texts_spell_it_out(own_graph):
    def sense(text):
        found = derive([*read_documents(TEXTS), Document("note", text * 3)], graph=own_graph, domain="short")
        return next(t.sense for t in [*found.left_out, *(t for _, t in found.placed())] if t.term == "CT")

    assert sense("Dann kam ein CT dazu. ") is None
    assert sense("Dann kam die Courtage (CT) dazu. ") == "Courtage"


def test_the_users_table_says_what_two_letters_mean(own_graph, tmp_path):
    graph = shutil.copytree(own_graph, tmp_path / "graph")
    (tmp_path / "own.csv").write_text("term,hypernym\nQX,Pumpe\n")
    ingest(tmp_path / "own.csv", graph)
    note = Document("note", "Dann fiel die QX aus. " * 3)
    found = derive([*read_documents(TEXTS), note], graph=graph, domain="own")
    assert [term.path[:2] for _, term in found.placed() if term.term == "QX"] == [["QX", "Pumpe"]]


def test_caution_leaves_out_doubtful_rare_terms(codebook, own_graph):
    bold = derive(TEXTS, graph=own_graph, domain="bold", without=("caution",))
    extra = [term for _, term in bold.placed() if term.term not in labels_of(codebook)]
    assert len(extra) >= 10
    assert sum(term.count == 1 and term.confidence < 0.8 for term in extra) >= 0.7 * len(extra)


def test_contrast_helps_to_tell_kinds_within_one_subject(codebook, own_graph):
    flat = derive(TEXTS, graph=own_graph, domain="flat", without=("contrast",))
    assert score_types(codebook, GOLD).precision > score_types(flat, GOLD).precision


def paths_of_tub(gloss, own_graph, tmp_path):
    graph = shutil.copytree(own_graph, tmp_path / "graph")
    entry = {"word": "Zuber", "lang_code": "de", "pos": "noun", "senses": [{"glosses": [gloss]}]}
    (tmp_path / "page.jsonl").write_text(json.dumps(entry))
    ingest(tmp_path / "page.jsonl", graph)
    texts = [*read_documents(TEXTS), Document("note", "Dann lief der Zuber über. " * 3)]
    return [
        t.path for _, t in derive(texts, graph=graph, domain="tub").placed() if t.term == "Zuber" and t.path
    ]


def test_what_a_thing_serves_as_leads_to_its_label(own_graph, tmp_path):
    paths = paths_of_tub("etwas aus Holz, das als Behälter dient", own_graph, tmp_path)
    assert paths == [["Zuber", "Behälter"]]


def test_a_comparison_is_no_role(own_graph, tmp_path):
    assert paths_of_tub("etwas aus Holz, meist kleiner als Behälter", own_graph, tmp_path) == []


def test_a_compound_stands_under_its_head_where_that_is_a_label(codebook):
    labels = {category.label for category in codebook.categories}
    compounds = [(category.label, term) for category, term in codebook.placed() if term.head in labels]
    assert len(compounds) > 50
    assert [term.term for label, term in compounds if label != term.head] == []


def test_each_term_says_why_it_is_there(codebook):
    for category, term in codebook.placed():
        assert 0.25 <= term.confidence <= 1
        assert term.path[-1:] == [category.label] or term.reason


def test_a_term_without_a_path_is_likened_to_others_of_its_category(codebook):
    pathless = [(c, term) for c, term in codebook.placed() if not term.path and term.reason != USED_ALIKE]
    likened = [(c, term.reason.partition("it is like ")[2]) for c, term in pathless]
    assert len(likened) > 100
    for category, others in likened:
        assert set(others.split(", ")) <= terms_of(category)


def seeded(graph, label, *examples):
    seed = Codebook(categories=[Category(label=label, terms=[Term(term) for term in examples])])
    return derive(TEXTS, graph=graph, domain="seeded", seed=seed, overwrite=True)


def terms_of(category):
    return {term.term for term in category.terms}


def test_a_few_seed_terms_gather_their_kind(own_graph):
    roles = seeded(own_graph, "ROLE", "Elektriker", "Schichtleiter", "Pförtner").categories[0]
    assert {"Schlosser", "Monteur", "Betriebsleiter", "Mechaniker"} <= terms_of(roles)
    assert score_types(Codebook(categories=[roles]), GOLD).precision >= 0.85


@pytest.mark.parametrize("label", ["Pumpe", "PUMPEN", "K7"])
def test_a_narrow_seed_gathers_only_its_own_kind(own_graph, label):
    filled = seeded(own_graph, label, "Kreiselpumpe", "Tauchpumpe")
    pumps = terms_of(filled.categories[0])
    assert len(pumps) >= 12
    assert [term for term in pumps if not term.lower().endswith("pumpe")] == []
    assert labels_of(filled)["Drehmaschine"] in FITTING["Drehmaschine"]


def test_a_seeds_label_alone_gathers_its_kinds(own_graph):
    filled = seeded(own_graph, "Werkzeuge")
    assert {"Zange", "Schraubendreher", "Maulschlüssel"} <= terms_of(filled.categories[0])
    assert terms_of(filled.categories[0]).isdisjoint({"Manometer", "Kreiselpumpe", "Zentrifuge"})
    assert "Werkzeug" not in {category.label for category in filled.categories}


def test_a_seeds_label_says_how_broad_it_is_and_becomes_no_term(own_graph):
    examples = "Pausenraum", "Kantine", "Umkleide"
    rooms = {label: seeded(own_graph, label, *examples) for label in ("K7", "Sozialraum")}
    assert labels_of(rooms["K7"])["Serverraum"] == "K7"
    assert len(rooms["Sozialraum"].categories[0].terms) < len(rooms["K7"].categories[0].terms)
    assert "Sozialraum" not in {
        *labels_of(rooms["Sozialraum"]),
        *(t.term for t in rooms["Sozialraum"].left_out),
    }


@pytest.mark.parametrize("label", ["Fehler", "Schäden", "Mangel"])
def test_a_seed_with_the_name_of_a_broad_kind_takes_its_place(own_graph, label):
    filled = seeded(own_graph, label, "Wackelkontakt")
    assert set(FAULTS) <= terms_of(filled.categories[0])
    assert not {category.label for category in filled.categories[1:]} & set(FAULT.labels)


def test_a_deleted_broad_kind_does_not_return_under_another_name(own_graph):
    seed = Codebook(categories=[], left_out=[Term("Riefe", reason=f"{CATEGORY_DELETED}, Schaden")])
    filled = derive(TEXTS, graph=own_graph, domain="deleted", seed=seed)
    assert not {category.label for category in filled.categories} & set(FAULT.labels)


def test_rounds_without_an_edit_settle(codebook, own_graph):
    rounds = [codebook]
    for _ in range(3):
        rounds.append(derive(TEXTS, graph=own_graph, domain="again", seed=rounds[-1]))
    assert len(labels_of(rounds[-1])) <= 1.08 * len(labels_of(codebook))


@pytest.fixture(scope="module")
def prescriptions():
    """The medical example, with doses for known drugs and for two that no dictionary has."""
    drugs = ["Ibuprofen", "Paracetamol", "Metformin", "Amoxicillin", "Ramipril", "Morphin", "Cortison"]
    doses = [f"Wir verordnen {drug} 40 mg täglich." for drug in (*drugs, "Zuvox", "Zuvox")]
    doses += ["Wir verordnen Quelbrax 40 mg statt Ramipril, Metformin oder Morphin."] * 2
    notes = "\n".join([*doses, *["Danach wurde über Wumpfzg gesprochen."] * 2])
    return [*read_documents([EXAMPLES / "fields" / "medicine.jsonl"]), Document("doses", notes)]


def test_an_unknown_word_joins_the_terms_that_it_is_used_like(own_graph, prescriptions):
    found = derive(prescriptions, graph=own_graph, domain="doses")
    labels, reasons = labels_of(found), {term.term: term.reason for _, term in found.placed()}
    assert labels["Quelbrax"] == labels["Ibuprofen"]
    assert reasons["Quelbrax"] == USED_ALIKE
    suggested = {term.term: term.runner_up for term in found.left_out}
    assert suggested["Zuvox"] == labels["Ibuprofen"]
    assert suggested["Wumpfzg"] is None

    plain = derive(prescriptions, graph=own_graph, domain="no guesses", without=("unknown words",))
    assert labels_of(plain).items() < labels.items()
    assert "Quelbrax" not in labels_of(plain)


def test_one_category_draws_no_unknown_word_for_want_of_others(own_graph, prescriptions):
    found = derive(prescriptions, graph=own_graph, domain="one", max_categories=1)
    assert len(found.categories) == 1
    assert labels_of(found).keys().isdisjoint({"Wumpfzg", "Zuvox"})
