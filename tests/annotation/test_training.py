import json
import pickle
import random
import shutil

import pytest
import spacy
from anea_graph.cli.main import main
from click.testing import CliRunner
from support.annotation import PAGES, codebook
from support.lexicon import store_lexicon

from anea_graph.annotation.annotate import annotate_documents
from anea_graph.annotation.annotator import load_annotator
from anea_graph.annotation.training import _with_one_spelling, train_ner
from anea_graph.codebook.file import save_codebook
from anea_graph.corpus.document import AnnotatedDocument, Document, Entity
from anea_graph.corpus.read import read_documents
from anea_graph.errors import ConflictError, InputError
from anea_graph.export.documents import write_documents

FRAMES = {
    "Maschine": ["Wir haben den {} neu gestartet.", "Seit gestern vibriert der {} stark."],
    "Stoff": ["Es wurden drei Liter {} nachgefüllt.", "Am Boden stand eine Lache {} herum."],
    None: ["Das bespricht Frau {} mit uns.", "Die Lieferung kommt aus {} zurück."],
}


def corpus(seed, size, marked):
    """Invented words, which only their context tells apart. Only some of the terms are marked."""
    chance = random.Random(seed)
    words = [
        ("".join(chance.choices(["ba", "ke", "lo", "mir", "tu", "zan", "fo"], k=5)).title(), label)
        for label in list(FRAMES) * 40
    ]
    known = set(chance.sample(words, int(marked * len(words))))
    for number, (word, label) in enumerate(chance.choices(words, k=size)):
        text = chance.choice(FRAMES[label]).format(word)
        start = text.index(word)
        entities = [Entity(start, start + len(word), label)] if label and (word, label) in known else []
        yield AnnotatedDocument(number, text, entities)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    write_documents(corpus(0, 800, marked=0.4), folder / "annotated.jsonl")
    arguments = [
        "train-ner",
        str(folder / "annotated.jsonl"),
        "-o",
        str(folder / "model"),
        "--words",
        "25000",
    ]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    assert "of the entities in a sample" in result.stderr and "Warning" not in result.stderr
    return folder / "model"


def test_labels_that_differ_in_case_or_spaces_are_one():
    labels = [" Maschine", "Stoff", "maschine ", "STOFF"]
    documents = [AnnotatedDocument(label, "Öl", [Entity(0, 2, label)]) for label in labels]
    assert [d.entities[0].label for d in _with_one_spelling(documents)] == ["Maschine", "Stoff"] * 2
    assert [d.entities[0].label for d in documents] == labels


def spans(documents):
    return {(d.id, e.start, e.end, e.label) for d in documents for e in d.entities}


def test_new_terms_are_found_from_context_although_most_were_unmarked(model):
    gold = list(corpus(1, 200, marked=1))
    found, wanted = spans(annotate_documents(model, gold)), spans(gold)
    assert len(found & wanted) >= 0.85 * len(wanted)
    assert len(found & wanted) >= 0.85 * len(found)


def test_spacy_workers_and_the_component_find_the_same(model, tmp_path):
    text = "🙂\r\nWir haben den Zantukeba neu gestartet."
    annotator = load_annotator(model)
    [[entity]] = annotator([text])
    assert (text[entity.start : entity.end], entity.label, entity.source) == (
        "Zantukeba",
        "Maschine",
        "model",
    )
    assert pickle.loads(pickle.dumps(annotator))([text]) == [[entity]]
    nlp = spacy.blank("de")
    nlp.add_pipe("anea_graph", config={"codebook": str(model)})
    nlp.to_disk(tmp_path / "saved")
    for folder in (model, tmp_path / "saved"):
        assert [span.text for span in spacy.load(folder)(text).ents] == ["Zantukeba"]


def test_a_term_that_the_codebook_rejects_is_never_marked(tmp_path, embedded_graph):
    store_lexicon(embedded_graph, PAGES)
    book = codebook(rejected=["Zantukeba"])
    train_ner(corpus(0, 800, marked=1), tmp_path / "model", words=20000, codebook=book, graph=embedded_graph)
    texts = [FRAMES["Maschine"][0].format(word) for word in ("Zantukelo", "Zantukeba", "Zantukebas")]
    annotator = pickle.loads(pickle.dumps(load_annotator(tmp_path / "model")))
    assert [len(entities) for entities in annotator(texts)] == [1, 0, 0]


