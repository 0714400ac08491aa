"""From texts to terms and phrases, with the real starter lexicon and frequency list."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.workshop import TEXTS, Ranks

from anea_graph.corpus.document import Document
from anea_graph.derivation import counting
from anea_graph.derivation.counting import WordCounts, count_batch, count_words
from anea_graph.derivation.lemmas import Lemmas
from anea_graph.derivation.nouns import capitalised_nouns
from anea_graph.derivation.phrases import find_phrases
from anea_graph.derivation.terms import find_terms
from anea_graph.german.dictionary import Dictionary
from anea_graph.german.vectors import load_vectors
from anea_graph.lexicon.lookup import load_dictionary


@pytest.fixture(scope="module")
def find(starter_graph):
    dictionary, general = load_dictionary(starter_graph), load_vectors()

    def find(text, digits=False):
        counts = count_batch([text])
        terms = find_terms(
            capitalised_nouns(counts, dictionary, general), counts, dictionary, general, digits
        )
        return {term.lemma: term for term in terms + find_phrases(terms, counts, dictionary, general)}

    return find


@pytest.mark.parametrize(
    ("words", "lemma"),
    [
        ("Datenbanksystem Datenbanksysteme Datenbanksystemen", "Datenbanksystem"),
        ("Kunde Kund:innen Kund*innen", "Kunde"),
        ("Kühlventil KÜHLVENTILE Ku\u0308hlventil Kühl\xadventile Kühl-\nventil Kühl-Ventil", "Kühlventil"),
        ("Fußventil Fußventile Fussventile", "Fußventil"),
        ("API APIs", "API"),
        ("Xyqzwort Xyqzworts", "Xyqzwort"),
        ("Verkrustungen", "Verkrustung"),
        ("Fällen", "Fall"),
        ("Rande", "Rand"),
        ("Programmierens", "Programmieren"),
        ("Dividenden", "Dividende"),
        ("Spalten", "Spalte"),
        ("Beigeladenen", "Beigeladene"),
        ("Platten", "Platte"),
        ("Dämmplatten", "Dämmplatte"),
        ("Gluten", "Gluten"),
        ("Bremen", "Bremen"),
        ("Polen", "Polen"),
        ("Studien", "Studie"),
        ("Bremsnocken", "Bremsnocke"),
        ("Rinde", "Rinde"),
        ("Watte", "Watte"),
        ("Colon", "Colon"),
        ("KollegInnen Kollege", "Kollege"),
        ("Schmied:innen", "Schmied"),
        ("Bereich Bereiches", "Bereich"),
        ("Anrichten", "Anrichten"),
        ("Zonulolysen", "Zonulolyse"),
        ("Organophosphonate Organophosphonaten", "Organophosphonat"),
        ("Rhodolithen", "Rhodolith"),
        ("Template", "Template"),
        ("Verriegelungen Verriegelung", "Verriegelung"),
        ("Arm Arme Armen", "Arm"),
        ("PKW PKW Pkw", "PKW"),
        ("Sonografie Sonografie Sonographie", "Sonografie"),
        ("Magencarcinom Magencarcinom Magenkarzinom", "Magenkarzinom"),
    ],
)
def test_forms_are_one_term(find, words, lemma):
    forms = words.split(" ")
    terms = find(" ".join(f"wir sehen {form} hier." for form in forms))
    assert {term.lemma: term.count for term in terms.values()} == {lemma: len(forms)}


def test_a_latin_spelling_keeps_its_letters_and_finds_its_head(find):
    terms = find("wir sehen Carcinome, das Magencarcinom und eine Encephalitis.")
    heads = {"Carcinom": "Karzinom", "Magencarcinom": "Magenkarzinom", "Encephalitis": "Enzephalitis"}
    assert {lemma: term.head for lemma, term in terms.items()} == heads


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Wir prüfen die Ein- und Ausgabe.", {"Ausgabe"}),
        ("Heute läuft die Pumpe. Bitte prüfen Sie das.", {"Pumpe"}),
        ("WARTUNG DER PUMPE\n\nsie läuft", {"Wartung", "Pumpe"}),
        ("die Maße und die Masse", {"Maß", "Masse"}),
        ("ein PCI-basierten, Unix-ähnliches, Turing-vollständig und Kochlöffel-nicht", set()),
        ("im Stadium IIIa, IV oder IIB", {"Stadium"}),
        ("siehe https://example.org/Pumpe oder Motor@example.org", set()),
        ("der CO2-Sensor", set()),
        ("siehe Endoskopischer Befund und Kumulierte Zinsen", {"Befund", "Zins"}),
        ("dazu die Referenztabelle Nord", {"Referenztabelle", "Nord"}),
        ("dies meldet die Zentrale Stelle", {"Stelle"}),
        ("dies meldet die Zentrale dort", {"Zentrale"}),
        ("im Falle von Rauch", {"Fall", "Rauch"}),
        ("in eine Falle", {"Falle"}),
        ("der Sachverständige, den Sachverständigen, ein Sachverständiger", {"Sachverständiger"}),
        ("der Stand Ihres Kontos", {"Stand", "Konto"}),
        ("die Transaction und die Transaktion", {"Transaction", "Transaktion"}),
        ("die Dynamic und die Dynamik", {"Dynamic", "Dynamik"}),
        ("der Tee und die TEE", {"Tee", "TEE"}),
        ("die Kost und die Kosten", {"Kost", "Kosten"}),
        ("in einem Fall halfen Wespenfallen", {"Fall", "Wespenfalle"}),
        ("dort grasen die Herden", {"Herde"}),
        ("sie kochen auf den Herden", {"Herd"}),
        ("wir fragen Frau Bertolithen", {"Frau", "Bertolithen"}),
        ("die Folge eines Invasiven Tumors", {"Folge", "Tumor"}),
        ("die Naht, Unauffällig, Desinfiziert", {"Naht"}),
        ("es spricht die Verurteilte", {"Verurteilte"}),
        ("Beton gerissen.\nFliesen locker.\nRohr undicht.", {"Beton", "Fliese", "Rohr"}),
        ("Danke. Falls es regnet, warten wir.", set()),
        ("die Phase und die Fase", {"Phase", "Fase"}),
    ],
)
def test_what_is_a_term(find, text, lemmas):
    assert find(text).keys() == lemmas


@pytest.mark.parametrize("word", ["Kopieren", "Notieren", "Bestehen"])
def test_a_verb_used_as_a_noun_has_no_head(find, word):
    assert find(f"wir achten beim {word} darauf")[word].head in (None, word)


@pytest.mark.parametrize("word", ["Ankuppeln", "Abrollen", "Zulässigkeit", "Zwiebelwürfelchen", "Röhrlinge"])
def test_a_derived_word_is_no_compound(find, word):
    (term,) = find(f"wir nennen {word} hier").values()
    assert term.head in (None, term.lemma)
    assert word.startswith(term.lemma) and len(term.lemma) >= len(word.removesuffix("e"))


@pytest.mark.parametrize(
    ("word", "head"),
    [
        ("Zupforchester", "Orchester"),
        ("Hochdruckverdichter", "Verdichter"),
        ("Bahnhofstraße", "Straße"),
        ("Kabelverbinder", None),
        ("Kältemittelverdampfer", None),
        ("Graphdatenbanksystem", "System"),
    ],
)
def test_no_head_is_cut_from_the_middle_of_a_last_part(find, word, head):
    assert find(f"wir nennen {word} hier")[word].head == head


def test_an_instrument_is_no_metre(find):
    terms = find("wir messen mit dem Extensometer drei Bohrmeter")
    assert {lemma: term.head for lemma, term in terms.items()} == {"Extensometer": None, "Bohrmeter": "Meter"}


def test_a_noun_after_a_particle_keeps_its_head(find):
    assert find("wir planen zwei Nachuntersuchungen")["Nachuntersuchung"].head == "Untersuchung"


def test_two_long_parts_need_less_from_the_texts(find):
    assert find("wir nehmen den Hebel und den Ausbeulhebel")["Ausbeulhebel"].head == "Hebel"
    assert find("wir messen die Perfusion")["Perfusion"].head is None


def test_an_article_tells_a_verb_from_a_plural(find):
    assert find("wir warten beim Speichern darauf").keys() == {"Speichern"}
    assert find("es liegt in den Speichern dort").keys() == {"Speicher"}
    assert find("wir stellen es zum Warmhalten hin").keys() == {"Warmhalten"}


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Beim Schleifen fliegen Funken.", "Schleifen"),
        ("Das Sägen dauert.", "Sägen"),
        ("es kommt vom Gleitschleifen", "Gleitschleifen"),
        ("wir lernen Kalibrieren, Schleifen und mehr", "Schleifen"),
        ("wir prüfen nach dem Kalibrieren und den Schleifen", "Schleife"),
        ("wir binden zwei Schleifen", "Schleife"),
        ("wir danken dem Zeugen", "Zeuge"),
        ("wir folgen dem Wartungsgedanken", "Wartungsgedanke"),
    ],
)
def test_the_words_round_it_tell_a_verb_from_a_noun(find, text, lemma):
    assert lemma in find(text)


def test_an_unknown_noun_counts_although_it_only_opens_lines(find):
    text = (
        "Torasemid 10 mg\nDiclofenac 50 mg\nNormofrequenter Puls\nNebenbefundlich nichts\nAufgeriggt ist es"
    )
    assert find(text).keys() == {"Torasemid", "Diclofenac", "Puls"}


def test_an_english_sentence_gives_no_terms(find):
    text = "Die Pumpe hat ein Display. Open the Valve and press the Button. Sie dient am Point of Care."
    assert find(text).keys() == {"Pumpe", "Display", "Point", "Care"}
    assert "Kühlung" in find("Die Kühlung bleibt state of the art.")


def test_the_bare_head_tells_a_plural_from_another_noun(find):
    assert "Rundherd" in find("wir sehen einen Herd und zwei Rundherde")
    assert "Rinderherde" in find("wir sehen eine Herde, einen Herd und die Rinderherde")


def test_a_short_and_rare_head_must_be_like_the_word(find):
    assert find("wir geben Voltaren")["Voltaren"].head is None
    assert find("wir sehen den Nordpol und den Minuspol")["Minuspol"].head is not None


def test_a_learned_first_part_needs_no_page(find):
    assert find("wir sehen eine Trikuspidalinsuffizienz")["Trikuspidalinsuffizienz"].head == "Insuffizienz"
    assert "Intervertebralraum" in find("wir sehen den Raum und die Intervertebralräume")


def test_a_doubtful_head_counts_if_it_heads_other_nouns_of_the_texts(find):
    others = "wir sehen den Messwert, den Grenzwert und den Wert"
    assert find("wir sehen den Sollwert")["Sollwert"].head is None
    assert find(f"wir sehen den Sollwert, {others}")["Sollwert"].head == "Wert"


def test_digits_by_option(find):
    assert find("die CO2-Sensoren an P1", digits=True).keys() == {"CO2-Sensor"}


def test_the_texts_decide_before_the_frequency_list():
    dictionary = Dictionary.build([("Spalt", ["Spalten"], False), ("Spalte", ["Spalten"], False)])
    general = Ranks(Spalte=100, Spalt=900)
    assert Lemmas(["Spalten"], WordCounts(), dictionary, general).of("Spalten") == ("Spalte", "Spalte")
    assert Lemmas(["Spalten", "Spalt"], WordCounts(), dictionary, general).of("Spalten") == ("Spalt", "Spalt")


@pytest.mark.parametrize(
    ("uses", "phrase"),
    [
        (
            "die relationale Datenbank; einer relationalen Datenbank; relationale Datenbanken",
            "relationale Datenbank",
        ),
        ("ein malignes Melanom; dem malignen Melanom; maligne Melanome", "malignes Melanom"),
        ("mit arterieller Hypertonie; " * 3, "arterielle Hypertonie"),
        ("einen Speicher; " + "der virtuelle Speicher; " * 3, "virtueller Speicher"),
        ("die Theorie hydraulischer Systeme; " * 3, "hydraulische Systeme"),
        ("ein Ort, an dem Daten liegen; " + "der Import externer Daten; " * 3, "externe Daten"),
        ("mit kollegialen Grüßen; " * 3, None),
        ("in dünne Scheiben; " * 3, None),
        ("eine neue Pumpe; " * 3, None),
        ("ein malignes Karzinom", None),
    ],
)
def test_phrases(find, uses, phrase):
    phrases = {lemma: term for lemma, term in find(uses).items() if " " in lemma}
    assert list(phrases) == ([phrase] if phrase else [])
    assert all(term.count == 3 for term in phrases.values())


def test_a_phrase_has_examples_although_its_noun_came_first(find):
    terms = find("Ein Melanom wächst. Das Melanom blutet. " + "Es ist ein malignes Melanom. " * 3)
    assert terms["malignes Melanom"].examples == ["Es ist ein malignes Melanom."]


def test_a_table_of_contents_gives_no_examples(find):
    terms = find("Die Pumpe im Keller . . . . . . 4\nDer Motor ........ 7\n\nDie Pumpe läuft.")
    assert (terms["Pumpe"].examples, terms["Motor"].examples) == (["Die Pumpe läuft."], [])


def test_what_is_counted():
    counts = count_batch(["Pumpe und der Motor stehen in der Halle. Aspirin 100 mg half."])
    assert counts.inside == {"Motor": 1, "Halle": 1}
    assert counts.coordinated == {("Pumpe", "Motor"): 1}
    assert counts.slots["in _", "Halle"] == counts.slots["_ 0 mg", "Aspirin"] == 1
    assert counts.examples["Aspirin"] == ["Aspirin 100 mg half."]


def test_a_long_text_is_counted_to_its_end(monkeypatch):
    text = " ".join(TEXTS)
    whole = count_batch([text])
    monkeypatch.setattr(counting, "BATCH_CHARACTERS", len(text) // 3)
    pieces = count_words([Document(0, text)])
    assert (pieces.words, pieces.inside, pieces.pairs) == (whole.words, whole.inside, whole.pairs)


PIECES = [
    "Pumpe",
    "Pumpen",
    "PUMPE",
    "Ein-",
    "und",
    "die",
    " ",
    " ",
    ". ",
    "\n",
    "-",
    "\xad",
    "ß",
    ":innen",
    "2",
    "Öl",
]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_spelling_belongs_to_two_terms(find, text):
    terms = find(text, digits=True).values()
    spellings = [spelling for term in terms for spelling in term.spellings]
    assert len(spellings) == len(set(spellings))
    assert all(term.count and term.examples for term in terms)
