import pickle
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.annotation import DICTIONARY, PAGES, codebook

from anea_graph.annotation import matcher as matcher_module
from anea_graph.annotation.matcher import Matcher
from anea_graph.codebook.model import Term
from anea_graph.german.dictionary import Dictionary
from anea_graph.german.spelling import WORD

BOOK = codebook(
    Gerät=[
        "Pumpe",
        "Dieselmotor",
        "Ventil",
        "Schraube",
        "Flansch",
        "ABS",
        "pH-Sonde",
        "eBike",
        "3-Wege-Hahn",
    ],
    Technik=["Datenbank", "relationale Datenbank", "Künstliche Intelligenz", "Eingabe", "C++", "CPU"],
    Sonstiges=["Kunde", "Arzt", "Straße", "Masse", "Ei", "Motoröl", "Satz des Thales", "Diabetes mellitus"],
)


def check(book, marked, exact=False, dictionary=DICTIONARY):
    """The text with each expected mention in brackets."""
    text = re.sub(r"[\[\]]", "", marked)
    for entity in reversed(Matcher(book, dictionary, exact).find(text)):
        text = f"{text[: entity.start]}[{text[entity.start : entity.end]}]{text[entity.end :]}"
    assert text == marked


@pytest.mark.parametrize(
    "marked",
    [
        "[Pumpe], [Pumpen]; des [Dieselmotors], die [Dieselmotoren], den [Ärzten], drei [Flansche]",
        "Pumpenhaus, Pumpen-Haus, Kreisel-Pumpe, Kreiselpumpe, Pumpe2, 2Pumpe, ex-Pumpe, PumpeЖ, Pumpe字",
        "wir pumpen und schrauben",
        "Schrauben Sie die [Schrauben] fest. Prüfen Sie, welche [Pumpen] Sie brauchen. [Pumpen] Siemens",
        "[PUMPEN] UND [DIESELMOTOREN] AN DER [STRASSE]",
        "[Straßen], [Strassen], [Masse], aber keine Maße",
        "[Kund:innen], [Kund*innen], [KundInnen], [Kund_in], [Kund/-innen], [Kund(innen)], [Ärzt:innen]",
        "[Pumpe]: in Ordnung, [Pumpe]/[Ventil], [Pumpe](intern), _[Pumpe]_, „[Pumpe]“, -[Pumpe], [Pumpe]- ja",
        "[Ein-] und Ausgabe, [Ein-], Aus- oder Rückgabe, [Ein-]/Ausgabe, [Ein-]\nund Ausgabe",
        "Pumpen- und Ventilgehäuse, [Motor-] und Getriebeöl",
        "[Die\xadsel\xadmotor], [Diesel-\nmotor]",
        "[Diesel-\r\n  motoren], [Diesel\xad\nmotor], [DIESEL-\nMOTOR]",
        "Pumpen-\nhaus, Pumpen\xadhaus, Kreisel-\nPumpe, ex-\nPumpe, Kreisel\u2011Pumpe",
        "[Motoro\u0308l], [A\u0308rzte], Pumpe\u0308",
        "[Diesel-Motor], [Motoroel]",
        "[ABS], [CPUs], § 3 Abs. 2",
        "[pH-Sonden], [PH-Sonde], [eBikes], [3-Wege-Hahn], 4-Wege-Hahn",
        "[Eier] ohne Eis",
        "🙂\r\n[Pumpe]🙂[Ventile]",
        "in [relationalen Datenbanken], [Relationale\nDatenbank], [relatio-\n  naler Datenbank]",
        "neue [Datenbank], nicht-relationale [Datenbank]",
        "relationale, [Datenbank], relationale\n\n[Datenbank]",
        "relationale Datenbanksysteme, [RELATIONALE DATENBANKEN]",
        "mit [künstlicher Intelligenz], [Sätze des Thales], [Diabetes mellitus], Diabetes insipidus",
        "[C++] und C, C+",
        "Motor/[Ventil], Motor--[Ventil], [Pumpe]×[Ventil], Motor_[Ventil]",
        "",
    ],
)
def test_exact_mentions(marked):
    check(BOOK, marked, exact=True)


