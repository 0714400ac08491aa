"""A damaged file of any kind gives a result that can be saved, or a message that names the file."""

import json
import zipfile
from pathlib import Path

import docx
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.damage import mangled, odd_json
from support.office import write_pdf, write_xlsx

from anea_graph import InputError, export_codebook, load_codebook, read_glossary, read_papers
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.read import read_documents
from anea_graph.evaluation.ratings import silver_codebook
from anea_graph.export.codebooks import FORMATS
from anea_graph.lexicon.kinds import kind_of, read_entries
from anea_graph.reading import read_text

CODEBOOK = json.loads((Path(__file__).parents[1] / "codebook-format-1.json").read_bytes())
PAPER = {
    "id": 1,
    "title": "Leaks",
    "abstract": "We hear.",
    "year": 2021,
    "keywords": ["leak"],
    "doi": "10.5555/a",
}
ANNOTATED = {"id": 1, "text": "Öl", "entities": [{"start": 0, "end": 2, "label": "A", "confidence": 0.5}]}
RATED = {"terms": [*"abcde"], "label": "A", "term_scores": [8, 7], "label_scores": [9, 8]}
IN_TABLES = '"¦,¦;¦\t¦\n¦\r¦|¦\0¦sep=;\n¦#¦term¦abstract¦ ¦\\¦²¦1e999¦%'
IN_XML = '<¦>¦"¦/>¦&¦&#0;¦_x000D_¦_xD800_¦<w:del>¦<w:t>¦ t="s"¦ t="d"¦ r="A0"¦<f/>¦<f t="array"/>¦9999¦'


def exported(path):
    codebook = load_codebook(path)
    for format in FORMATS:
        export_codebook(path, path.with_name("exported"), format, overwrite=True)
    return [codebook]


def lexicon(path):
    return read_entries(path, kind_of(path))


def check(read, path):
    try:
        msgspec.json.encode(list(read(path)))
    except InputError as error:
        assert path.name in str(error)


@pytest.mark.parametrize(
    ("read", "name", "texts"),
    [
        (exported, "codebook.json", odd_json(CODEBOOK)),
        (read_papers, "papers.json", odd_json([PAPER, PAPER])),
        (read_documents, "papers.jsonl", odd_json(PAPER)),
        (read_documents, "texts.json", odd_json({"texts": [{"id": 1, "text": "Öl"}, "Rad"]})),
        (read_annotated, "annotated.jsonl", odd_json(ANNOTATED)),
        (lambda path: [silver_codebook(path)], "ratings.jsonl", odd_json(RATED)),
        (
            exported,
            "codebook.csv",
            mangled("label,term,forms,count,confidence\nA,Öl,Öle,12,0.5\nB,Rad,,3,\n", IN_TABLES),
        ),
        (
            read_glossary,
            "glossary.csv",
            mangled("term,label\nleak,problem\nKalman filter,solution\n", IN_TABLES),
        ),
        (lexicon, "own.csv", mangled("term;hypernym;area\nMolch;Werkzeug;Technik\nSumpf;Teil;\n", IN_TABLES)),
        (read_papers, "papers.csv", mangled("Title,Year,Abstract\nLeaks,2021,We hear.\nB,,C\n", IN_TABLES)),
        (
            read_documents,
            "log.csv",
            mangled("Buch\n\nNr;Meldung\n1;Die Pumpe steht.\n2;Öl fehlt da\n", IN_TABLES),
        ),
        (read_documents, "papers.txt", mangled("PT\tAU\tTI\tAB\nJ\tEva\tLeaks\tWe hear.\n", IN_TABLES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@given(data=st.data())
def test_text_files(tmp_path_factory, read, name, texts, data):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data.draw(texts).encode())
    check(read, path)


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    document = docx.Document()
    document.add_paragraph("Die Pumpe\tsteht.")
    document.save(folder / "a.docx")
    write_xlsx(folder / "a.xlsx", A=[["Nr", "text"], [1, "Die Pumpe steht."], [2.5, "=A1"]])
    write_pdf(folder / "a.pdf", ["Die Kreisel-", "pumpe steht."], None)
    return folder


@pytest.mark.parametrize(
    ("name", "part"), [("a.docx", "word/document.xml"), ("a.xlsx", "xl/worksheets/sheet1.xml")]
)
@given(data=st.data())
def test_xml_in_office_files(office, name, part, data):
    path = office / f"damaged-{name}"
    with zipfile.ZipFile(office / name) as sound, zipfile.ZipFile(path, "w") as damaged:
        damaged.writestr(part, data.draw(mangled(sound.read(part).decode(), IN_XML)))
        for other in sound.namelist():
            if other != part and not other.startswith("word/"):
                damaged.writestr(other, sound.read(other))
    check(read_documents, path)


@given(data=st.data())
def test_pdf(office, data):
    text = data.draw(
        mangled((office / "a.pdf").read_text("latin-1"), "<<¦>>¦(¦[¦ 4 0 R¦ BT¦ Tj¦<d800>¦-1¦99999¦")
    )
    (office / "damaged.pdf").write_bytes(text.encode("latin-1", "replace"))
    check(read_documents, office / "damaged.pdf")


@given(
    st.lists(
        st.sampled_from([b"\xff\xfe", b"\xef\xbb\xbf", b"\x1f\x8b", b"a\0", b"Pumpe "])
        | st.binary(max_size=4)
    )
)
def test_any_bytes(tmp_path_factory, parts):
    path = tmp_path_factory.getbasetemp() / "bytes.txt"
    path.write_bytes(b"".join(parts))
    check(read_text, path)
