"""Ratings, silver codebooks and gold types, worked out by hand."""

import json

import pytest
from support.workshop import members

from anea_graph.codebook.file import load_codebook, save_codebook
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.document import AnnotatedDocument, Entity
from anea_graph.errors import ConflictError, InputError
from anea_graph.evaluation.ratings import score_ratings, silver_codebook, silver_threshold
from anea_graph.evaluation.types import score_types


def codebook(**terms):
    return Codebook(
        categories=[Category(label=label, terms=list(map(Term, t))) for label, t in terms.items()]
    )


def lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def ratings(folder, *groups):
    keys = ("terms", "term_scores", "label", "label_scores")
    return lines(folder / "ratings.jsonl", [dict(zip(keys, (list(t), *r), strict=False)) for t, *r in groups])


def test_ratings(tmp_path):
    path = ratings(tmp_path, ("ab", [8], "X", [9]), ("bc", [4], "X", [5]), ("de", [9]))
    scores = score_ratings(codebook(x="ABCz", Y="de"), path)
    # Rows: a (8, 8), b (8, 6, 4), c (4, 4). Nobody rated a with c, and Y has too few terms to count.
    assert (scores.TS, scores.LS, scores.AS) == (6, 7, 6.5)
    assert (scores.study_terms, scores.categories, scores.categories_scored) == (3, 2, 1)


@pytest.mark.parametrize("layout", ["{}\r{}\r", "[\n{},\n{}\n]"])
def test_ratings_as_people_save_them(tmp_path, layout):
    groups = ({"terms": list("abc"), "term_scores": [score]} for score in (8, "4"))
    (tmp_path / "a").write_text(layout.format(*map(json.dumps, groups)), "utf-16")
    assert score_ratings(codebook(X="abc"), tmp_path / "a").TS == 6


def test_a_group_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 1.*<= 1000"):
        score_ratings(codebook(X="abc"), ratings(tmp_path, (map(str, range(1001)), [8])))


def test_what_nobody_rated_has_no_score(tmp_path, caplog):
    path = ratings(tmp_path, ("abc", [8], "X", [9]))
    assert score_ratings(codebook(Y="abc"), path).LS is None
    assert "no LS" in caplog.text
    assert score_ratings(codebook(X="xyz"), path).TS is None
    assert "No category has 3 terms" in caplog.text


def test_stray_spaces_and_empty_cells_make_no_terms(tmp_path):
    path = ratings(
        tmp_path,
        (["a ", "b", "o\u0308", ""], [7], " Gut", [6]),
        (["a", "\xa0ö", "d", "e", " "], [7], "Gut ", [6]),
        ("ab", [7], " ", [9]),
    )
    assert members(silver_codebook(path)) == {"Gut": set("aböde")}
    assert score_ratings(codebook(Gut="abö"), path).LS == 6


@pytest.mark.parametrize(("scores", "threshold"), [("7778", 7), ("66677", 6.5), ("66688", 6), ("8889999", 8)])
def test_silver_threshold(scores, threshold):
    assert silver_threshold(list(map(float, scores))) == threshold


def test_silver_codebook(tmp_path):
    path = ratings(
        tmp_path,
        ("abc", [7, 7], "Gut", [6]),
        ("cde", [7, 7], "Besser", [8]),
        ("ez", [2], "Einmal", [9]),
        ("klmn", [9], "Klein", [9]),
    )
    silver_codebook(path, tmp_path / "silver.json")
    assert members(load_codebook(tmp_path / "silver.json")) == {"Besser": set("abcde")}
    with pytest.raises(ConflictError):
        silver_codebook(path, path)


def test_ratings_that_suggest_no_category_write_no_file(tmp_path):
    with pytest.raises(InputError, match="links no 5 terms"):
        silver_codebook(ratings(tmp_path, ("ab", [7], "Gut", [6])), tmp_path / "silver.json")
    assert not (tmp_path / "silver.json").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no ratings"),
        ('\n{"terms": ', "line 2"),
        ('{"terms": ["a"], "term_scores": [10]}', "line 1 is no rated group"),
    ],
)
def test_bad_ratings(tmp_path, text, message):
    (tmp_path / "bad.jsonl").write_text(text)
    with pytest.raises(InputError, match=message):
        score_ratings(codebook(), tmp_path / "bad.jsonl")


def test_types(tmp_path):
    text = "die alte Pumpe, Motor, Kran, Zange, Montag, Turbine, Bagger"
    typed = {"die alte Pumpe": "M", "Motor": "M", "Zange": "W", "Turbine": "M", "Bagger": "M"}
    entities = [{"start": (at := text.index(e)), "end": at + len(e), "label": t} for e, t in typed.items()]
    gold = lines(tmp_path / "gold.jsonl", [{"id": 1, "text": text, "entities": entities}])
    match = score_types(codebook(Maschine=["Pumpe", "Motor", "Kran", "Zange"], Tag=["Montag"]), gold)
    assert match.types == {"Maschine": "M", "Tag": None}
    assert (match.precision, match.recall, match.f1) == pytest.approx((2 / 4, 2 / 5, 4 / 9))
    assert score_types(codebook(Maschine=["Pumpe"]), read_annotated(gold)).precision == 1
    refusing = codebook(Maschine=["Pumpe", "Motor", "Kran"])
    refusing.rejected = [Term("Kran")]
    assert score_types(refusing, gold).precision == 1
    with pytest.raises(InputError, match="no entities"):
        score_types(codebook(), lines(gold, [{"id": 1, "text": text, "entities": []}]))


@pytest.mark.parametrize("score", [score_types, score_ratings])
def test_swapped_arguments_are_named_as_such(tmp_path, score):
    save_codebook(codebook(Maschine=["Pumpe"]), book := tmp_path / "book.json")
    records = lines(tmp_path / "gold.jsonl", [{"id": n, "text": "Öl", "entities": []} for n in (1, 2)])
    with pytest.raises(InputError, match=r"gold\.jsonl holds JSON Lines, and is no codebook"):
        score(records, book)
    with pytest.raises(InputError, match=r"book\.json is a codebook"):
        score(book, book)


def test_a_doccano_export_is_read_with_the_original_ids_and_texts(tmp_path):
    task = {
        "id": 9,
        "text": "\ufffd Öl",
        "document_id": "a",
        "original_text": "🙂 Öl",
        "label": [[2, 4, "S"]],
    }
    gold = lines(tmp_path / "gold.jsonl", [task, {"id": 10, "text": "Rad", "label": [], "Comments": []}])
    assert list(read_annotated(gold)) == [
        AnnotatedDocument("a", "🙂 Öl", [Entity(2, 4, "S")]),
        AnnotatedDocument(10, "Rad", []),
    ]
    for label in (["gut"], "gut", [[0, 2]]):
        with pytest.raises(InputError, match="no annotated document"):
            list(read_annotated(lines(gold, [task | {"label": label}])))


@pytest.mark.parametrize("name", ["annotated.spacy", "annotated.CONLL"])
def test_a_format_that_is_only_written_is_named_as_the_cause(tmp_path, name):
    (tmp_path / name).write_text("Motor B-Maschine\n")
    with pytest.raises(InputError, match="is not JSON Lines"):
        list(read_annotated(tmp_path / name))
