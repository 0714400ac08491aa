import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anea_graph.german.dictionary import Dictionary
from anea_graph.lexicon.definitions import Definitions, genus_words

NOUNS = """
    Anfügung Anlage,Anlagen Apfel,Äpfel Art,Arten Auge,Augen Bewohner Bezeichnung Boot,Boote Dankbarkeit Eisen
    Entwurf Entzündung Fähigkeit Familie Fisch,Fische,Fischen Fische Form Frucht,Früchte Gefäß Gefühl,Gefühle
    Gerät,Geräte Gleichung Gruppe Händler Haut Holz Klinge,Klingen Knochen Kreuz,Kreuzes Maschine,Maschinen
    Mensch,Mensche,Menschen Motor,Motors Muster Name Organ,Organe Person Pflanze Plan Pumpe,Pumpen Reich
    Reihe Buchreihe
    Schicht Schiff Seite Sorte Sprache Stadt Stadtteil Stahl Stoff,Stoffe Stoffwechsel Symbol Teil Tier,Tiere
    Tochter,Töchter Unterwelt Vertreter Vogel,Vögel Wand Wärme Wasser Weise Werkzeug Singvogel,Singvögel
"""
DICTIONARY = Dictionary.build(
    [(noun.split(",")[0], noun.split(","), False) for noun in NOUNS.split()]
    + [(name, [], True) for name in ("Berlin", "Frankreich")]
)


@pytest.mark.parametrize(
    ("gloss", "hypernyms"),
    [
        ("Maschine, die Wasser hebt", "Maschine"),
        ("Eine kleine, oft laute Maschine aus Eisen", "Maschine"),
        ("Kleines Gefäß für Wasser", "Gefäß"),
        ("(meist rundes) Gefäß [2]", "Gefäß"),
        ("Technik, veraltet: Gerät zum Bohren", "Gerät"),
        # attributes with nouns of their own
        ("für den Stoffwechsel unentbehrliches, inneres Organ der Vögel", "Organ"),
        ("in Frankreich entstandene alte Sprache", "Sprache"),
        ("aus Eisen oder hartem Holz gebautes Boot", "Boot"),
        ("zur Trennung giftiger Stoffe dienende Anlage", "Anlage"),
        ("Wasser führende Schicht", "Schicht"),
        ("der Wand zugewandte Seite", "Seite"),
        ("die das Auge schützenden Knochen", "Knochen"),
        ("nach oben offenes Gefäß", "Gefäß"),
        ("gelb bis rot blühende Pflanze", "Pflanze"),
        ("als lästig empfundene Wärme", "Wärme"),
        ("mit [1] angetriebenes Boot", "Boot"),
        ("Berliner Stadtteil", "Stadtteil"),
        ("Bewohner Berlins", "Bewohner"),
        # several genera, first genus first
        ("Gerät oder Maschine, mit der man bohrt", "Gerät Maschine"),
        ("Werkzeug/Gerät", "Werkzeug Gerät"),
        ("Plan, Entwurf, Muster", "Plan Entwurf Muster"),
        ("Schiff oder -boot", "Schiff Boot"),
        ("Reich der Toten, Unterwelt", "Reich Unterwelt"),
        ("Maschine zum Heben; auch ein einfaches Werkzeug", "Maschine Werkzeug"),
        ("Vogel aus der Gruppe der Singvögel", "Vogel Singvogel"),
        # nouns that pass the definition on
        ("Art von Pumpen", "Pumpe"),
        ("eine Art Boot", "Boot"),
        ("Art oder Sorte von Pumpen", "Pumpe"),
        ("Bezeichnung für einen klugen Menschen", "Mensch"),
        ("kurz für: Pumpe", "Pumpe"),
        ("scherzhaft für Auge", "Auge"),
        ("eine der Töchter des Königs", "Tochter"),
        ("Vertreter der Fische", "Fisch"),
        ("Vertreter der Familie der Singvögel", "Singvogel"),
        ("jemand, der Boote baut", "Person"),
        # and nouns that are not the genus
        ("Teil des Motors", "Teil"),
        ("Form eines Kreuzes", "Form"),
        ("Vertreter einer Stadt", "Vertreter"),
        ("Entzündung der Haut, Augen und Knochen", "Entzündung"),
        ("Fähigkeit, fremde Gefühle zu erkennen", "Fähigkeit"),
        ("Stoff aus Eisen; Symbol: Kreuz", "Stoff"),
        ("Tier im Wasser; speziell ein Fisch", "Tier"),
        ("Oberbegriff für Boote und Pumpen", ""),
        ("fehlende Dankbarkeit", ""),
        ("etwas, das aus Holz ist", ""),
        ("aus Holz", ""),
        ("Berlin", ""),
        # from the word to its page
        ("reife Früchte", "Frucht"),
        ("robuste Stahlpumpe", "Pumpe"),
        ("süße Apfelsorte", "Apfel"),
        ("das Anfügen eines Teils", "Anfügung"),
        ("Menschen, die fischen", "Mensch"),
        ("Fischen mit dem Netz", ""),
        ("Abklingen einer Entzündung", ""),
        ("Begleichung einer Schuld", ""),
    ],
)
def test_hypernyms(gloss, hypernyms):
    assert Definitions(DICTIONARY).hypernyms(gloss) == hypernyms.split()