@pytest.mark.parametrize(
    "terms, marked",
    [
        (["Pumpen"], "[Pumpe], [Pumpen]"),
        (["pumpe"], "[Pumpen], die [pumpe], wir pumpen, luftpumpe"),
        (["VENTIL"], "[Ventile]"),
        (["Strasse"], "[Straßen]"),
        (["Maß"], "[Maße], Masse"),
        (["ml", "§", "ad hoc"], "5 [ml], html, [§] 3, [ad hoc], [Ad hoc]"),
        (["Moto\u0308rhead"], "[Motörhead]"),
        (["rote Pumpe", "Pumpe mit Ventil", "Ventil"], "rote [Pumpe mit Ventil], [roten Pumpen], [Ventil]"),
    ],
)
def test_terms_as_people_write_them(terms, marked):
    check(codebook(Ding=terms), marked, exact=True)


def with_pages(*pages, names=()):
    pages = [page.split(", ") for page in (*PAGES, *pages, *names)]
    return Dictionary.build((forms[0], forms, forms[0] in names) for forms in pages)


TRIPS = ["Reise, Reisen", "Wasserreise", "Winterreise", "Küchenreise", "Luftreise"]


@pytest.mark.parametrize(
    "term, pages, marked",
    [
        ("Luftbank", ["Luftbank"], "[Luftbänke], den [Luftbänken]"),
        ("Hobelbank", [], "[Hobelbänke]"),
        ("Ventil", [], "des [Ventiles]"),
        ("Tisch", [], "des [Tischs]"),
        ("Beamte", ["Beamte", "Beamter, Beamte, Beamten"], "ein [Beamter], die [Beamten]"),
        ("Reis", ["Reis, Reises, Reise, Reisen", *TRIPS], "[Reis], Reise, Reisen, Flugreise"),
        ("Karzinom", [], "[Carcinom], [Carcinome]"),
        ("Sonographie", ["Sonographie", "Sonografie"], "[Sonografie]"),
        ("Cöliakie", [], "[Coeliakie]"),
        ("Graph", [], "[Graph], Graf"),
        ("Luft-Filter", ["Luftfilter, Luftfiltern"], "[Luftfilter], den [Luftfiltern]"),
    ],
)
def test_forms_that_the_terms_own_table_gets_wrong_or_lacks(term, pages, marked):
    check(codebook(Ding=[term]), marked, dictionary=with_pages(*pages))


def test_a_noun_that_goes_on_like_another_by_chance_is_no_compound():
    nouns = ["Wein", "Welle", "Lauch", "Lamm", "Alter", "Enkel", "Achtel", "Eifer", "Ecker", "Otter"]
    accidents = [start + noun.lower() for start in ("Sch", "Rot") for noun in nouns]
    others = [f"Sch{one}{other}" for one in "aeiouäöülmnrw" for other in "abcdefghijklmnopqrstuvwxyz"]
    dictionary = with_pages(*nouns, *accidents, *others)
    check(codebook(Ding=["Alter", "Enkel"]), "Schalter, Schenkel, [Rotenkel]", dictionary=dictionary)
    check(codebook(Ding=["Schalter", "Luftschalter"]), "Alter, [Motorschalter]", dictionary=dictionary)


def test_no_head_begins_inside_the_stem_after_a_prefix():
    dictionary = with_pages("Enkel", "Schenkel", "Unterschenkel", "Unterschkunde", "Unterschmasse")
    check(codebook(Person=["Enkel"]), "Unterschenkel, [Küchenenkel]", dictionary=dictionary)


def test_a_plural_that_ends_like_another_noun_is_not_its_compound():
    pages = ["Zeug, Zeuge, Zeugen", "Zeuge, Zeugen", "Wasserzeug, Wasserzeuge, Wasserzeugen"]
    pages += ["Kunde, Kunden", "Tauchkund, Tauchkunde, Tauchkunden"]
    book = codebook(Person=["Zeuge", "Kunde"])
    check(book, "Wasserzeuge, Wasserzeugen, Tauchkunde, [Küchenkunden]", dictionary=with_pages(*pages))


def test_a_derived_verb_marks_no_noun_that_it_is_spelt_like():
    book = codebook(Tätigkeit=[])
    book.categories[0].terms += [
        Term(verb, confidence=0.8) for verb in ("Filtern", "Luftfiltern", "Ölfiltern")
    ]
    check(book, "beim [Filtern], während des [Filterns]; Filter, Filters, Wasserfilter")


def test_a_plural_from_a_frequency_list_stands_for_its_singular():
    book = codebook(Gerät=[])
    book.categories[0].terms.append(Term("Pumpen", count=12))
    check(book, "[Pumpe], [Kreiselpumpe]")


