import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.document import AnnotatedDocument, Entity
from anea_graph.corpus.read import read_documents
from anea_graph.errors import InputError
from anea_graph.evaluation.spans import Score, score_spans


def document(name, *spans, text="x" * 50):
    return AnnotatedDocument(name, text, [Entity(*span) for span in spans])


def test_each_gold_type_is_scored_and_averaged(caplog):
    gold = [document(1, (0, 5, "A"), (10, 15, "A"), (20, 25, "B")), document(2, (0, 5, "B"))]
    found = [document("1", (0, 5, "A"), (10, 12, "A"), (13, 15, "A"), (20, 25, "B"), (30, 35, "C"))]
    scores = score_spans(found, gold)
    assert scores.types["A"].exact == Score(0.333, 0.5, 0.4)
    assert scores.types["A"].overlap == Score(0.667, 1.0, 0.8)
    assert scores.types["B"].exact == Score(1.0, 0.5, 0.667)
    assert scores.exact.f1 == pytest.approx(0.5335, abs=0.001)
    assert "no such type: C" in caplog.text and "no prediction" in caplog.text


@pytest.mark.parametrize(
    "found, gold, message",
    [
        ([document(1)], [document(1)], "no entities"),
        ([document(2, text="y")], [document(1, (0, 1, "A"))], "id of a gold one"),
        ([document(1, text="y")], [document(1, (0, 1, "A"))], "another text"),
        ([document(1), document(1)], [document(1, (0, 1, "A"))], "Two predicted"),
    ],
)
def test_files_that_do_not_belong_together_are_refused(found, gold, message):
    with pytest.raises(InputError, match=message):
        score_spans(found, gold)


@pytest.mark.parametrize("ids", [({}, {}), ({"Nr": 2}, {"Nr": 1})])
def test_the_gold_file_s_own_texts_are_paired_whatever_their_ids(tmp_path, ids):
    entities = [{"start": 0, "end": 3, "label": "A"}]
    records = [
        id | {"text": text, "entities": entities} for id, text in zip(ids, ["Gas", "Rad"], strict=True)
    ]
    (gold := tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = [document(each.id, (0, 3, "A"), text=each.text) for each in read_documents(gold)]
    assert score_spans(found, read_annotated(gold)).exact.f1 == 1


def test_paths_stand_for_their_documents(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(msgspec.json.encode(document(1, (0, 5, "A"))))
    assert score_spans(str(path), path).exact.f1 == 1


SPANS = st.sets(
    st.tuples(st.integers(0, 20), st.integers(1, 8)).map(lambda s: (s[0], sum(s), "A")), min_size=1
)


@settings(derandomize=True, deadline=None)
@given(SPANS, SPANS)
def test_overlaps_are_matched_one_to_one_from_the_left(found, gold):
    free = sorted(gold)
    for start, end, _ in sorted(found):
        if touched := [span for span in free if span[0] < end and start < span[1]]:
            free.remove(touched[0])
    scores = score_spans([document(1, *found)], [document(1, *gold)])
    assert scores.overlap.recall == round((len(gold) - len(free)) / len(gold), 3)
