"""Each format is read back as its consumer reads it."""

import gzip
import json
import re
import shutil
import unicodedata
import zipfile

import cassis
import pytest
import spacy
from anea_graph.cli.main import main
from anea_graph.cli.options import DOCUMENT_FORMATS
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from label_studio_sdk.label_interface import LabelInterface
from playwright.sync_api import sync_playwright
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus
from spacy.training.converters import conll_ner_to_docs
from spacy.vocab import Vocab

from anea_graph import ConflictError, Entity, InputError
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.document import AnnotatedDocument
from anea_graph.corpus.pieces import pieces
from anea_graph.export.documents import FORMATS, write_documents, writer_for
from anea_graph.export.spacy_docs import set_entities
from anea_graph.export.tokens import tokenise

LABELS = ["Gerät", 'Öl & <"Fett">']
MENTIONS = [
    "Pumpe",
    "Kreisel\xadpumpe",
    unicodedata.normalize("NFD", "Lüfter"),
    "Öl-\r\nfilter",
    "Typ A. Neu",
]
BETWEEN = [
    *" .,-/\t\n\r\0\v\f\x1c\x85\xa0\xad\u2028\ufeff\uffff<&",
    "\r\n",
    "\n\n",
    "😀",
    "👩‍🔧",
    "u\u0308",
    "und",
]
DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"


def document(*parts, id="d"):
    """Join plain strings and (mention, label) pairs."""
    text, entities = "", []
    for part in parts:
        if isinstance(part, tuple):
            entities.append(Entity(len(text), len(text) + len(part[0]), part[1]))
        text += part[0] if isinstance(part, tuple) else part
    return AnnotatedDocument(id, text, entities)


def mentions(documents):
    return [(d.text[e.start : e.end], e.label) for d in documents for e in d.entities]


parts = st.sampled_from(BETWEEN) | st.tuples(st.sampled_from(MENTIONS), st.sampled_from(LABELS))
corpora = st.lists(st.lists(parts, max_size=12).map(lambda parts: document(*parts)), max_size=3)
SAMPLE = document("😀 Die\r\n", ("Pumpe", LABELS[0]), "n und ", ("Öl", LABELS[1]), ". Gut.", id="../a/1")


def from_jsonl(path):
    return mentions(read_annotated(path))


def from_doccano(path):
    found = []
    for task in map(json.loads, path.read_bytes().splitlines()):
        for start, end, label in task["label"]:
            in_browser = task["text"].encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")
            assert in_browser == task["text"][start:end] == (task["original_text"] or task["text"])[start:end]
            found.append((in_browser, label))
    return found


def from_label_studio(path):
    interface = LabelInterface(path.with_suffix(".config.xml").read_text("utf-8"))
    interface.validate()
    assert interface.get_control("label").labels == LABELS
    found = []
    for task in json.loads(path.read_bytes()):
        (prediction,) = task["predictions"]
        assert interface.validate_task({"data": task["data"]})
        assert interface.validate_prediction(prediction)
        values = [result["value"] for result in prediction["result"]]
        found += [(task["data"]["text"][value["start"] : value["end"]], *value["labels"]) for value in values]
    return found


def from_spacy(path):
    return [(e.text, e.label_) for doc in DocBin().from_disk(path).get_docs(Vocab()) for e in doc.ents]


def from_inception(path):
    found = []
    for file in sorted(path.glob("*.xmi")):
        cas = cassis.load_cas_from_xmi(file, cassis.load_typesystem(path / "TypeSystem.xml"))
        tokens = cas.select(f"{DKPRO}.segmentation.type.Token")
        for entity in cas.select(f"{DKPRO}.ner.type.NamedEntity"):
            assert entity.begin in {token.begin for token in tokens}
            assert entity.end in {token.end for token in tokens}
            assert list(cas.select_covering(f"{DKPRO}.segmentation.type.Sentence", entity))
            found.append((entity.get_covered_text(), entity.value))
    return found


READERS = {
    "jsonl": from_jsonl,
    "doccano": from_doccano,
    "label-studio": from_label_studio,
    "spacy": from_spacy,
    "inception": from_inception,
}


@pytest.mark.parametrize("format", READERS)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(documents=corpora)
def test_offsets_give_the_mention(tmp_path_factory, format, documents):
    path = tmp_path_factory.getbasetemp() / f"out-{format}"
    write_documents(documents, path, format, LABELS)
    assert READERS[format](path) == mentions(documents)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(documents=corpora)
