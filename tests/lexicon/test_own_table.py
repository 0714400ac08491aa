import openpyxl
import pytest
from support.office import write_xlsx

from anea_graph.errors import InputError
from anea_graph.lexicon.entry import Entry, Sense
from anea_graph.lexicon.own_table import read_own_table

ENTRIES = [
    Entry("Kühlfalle", (Sense("", hypernyms=("Abscheider", "Apparat")),)),
    Entry("HD-Pumpe", (Sense("", hypernyms=("Pumpe",)),)),
]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "words.csv").write_bytes(text.encode(encoding))
    return list(read_own_table(tmp_path / "words.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "term,hypernym\nKühlfalle,Abscheider\nHD-Pumpe,Pumpe\nKühlfalle,Apparat\nKühlfalle,Apparat\n",
        'term,hypernym\nKühlfalle,"Abscheider, Apparat"\nHD-Pumpe,Pumpe',
        "Liste\r\n\r\nNr;Oberbegriff;Begriff\r\n1;Abscheider|Apparat; Kühlfalle \r\n;;\r\n2;Pumpe;HD-Pumpe",
        "Kühlfalle\tAbscheider; Apparat\nHD-Pumpe\tPumpe\n",
        "term,hypernym\nkühlfalle,abscheider|apparat\nHD-Pumpe,pumpe\n",
        "TERM,HYPERNYM\nKÜHLFALLE,ABSCHEIDER|APPARAT\nHD-PUMPE,PUMPE\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == ENTRIES


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Begriff", "Oberbegriff"], ["Kühlfalle", "Abscheider\nApparat"], ["HD-Pumpe", "Pumpe"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "words.xlsx")
    assert list(read_own_table(tmp_path / "words.xlsx")) == ENTRIES


def test_a_cover_sheet_holds_no_terms(tmp_path):
    words = [["Begriff", "Oberbegriff"], ["Kühlfalle", "Abscheider; Apparat"], ["HD-Pumpe", "Pumpe"]]
    write_xlsx(tmp_path / "words.xlsx", Info=[["Erstellt von", "Müller"], ["Stand", "Mai"]], Daten=words)
    assert list(read_own_table(tmp_path / "words.xlsx")) == ENTRIES


def test_a_long_term_is_no_prose(tmp_path):
    text = "Anlage zum Umgang mit wassergefährdenden Stoffen;Anlage\nMolch;Werkzeug\n"
    assert len(read(tmp_path, text)) == 2


def test_a_gloss_keeps_senses_apart(tmp_path):
    text = "term;hypernym;gloss;area;forms\nMolch;Werkzeug;reinigt Rohre;Technik;Molche\nMolch;1,2-Diol;;;\n"
    senses = (
        Sense("reinigt Rohre", ("Technik",), hypernyms=("Werkzeug",)),
        Sense("", hypernyms=("1,2-Diol",)),
    )
    assert read(tmp_path, text) == [Entry("Molch", senses, ("Molche",))]


def test_a_row_without_a_hypernym_is_kept_and_named(tmp_path, caplog):
    assert read(tmp_path, "term,hypernym\nSCADA,System\nSystem,\n")[1] == Entry("System", (Sense(""),))
    assert "line 3" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term,hypernym\nMolch,Werkzeug\n,Gerät\n", "line 3: '' is no term"),
        ("1;Molch;Werkzeug\n2;Fackel;Anlage\n", "line 1: '1' is no term"),
        ("Molch\nFackel\n", "'term' and 'hypernym'"),
        ("Oberbegriff;Bezeichnung\nWerkzeug;Molch\n", "starts with 'Oberbegriff . Bezeichnung'"),
        ("Begriff;Bedeutung\nMolch;reinigt Rohre\n", "'term' and 'hypernym'"),
        ("Der Motor ist zu heiß, wir schalten ab.\nDie Pumpe läuft, aber sie ist sehr laut.\n", "Texts go"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