def test_a_model_among_the_texts_is_skipped(model, caplog):
    assert len(list(read_documents(model.parent))) == 800  # the annotated documents beside it
    assert caplog.messages == [f"Skipped the model {model}."]


def test_a_long_text_keeps_its_offsets(model):
    text = "Wir haben den Zantukeba neu gestartet. " * 600
    [document] = annotate_documents(model, [Document(1, text)])
    assert [text[entity.start : entity.end] for entity in document.entities] == ["Zantukeba"] * 600


def test_a_newer_or_damaged_model_is_refused(model, tmp_path):
    shutil.copy(model / "meta.json", tmp_path)
    with pytest.raises(InputError, match="damaged"):
        load_annotator(tmp_path)
    (tmp_path / "meta.json").write_text(json.dumps({"anea_graph": {"format_version": 2}}))
    with pytest.raises(InputError, match="Upgrade"):
        load_annotator(tmp_path)


def test_a_model_that_has_learnt_nothing_says_so(tmp_path, caplog):
    train_ner(corpus(0, 100, marked=1), tmp_path / "model", words=300)
    assert "Train it on more text" in caplog.text


def test_two_runs_give_the_same_model_and_leave_the_callers_random_numbers(tmp_path):
    for name in "ab":
        random.seed(name)
        before = random.getstate()
        train_ner(corpus(0, 100, marked=1), tmp_path / name, words=600)
        assert random.getstate() == before
    assert (tmp_path / "a/ner/model").read_bytes() == (tmp_path / "b/ner/model").read_bytes()


def test_a_label_that_spacy_reads_as_a_negation_is_refused(tmp_path):
    documents = [AnnotatedDocument(i, "Pumpe defekt", [Entity(0, 5, "!prüfen")]) for i in range(10)]
    with pytest.raises(InputError, match="Rename '!prüfen'"):
        train_ner(documents, tmp_path / "model", complete=True)


def test_too_few_entities_are_refused(tmp_path):
    with pytest.raises(InputError, match="0 entities"):
        train_ner(corpus(0, 50, marked=0), tmp_path / "model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("beside_a_model", [False, True])
def test_a_folder_with_other_files_is_not_replaced(model, tmp_path, beside_a_model):
    if beside_a_model:
        shutil.copy(model / "meta.json", tmp_path)
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(ConflictError, match=r"thesis\.txt"):
        train_ner(corpus(0, 50, marked=1), tmp_path)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_an_earlier_model_is_replaced(model, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    train_ner(corpus(0, 100, marked=1), folder, words=300)
    assert (folder / "ner/model").read_bytes() != (model / "ner/model").read_bytes()


def test_a_model_cannot_have_a_package_imported(model, tmp_path, monkeypatch):
    (tmp_path / "bystander.py").write_text("raise SystemExit('imported')")
    (tmp_path / "bystander-1.dist-info").mkdir()
    (tmp_path / "bystander-1.dist-info/METADATA").write_text("Name: bystander")
    monkeypatch.syspath_prepend(tmp_path)
    shutil.copy(model / "meta.json", tmp_path)
    config = (model / "config.cfg").read_text().replace('factory = "ner"', 'source = "bystander"')
    (tmp_path / "config.cfg").write_text(config)
    with pytest.raises(InputError, match="another pipeline"):
        load_annotator(tmp_path)


def test_a_model_after_the_component_adds_to_the_codebooks_entities(model, tmp_path, embedded_graph):
    store_lexicon(embedded_graph, PAGES)
    save_codebook(codebook(Teil=["Ventil"]), tmp_path / "book.json")
    nlp = spacy.load(model)
    config = {"codebook": str(tmp_path / "book.json"), "graph": embedded_graph.address}
    nlp.add_pipe("anea_graph", before="ner", config=config)
    doc = nlp("Wir haben den Zantukeba neu gestartet. Ventile klemmen.")
    assert [(span.text, span.label_) for span in doc.ents] == [("Zantukeba", "Maschine"), ("Ventile", "Teil")]