def test_conll_keeps_every_entity_and_token(tmp_path_factory, documents):
    path = tmp_path_factory.getbasetemp() / "out.conll"
    write_documents(documents, path, labels=LABELS)
    text = path.read_text("utf-8")
    assert all(len(line.split()) in (0, 2) for line in text.splitlines())
    docs = list(conll_ner_to_docs(text, n_sents=0, no_print=True)) if text else []
    assert "".join(t.text for doc in docs for t in doc) == "".join("".join(d.text.split()) for d in documents)
    assert [("".join(e.text.split()), e.label_) for doc in docs for e in doc.ents] == [
        ("".join(mention.split()), label.replace(" ", "_")) for mention, label in mentions(documents)
    ]


@pytest.mark.parametrize("language", ["de", "en"])
def test_tokens_are_spacys(language):
    tokenizer = spacy.blank(language).tokenizer
    words = st.sampled_from(
        [*BETWEEN, *MENTIONS, *"„“()':3", " ", " ", "z.B.", "cannot", "it's", "km", "a.de/b"]
    )

    @given(st.lists(words, max_size=12).map("".join))
    def check(text):
        starts, words, _ = tokenise(text, [], language)
        assert list(zip(starts, words, strict=False)) == [(t.idx, t.text) for t in tokenizer(text)]

    check()