@pytest.mark.parametrize(
    ("title", "gloss", "hypernyms"),
    [
        ("Pumpe", "Pumpen aller Art", []),
        ("Pumpe", "große Stahlpumpe", []),
        ("Reihe", "kurz für Buchreihe", []),
        ("Pumpe", "Eine Pumpe ist eine Maschine", ["Maschine"]),
    ],
)
def test_a_page_is_not_below_itself(title, gloss, hypernyms):
    assert Definitions(DICTIONARY).hypernyms(gloss, title) == hypernyms


@pytest.mark.parametrize(
    ("gloss", "hypernym"),
    [
        ("warme Speisen", "Speise"),
        ("Gattung der Rochen", "Rochen"),
        ("kalte Quarkspeisen", "Speise"),
        ("kleine Mäusefalle", "Falle"),
    ],
)
def test_a_form_of_two_pages_goes_to_the_one_that_heads_compounds(gloss, hypernym):
    tables = ["Speis Speise Speisen", "Speise Speisen", "Roch Rochen", "Rochen", "Fall Falle", "Falle Fallen"]
    dictionary = Dictionary.build((table.split()[0], table.split(), False) for table in tables)
    dictionary.heads = {"Speise": 13, "Rochen": 3, "Fall": 76, "Falle": 19}
    dictionary.modifiers = {"quark": 5, "mäuse": 5}
    assert Definitions(dictionary).hypernyms(gloss) == [hypernym]


def test_genus_words_need_no_lexicon():
    assert genus_words("mit Dampf betriebene Kraftmaschine oder Turbine") == ["Kraftmaschine", "Turbine"]


PIECES = """
    Art Sorte Familie Gattung Vertreter Bezeichnung Pumpe Fische Berliner Obst- -boot eine einer der des
    die von
    aus für zu als bis oder und , , ; : / ( ) [1] . kleine führende gebaute jemand ist 1990 Weise
"""


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=14).map(" ".join))
def test_any_gloss_gives_only_other_pages(gloss):
    found = Definitions(DICTIONARY).hypernyms(gloss, "Pumpe")
    assert len(set(found)) == len(found)
    assert set(found) <= DICTIONARY.inflections.keys() - DICTIONARY.names - {"Pumpe"}


@pytest.mark.parametrize("piece", ["Art von ", "Plan, ", "A,", "A/", "(", "Art ", "a:", "Gattung der "])
def test_endless_glosses_are_cut_off(piece):
    assert set(Definitions(DICTIONARY).hypernyms(piece * 50_000)) <= {"Art", "Plan"}
