"""A small German word table, and codebooks in one line."""

from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.german.dictionary import Dictionary

NOUNS = [
    "Pumpe, Pumpen",
    "Motor, Motors, Motoren",
    "Diesel, Diesels",
    "Ventil, Ventils, Ventile, Ventilen",
    "Schraube, Schrauben",
    "Haube, Hauben",
    "Filter, Filters, Filtern",
    "Kreisel, Kreisels, Kreiseln",
    "Datenbank, Datenbanken",
    "Bank, Bänke, Bänken",
    "Eingabe, Eingaben",
    "Ausgabe, Ausgaben",
    "Kunde, Kunden",
    "Arzt, Arztes, Ärzte, Ärzten",
    "Straße, Straßen",
    "Maß, Maßes, Maße, Maßen",
    "Masse, Massen",
    "Ration, Rationen",
    "Mode, Moden",
    "Tisch, Tisches, Tische, Tischen",
    "Schema, Schemas",
    "Satz, Satzes, Sätze, Sätzen",
    "Intelligenz, Intelligenzen",
    "Ei, Eis, Eier, Eiern",
    "Eis, Eises",
    "Kreis, Kreises, Kreise, Kreisen",
    "Öl, Öls, Öle, Ölen",
    "Teil, Teils, Teile, Teilen",
    "Vorteil, Vorteils, Vorteile, Vorteilen",
    "Getriebe, Getriebes, Getrieben",
    "Wasser, Wassers",
    "Luft, Lüfte, Lüften",
    "Tag, Tages, Tage, Tagen",
]
# The word table learns from the lexicon's own compounds which nouns head others.
COMPOUNDS = [
    ", ".join(modifier + form.lower() for form in noun.split(", "))
    for modifier in ("Wasser", "Küchen", "Winter")
    for noun in NOUNS
    if noun.split(", ")[0] in ("Öl", "Eis", "Teil", "Tisch", "Bank", "Masse", "Maß", "Kreis")
]
COMPOUNDS += ["Tauchtisch", "Tauchbank", "Tauchmasse"]
NAMES = ["Winterpumpe"]
PAGES = dict.fromkeys(NOUNS + COMPOUNDS + NAMES, "ein Ding")
DICTIONARY = Dictionary.build((page.split(", ")[0], page.split(", "), page in NAMES) for page in PAGES)


def codebook(rejected=(), left_out=(), **categories):
    return Codebook(
        categories=[
            Category(label=label, terms=list(map(Term, terms))) for label, terms in categories.items()
        ],
        rejected=list(map(Term, rejected)),
        unplaced={"rare": list(left_out)},
    )