def test_spacy_file_holds_what_a_doc_would(tmp_path):
    text, entities = " Die Ölpumpe  der Acme AG\n", [Entity(7, 12, "A", "Pumpe"), Entity(17, 26, "ORG")]
    write_documents([AnnotatedDocument(1, text, entities)], tmp_path / "a.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert doc.to_json() == set_entities(spacy.blank("de")(text), entities).to_json()
    assert [(e.text, e.label_, e.id_) for e in doc.ents] == [("pumpe", "A", "Pumpe"), ("Acme AG", "ORG", "")]


def test_spacy_file_keeps_an_id_of_many_digits(tmp_path):
    write_documents([AnnotatedDocument(id, "Öl", []) for id in (7, 10**20)], tmp_path / "a.spacy")
    docs = DocBin(store_user_data=True).from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert [doc.user_data["id"] for doc in docs] == [7, str(10**20)]


def test_conll_lines(tmp_path):
    write_documents(
        [document(("Öl", "A b"), " ", ("Fett", "A b"), "e, z.B. „so.“ Gut")], tmp_path / "a.conll"
    )
    lines = (tmp_path / "a.conll").read_text("utf-8").split("\n")
    assert lines == [
        "Öl B-A_b",
        "Fett B-A_b",
        "e O",
        ", O",
        "z.B. O",
        "„ O",
        "so O",
        ". O",
        "“ O",
        "",
        "Gut O",
        "",
        "",
    ]
    with pytest.raises(InputError, match="both 'A_b'"):
        write_documents([SAMPLE], tmp_path / "a.conll", labels=["A b", "A_b"])


def test_html_in_a_browser(tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        @settings(derandomize=True, deadline=None, max_examples=8)
        @given(corpora)
        def check(documents):
            documents = [*documents, SAMPLE, document("<script>document.body.remove()</script>", id="<b>")]
            write_documents(documents, tmp_path / "a.html", labels=LABELS)
            page.goto((tmp_path / "a.html").as_uri())
            texts, marks = page.evaluate(
                """[[...document.querySelectorAll("article p")].map(p => p.textContent),
                    [...document.querySelectorAll("mark")].map(m => [m.textContent, m.dataset.label])]"""
            )
            assert texts == [d.text.replace("\0", "\ufffd") for d in documents]
            assert list(map(tuple, marks)) == mentions(documents)

        check()
        page.get_by_label("Gerät").uncheck()
        background = page.locator("mark.c0").first.evaluate("mark => getComputedStyle(mark).backgroundColor")
        assert background == "rgba(0, 0, 0, 0)"


def test_many_batches_keep_their_order_across_processes(tmp_path, monkeypatch):
    monkeypatch.setattr("anea_graph.corpus.read.BLOCK", 100)
    documents = [AnnotatedDocument(n, f"Pumpe {n} läuft.", [Entity(0, 5, "A")]) for n in range(30)]
    write_documents(documents, tmp_path / "a.spacy")
    docs = DocBin(store_user_data=True).from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert [(doc.user_data["id"], doc.text) for doc in docs] == [(d.id, d.text) for d in documents]


def test_spacy_keeps_a_text_under_its_limit_whole(tmp_path):
    long = document(*["Öl", ("pumpe", "A"), " läuft" * 100 + ". "] * 100)
    write_documents([long], tmp_path / "a.spacy")
    (doc,) = DocBin(store_user_data=True).from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert (doc.text, doc.user_data["id"]) == (long.text, "d")
    assert [(e.start_char, e.end_char) for e in doc.ents] == [(e.start, e.end) for e in long.entities]


def test_spacy_can_train_on_a_text_over_its_limit(tmp_path):
    long = document(*[("Kreiselpumpe", "A"), " läuft" * 1700 + ".\n"] * 100)
    write_documents([long], tmp_path / "a.spacy")
    docs = [example.reference for example in Corpus(tmp_path / "a.spacy")(spacy.blank("de"))]
    assert "".join(doc.text for doc in docs) == long.text
    assert from_spacy(tmp_path / "a.spacy") == mentions([long])


@settings(derandomize=True)
@given(st.lists(parts, max_size=30), st.integers(1, 20))
def test_pieces_cut_no_entity(parts, limit):
    whole = document(*parts)
    cut = [AnnotatedDocument(offset, text, entities) for offset, text, entities in pieces(whole, limit)]
    assert "".join(piece.text for piece in cut) == whole.text
    assert all(whole.text.startswith(piece.text, piece.id) for piece in cut)
    assert mentions(cut) == mentions([whole])


def test_splitting_a_token_keeps_sentences_and_parse():
    nlp = spacy.blank("de")
    nlp.add_pipe("sentencizer")
    words = ["Ölpumpe", "läuft", ".", "Gut"]
    parsed = Doc(nlp.vocab, words, heads=[1, 1, 1, 3], deps=["sb", "ROOT", "punct", "ROOT"])
    for doc in (nlp(" ".join(words)), parsed):
        set_entities(doc, [Entity(2, 7, "A", "Pumpe")])
        assert [(e.text, e.id_) for e in doc.ents] == [("pumpe", "Pumpe")]
        assert [sentence.text for sentence in doc.sents] == ["Ölpumpe läuft .", "Gut"]


def test_inception_gets_no_entity_with_white_space_at_its_ends(tmp_path):
    write_documents([document("Die", (" Pumpe\n", "A"), (" ", "A"))], tmp_path / "out", "inception")
    assert from_inception(tmp_path / "out") == [("Pumpe", "A")]


def test_inception_counts_in_utf16_and_names_files_safely(tmp_path):
    write_documents([SAMPLE], tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == ["TypeSystem.xml", "000001-.._a_1.xmi"]
        xmi = archive.read("000001-.._a_1.xmi").decode()
    assert re.search(r'NamedEntity [^>]*begin="8" end="13"', xmi)
    cas = cassis.load_cas_from_xmi(xmi, cassis.load_dkpro_core_typesystem())
    assert cas.sofa_string == SAMPLE.text


@pytest.mark.parametrize("format", FORMATS)
def test_a_folder_of_other_files_is_never_replaced(tmp_path, format):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises((ConflictError, InputError)):
        write_documents([SAMPLE], tmp_path, format)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_failure_leaves_nothing(tmp_path, format):
    def broken():
        yield document("Die Pumpe steht. " * 20_000)
        raise InputError("line 2")

    with pytest.raises(InputError):
        write_documents(broken(), tmp_path / "out", format, LABELS)
    assert not list(tmp_path.iterdir())


def test_export_command(tmp_path):
    overlapping = AnnotatedDocument(1, "Öl Rad", [Entity(0, 6, "A"), Entity(3, 6, "B")])
    write_documents([overlapping], tmp_path / "a.jsonl.gz")
    assert gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()).startswith(b'{"id":1')
    result = CliRunner().invoke(main, ["export", str(tmp_path / "a.jsonl.gz"), "--format", "conll"])
    assert result.stdout == "Öl B-A\nRad I-A\n\n"
    assert "overlap" in result.stderr
    assert tuple(FORMATS) == DOCUMENT_FORMATS


@pytest.mark.parametrize(
    ("name", "format"),
    [*((f"a.{format}", format) for format in FORMATS), ("a.XMI", "inception"), ("a.htm.gz", "html")],
)
def test_an_ending_that_names_a_format_selects_it(tmp_path, name, format):
    assert type(writer_for(None, tmp_path / name, LABELS)) is FORMATS[format]
    assert type(writer_for("jsonl", tmp_path / name, LABELS)) is FORMATS["jsonl"]


def test_xmi_files_come_in_a_folder(tmp_path):
    write_documents([AnnotatedDocument(7, "Öl", [])], tmp_path / "a.xmi")
    assert {file.name for file in (tmp_path / "a.xmi").iterdir()} == {"000001-7.xmi", "TypeSystem.xml"}


@pytest.mark.parametrize("name", ["a.ttl", "a.xlsx", "a.xmi.gz"])
def test_an_ending_that_would_mislead_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="Name a"):
        write_documents([AnnotatedDocument(7, "Öl", [])], tmp_path / name)
    assert not any(tmp_path.iterdir())
