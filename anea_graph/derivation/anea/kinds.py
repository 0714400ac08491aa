"""The broad kinds. Most fields have them, but the lexicon spreads each over many nouns."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(eq=False)
class Kind:
    labels: list[str]  # each field prefers one
    synonyms: list[str]  # too narrow or too ambiguous to name all of it
    defining: str  # nouns by which the lexicon defines such terms
    prior: float  # log-odds

    @cached_property
    def names(self) -> list[str]:
        return self.labels + self.synonyms

    @cached_property
    def classes(self) -> list[str]:
        return self.defining.split()


ACTIVITY = Kind(
    labels=["Tätigkeit", "Maßnahme"],
    synonyms=[],
    defining="""Tätigkeit Maßnahme Arbeit Handlung Verfahren Methode Untersuchung Herstellung Behandlung
        Bearbeitung Prüfung Überprüfung Kontrolle Reinigung Beseitigung Durchführung Ermittlung Einbau
        Reparatur Verarbeitung""",
    prior=-4.5,
)
FAULT = Kind(
    labels=["Schaden", "Störung", "Fehler", "Beeinträchtigung"],
    synonyms=["Beschädigung", "Mangel", "Defekt"],
    defining="""Schaden Beschädigung Fehler Störung Mangel Defekt Verlust Verletzung Erkrankung Unfall
        Ausfall Beeinträchtigung Verschmutzung Riss Abnutzung Schädigung Symptom""",
    prior=-4.8,
)
QUANTITY = Kind(
    labels=["Messgröße", "Kenngröße"],
    synonyms=["Größe", "Wert", "Kennzahl", "Messwert"],
    defining="""Größe Wert Maß Kennzahl Verhältnis Grad Messwert Anzahl Zahl Menge Anteil Dauer Temperatur
        Geschwindigkeit Gewicht Länge Höhe Druck Dichte Frequenz Gehalt Rate Quote Volumen Abstand Stärke
        Tiefe Breite Faktor""",
    prior=-5.3,
)
# No shapes, such as Scheibe or Ring: in a kitchen they are no components.
COMPONENT = Kind(
    labels=["Bauteil"],
    synonyms=["Bauelement"],
    defining="""Bauteil Bauelement Maschinenelement Maschinenteil Verbindungselement Gehäuse Rohr Halterung
        Abdeckung Baugruppe Einzelteil Befestigung Verkleidung Konstruktion Träger Gestell""",
    prior=-5.5,
)
DOCUMENT = Kind(
    labels=["Dokument"],
    synonyms=["Schriftstück", "Unterlage"],
    defining="""Dokument Schriftstück Urkunde Bericht Verzeichnis Bescheinigung Schreiben Liste Mitteilung
        Formular Text Plan Aufzeichnung""",
    prior=-5.7,
)
SURNAME = Kind(labels=["Familienname"], synonyms=["Nachname"], defining="Familienname Nachname", prior=-6.0)
ABSTRACT = ACTIVITY, FAULT, QUANTITY
KINDS = *ABSTRACT, COMPONENT, DOCUMENT, SURNAME
KIND_OF = {label: kind for kind in KINDS for label in kind.labels}