def test_a_noun_keeps_its_forms_beside_a_verb():
    matcher = Matcher(codebook(Gerät=["Filter"], Tätigkeit=["Filtern"]), DICTIONARY)
    assert [entity.label for entity in matcher.find("Filters, Filtern")] == ["Gerät", "Tätigkeit"]


def test_a_left_out_verb_is_no_plural_after_a_singular_article():
    book = codebook(Gerät=["Pumpe", "Kunde"], left_out=["Pumpen"])
    check(book, "Beim Pumpen, das\nPumpen, zwei [Pumpen], Heim [Pumpen], beim [Kunden]")


@pytest.mark.parametrize(
    "book, marked",
    [
        (codebook(Familienname=["Tisch", "Kaya"]), "Frau [Tisch] am Küchentisch"),
        (codebook(Ort=["Tisch", "Ulm", "Bonn"]), "in [Tisch], Küchentisch, [Neu-Ulm]"),
        (codebook(Tisch=["Tisch", "Ulm", "Bonn"]), "[Küchentisch]"),
        (codebook(Ding=["Tisch", "Bank", "Ulm"]), "[Küchentisch]"),
    ],
)
def test_a_common_noun_among_names_heads_no_compound(book, marked):
    check(book, marked, dictionary=with_pages(names=["Ulm", "Bonn"]))


def test_a_left_out_term_that_the_user_added_counts():
    book = codebook(Ding=["Kreiselpumpe", "Ventil"], left_out=["Ventilen"])
    book.left_out = [Term("Kreiselpumpe", ["Kreiselpumpen"])]
    check(book, "[Kreiselpumpen], [Ventilen], [Großkreiselpumpe]")


def test_listed_forms_count():
    book = codebook(Ding=[])
    book.categories[0].terms.append(Term("Pumpe", ["Pmp", "Pumpaggregat A"]))
    check(book, "[Pmp], [Pumpaggregat A], [Pumpen]")


@pytest.mark.parametrize(
    "book, marked",
    [
        (codebook(A=["Pumpe"]), "[Kreiselpumpen], [Tauchpumpe], [CVS-Pumpe], [KREISELPUMPE], auspumpen"),
        (codebook(A=["Pumpe"]), "[Kreisel-] und [Tauchpumpen], [Kreisel\xadpumpe], Pumpenhaus"),
        (codebook(A=["Pumpe", "Schraube"]), "Abpumpen, Festschrauben, Herausschrauben, nach Winterpumpe"),
        (codebook(A=["Ventil"]), "[Samsonventil], [Samsonventile]"),
        (codebook(A=["Carcinom"]), "[Adenocarcinom]"),
        (codebook(A=["Ration"]), "Federation, Moderation, [Tagesration]"),
        (codebook(A=["Dampfer", "Inder"]), "Motorverdampfer, Kabelverbinder, [Motordampfer]"),
        (codebook(A=["Tisch", "Teil"]), "Schematische, Vorteil, Kundenvorteil, [Küchentisch], [Motorteile]"),
        (codebook(A=["Eis"]), "Kreis, Kundenkreis, Wasserkreis, [Wassereis], [Dieseleis]"),
        (codebook(A=["Öl", "CPU"]), "[Getriebeöl], Gegröl, [Intel-CPUs]"),
        (codebook(A=["Masse"]), "[Filtermasse], Filtermaße"),
        (codebook(A=["Dieselmotor"]), "[Schiffsdieselmotor], Wassermotor"),
        (codebook(A=["Dieselmotor", "Filtermotor"]), "[Wassermotoren], [Motor]"),
        (codebook(A=["Dieselmotor", "Filtermotor"], B=["Kreiselmotor"]), "Wassermotor"),
        (codebook(A=["Pumpe"], B=["Luftpumpe", "Wasserpumpe"]), "Kreiselpumpe, [Handluftpumpe]"),
        (codebook(A=["Pumpe"], left_out=["Luftpumpe"]), "Luftpumpen, Handluftpumpe, [Kreiselpumpe]"),
        (codebook(A=["Dieselmotor", "Filtermotor"], left_out=["Motor"]), "Motor, Motoren, [Wassermotor]"),
        (codebook(A=["Dieselmotor", "Filtermotor"], rejected=["Motor"]), "Motoren, Wassermotor"),
    ],
)
def test_unseen_compounds(book, marked):
    check(book, marked)


