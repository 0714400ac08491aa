import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner

from anea_graph.corpus.paper import Paper
from anea_graph.errors import InputError, SetupError
from anea_graph.papers.extractor import load_extractor
from anea_graph.papers.fit import compare_classifiers, fit
from anea_graph.papers.glossary import read_glossary
from anea_graph.papers.published.boundaries import phrase_of
from anea_graph.papers.published.classifiers import CLASSIFIERS, Classifiers
from anea_graph.papers.published.corpus import Corpus
from anea_graph.papers.published.features import PENN_TAGS, Features, Rows, train_vectors
from anea_graph.papers.published.model import PublishedModel
from anea_graph.papers.published.textcnn import TextCNN
from anea_graph.papers.published.training import pick_phrases
from anea_graph.papers.read import read_papers

EXAMPLES = Path(__file__).parents[2] / "examples" / "papers"
PAPERS, GLOSSARY = EXAMPLES / "papers.jsonl", EXAMPLES / "glossary.tsv"


@pytest.fixture(scope="module")
def corpus():
    return Corpus(list(read_papers(PAPERS)), read_glossary(GLOSSARY))


@pytest.fixture(scope="module")
def features(corpus):
    return Features(corpus, *train_vectors(corpus, ["skipgram-5"]))


@pytest.fixture(scope="module")
def phrases(corpus):
    return pick_phrases(corpus, read_glossary(GLOSSARY))


def test_a_stored_folder_of_format_1_opens():
    model = load_extractor(Path(__file__).with_name("published-format-1"))
    assert found(model, "On crack detection.") == [("crack detection", "problem")]


def found(model, text):
    return [(text[entity.start : entity.end], entity.label) for entity in model([text])[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("😀 Graph neural-networks", ["Graph neural-networks"]),
        ("graph neural models", ["graph"]),
        ("a graph, neural networks", ["graph", "neural networks"]),
        ("neural network pruning", ["neural network"]),
        ("graph paper", []),
        ("paragraph", []),
    ],
)
def test_the_longest_match_from_the_left_wins(text, expected):
    terms = dict.fromkeys(["graph", "neural network", "graph neural network", "network pruning"], "x")
    verdicts = {phrase_of(t): (t, label, 1.0) for t, label in (terms | {"graph paper": "none"}).items()}
    assert [mention for mention, _ in found(PublishedModel(verdicts), text)] == expected


def test_word2vec_sees_a_match_as_one_token(features):
    assert features.vectors[phrase_of("graph neural network")].shape == (200,)


def test_parts_of_speech_and_case_come_from_the_corpus(features):
    others = features.rows([phrase_of("genetic algorithm"), phrase_of("LSTM")]).others
    tags = others[0, :-3].reshape(-1, 36)
    assert [PENN_TAGS[row.argmax()] for row in tags[:2]] == ["JJ", "NN"]
    assert not tags[2:].any()
    assert others[:, -3:].tolist() == [[0, 0, 1], [0, 1, 0]]


def test_training_phrases(phrases):
    picked = phrases.train | phrases.validation
    assert picked[phrase_of("case study")] == "none"
    assert list(picked.values()).count("none") == list(picked.values()).count("solution")
    assert phrase_of("pothole detection") not in picked  # it ends as problems do, so it is no non-entity
    assert len(phrases.train) / len(phrases.validation) == pytest.approx(5, abs=0.5)


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_classifier_beats_chance_by_far(features, phrases, name):
    assert Classifiers(features, phrases.train).macro_f1(name, phrases.validation) > 0.6


def test_textcnn_learns_word_order_wherever_the_words_stand():
    generator = np.random.default_rng(1)
    pair = generator.normal(size=(2, 8))
    classes = np.arange(400) % 2
    words = np.zeros((400, 10, 8), np.float32)
    for row, start in enumerate(generator.integers(0, 9, 400)):
        words[row, start : start + 2] = pair[::-1] if classes[row] else pair
    rows = Rows(words.mean(axis=1), words, np.zeros((400, 0), np.float32))
    assert (TextCNN().fit(rows, classes).predict_proba(rows).argmax(axis=1) == classes).mean() > 0.95


def test_a_fit_types_keywords_beyond_the_glossary_and_is_the_same_in_another_process(tmp_path):
    model = fit(PAPERS, GLOSSARY, tmp_path / "one", method="paper", classifier="vote")
    text = "In a case study, Kalman filters help with wind power forecasting."
    expected = [("Kalman filters", "solution"), ("wind power forecasting", "problem")]
    assert found(load_extractor(tmp_path / "one"), text) == expected
    assert found(pickle.loads(pickle.dumps(model)), text) == expected

    command = [Path(sys.executable).with_name("anea-graph"), "fit", PAPERS, "--glossary", GLOSSARY]
    command += ["-o", tmp_path / "two", "--method", "paper", "--classifier", "vote"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (tmp_path / "one/verdicts.json").read_bytes() == (tmp_path / "two/verdicts.json").read_bytes()

    (tmp_path / "two/verdicts.json").write_text('{"a": 1}')
    with pytest.raises(InputError, match="Fit the model again"):
        load_extractor(tmp_path / "two")


def test_without_keywords_it_finds_the_glossary_and_says_so(tmp_path, caplog):
    papers = [Paper(paper.id, abstract=paper.abstract) for paper in read_papers(PAPERS)]
    types = {"problem": "job", "solution": "tool", "none": "none"}
    glossary = {term: types[label] for term, label in read_glossary(GLOSSARY).items()}
    model = fit(papers, glossary, tmp_path / "model", method="paper")
    assert found(model, "Pothole detection by a random forest") == [("random forest", "tool")]
    assert "only the glossary's own terms" in caplog.text


def test_too_little_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="more papers"):
        fit([Paper(1, abstract="Pumps leak.")], GLOSSARY, tmp_path / "model", method="paper")


def test_settings_of_this_method_are_not_ignored_by_the_other(tmp_path):
    with pytest.raises(InputError, match="--method paper"):
        fit(PAPERS, GLOSSARY, tmp_path / "model", classifier="rf")


def test_without_gensim_it_refuses_before_reading(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(SetupError, match="scripts/install-gensim"):
        fit("absent.csv", GLOSSARY, tmp_path / "model", method="paper")
    with pytest.raises(SetupError, match="scripts/install-gensim"):
        compare_classifiers("absent.csv", GLOSSARY)


def test_vectors_are_the_same_alone_and_side_by_side(corpus, features):
    _, vectors = train_vectors(corpus, ["cbow-5", "skipgram-5"])
    assert np.array_equal(vectors.vectors, features.vectors.vectors)


def test_compare_does_not_ignore_the_settings_of_a_fit():
    arguments = ["fit", str(PAPERS), "--glossary", str(GLOSSARY), "--compare", "--word2vec", "cbow-5"]
    assert "--word2vec is for a fit" in CliRunner().invoke(main, arguments).output


def test_compare_prints_both_tables():
    result = CliRunner().invoke(main, ["fit", str(PAPERS), "--glossary", str(GLOSSARY), "--compare"])
    _, by_setting, by_features = (part.splitlines() for part in result.stdout.split("\n\n"))
    assert [line.split()[0] for line in by_setting[1:]] == ["skipgram-5", "skipgram-10", "cbow-5", "cbow-10"]
    assert by_features[0].split()[-6:] == list(CLASSIFIERS)
    vectors, everything = (sum(map(float, by_features[row].split()[-6:])) for row in (1, 4))
    assert everything > vectors