def test_the_longest_head_decides_and_is_recorded():
    matcher = Matcher(codebook(Möbel=["Bank"], Technik=["Datenbank", "Pumpe"]), DICTIONARY)
    found = matcher.find("Kundendatenbanken, Wasserbänke, KREISELPUMPEN, CVS-Pumpen und Pumpen")
    assert [(entity.label, entity.term, entity.source) for entity in found] == [
        ("Technik", "Kundendatenbank", "head"),
        ("Möbel", "Wasserbank", "head"),
        ("Technik", "Kreiselpumpe", "head"),
        ("Technik", "CVS-Pumpe", "head"),
        ("Technik", "Pumpe", "term"),
    ]


@pytest.mark.parametrize("exact", [True, False])
def test_rejected_terms_are_never_marked(exact):
    book = codebook(A=["Pumpe", "Bank"], rejected=["Luftpumpe", "lange Bank"])
    check(book, "Luftpumpen, LUFTPUMPE, Luft-Pumpe, Luft-\npumpe, Luft- und Pumpenbau, [Pumpe]", exact)
    check(book, "Handluftpumpen, Hand-Luftpumpe, auf der langen Bank, auf der [Bank]", exact)


def test_a_revised_or_pickled_matcher_follows_its_codebook():
    matcher = Matcher(codebook(A=["Pumpe"]), DICTIONARY)
    assert [entity.label for entity in matcher.find("Pumpen")] == ["A"]
    revised = pickle.loads(pickle.dumps(matcher.revised(codebook(B=["Pumpe"]))))
    assert [entity.label for entity in revised.find("Pumpen")] == ["B"]


def test_the_cache_is_bounded_and_changes_nothing(monkeypatch):
    text = " ".join(f"Typ{number}-Pumpe Ventil" for number in range(100))
    expected = Matcher(BOOK, DICTIONARY).find(text)
    monkeypatch.setattr(matcher_module, "CACHED_WORDS", 8)
    matcher = Matcher(BOOK, DICTIONARY)
    assert matcher.find(text) == expected
    assert len(expected) == 200 and len(matcher._glanced) <= 8


@pytest.mark.parametrize(
    "unit", ["A", "A-", "aA", "Ein-, ", "A\n", "A:i", "Pumpe\xad", "relationale Datenbank"]
)
def test_long_runs_end(unit):
    assert Matcher(BOOK, DICTIONARY).find(unit * 20_000 + " . Pumpe")[-1].term == "Pumpe"


MATCHER = Matcher(BOOK, DICTIONARY)
PIECES = [
    *[
        "Pumpe",
        "pumpe",
        "n",
        "Kreisel",
        "Motoröl",
        "Ärzte",
        "Kund",
        ":innen",
        "relationale",
        "Datenbank",
        "Ein",
    ],
    *["und", "Ausgabe", "ABS", "İ", "ß", "3", "C", "+", "_", "/", "(", ".", "🙂", "字", "Sie"],
    *[" ", " ", " ", "-", "\n", "\r\n", "\xad", "\u0308", "\u200d", "\xa0", "\u2011"],
]


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_mentions_are_in_order_and_never_inside_a_word(text):
    inside = {at for word in WORD.finditer(text) for at in range(word.start() + 1, word.end())}
    end = 0
    for entity in MATCHER.find(text):
        assert end <= entity.start < entity.end <= len(text)
        assert inside.isdisjoint((entity.start, entity.end))
        end = entity.end


@settings(derandomize=True, deadline=None)
@given(
    st.text("🙂\r\n aä\xad\u0308."),
    st.sampled_from(["Motoröl", "Ärzten", "Kreisel\xadpumpen"]),
    st.booleans(),
)
def test_offsets_count_code_points(before, mention, decomposed):
    mention = unicodedata.normalize("NFD" if decomposed else "NFC", mention)
    text = f"{before}. {mention}.{before}"
    assert [text[entity.start : entity.end] for entity in MATCHER.find(text)] == [mention]


SLOW = Matcher(BOOK, DICTIONARY)
SLOW._scan = re.compile(r"\S").finditer  # one character at a time, which makes every word get the closer look


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "Industriepumpe", "×"]), max_size=14).map("".join))
def test_the_quick_scan_misses_nothing(text):
    assert MATCHER.find(text) == SLOW.find(text)
