"""The codebook's JSON file."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from anea_graph.codebook.file import (
    check_replaceable,
    decode,
    encode,
    is_edited,
    load_codebook,
    save_codebook,
    sealed,
)
from anea_graph.codebook.model import Category, Codebook, Term
from anea_graph.errors import ConflictError, InputError

STORED = Path(__file__).with_name("codebook-format-1.json")


def test_format_1_opens_and_still_counts_as_unedited():
    codebook = load_codebook(STORED)
    assert [(category.label, term.term, term.path) for category, term in codebook.placed()] == [
        ("Maschine", "Kreiselpumpe", ["Pumpe", "Maschine"])
    ]
    assert not is_edited(codebook)
    assert is_edited(replace(codebook, rejected=[]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_it_another_way_is_no_edit(tmp_path, encoding):
    path = tmp_path / "saved.json"
    content = json.loads(STORED.read_bytes())
    path.write_text(
        json.dumps(content, ensure_ascii=False, indent=4, sort_keys=True), encoding, newline="\r\n"
    )
    assert load_codebook(path) == load_codebook(STORED)
    assert not is_edited(load_codebook(path))


@pytest.mark.parametrize("name", ["edited.csv", "edited.csv.gz"])
def test_saving_a_loaded_table_does_not_turn_it_into_json(tmp_path, name):
    (path := tmp_path / name).write_text("label,term\nMaschine,Pumpe\n")
    with pytest.raises(InputError, match="cannot hold a codebook"):
        save_codebook(load_codebook(path), path)
    assert path.read_text() == "label,term\nMaschine,Pumpe\n"


def categories(*pairs):
    return json.dumps({"categories": [{"label": label, "terms": [{"term": term}]} for label, term in pairs]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format_version": 2, "categories": "changed"}', "format 2.*Upgrade"),
        ('{\n"categories": [\n{"label": "A",}]}', "line 3"),
        ("[]", "not a codebook"),
        ("\n", "is empty"),
        ('{"categories": [{"label": "A"}]}', r"terms.*categories\[0\]"),
        ("[" * 100_000, "nested too deeply"),
        (categories((" ", "a")), "empty label"),
        (categories(("A", "")), "empty term"),
        (categories(("A", "a"), ("A", "b")), "two categories"),
        (categories(("A", "a"), ("B", "a")), "under both"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_files(text, message):
    with pytest.raises(InputError, match=message):
        decode(text, "bad.json")


def test_a_number_in_quotes_is_a_number():
    text = '{"categories": [{"label": "A", "terms": [{"term": "a", "count": "3"}]}]}'
    assert decode(text, "typed.json").categories[0].terms[0].count == 3


@pytest.mark.parametrize("content", ["notes", categories(("A", "a")), '{"format_version": 2}'])
def test_other_work_is_not_replaceable(tmp_path, content):
    (tmp_path / "work.json").write_text(content)
    with pytest.raises(ConflictError, match="--overwrite"):
        check_replaceable(tmp_path / "work.json")


@settings(derandomize=True, deadline=None, database=None)
@given(st.text().filter(str.strip), st.text().filter(str.strip), st.floats(0, 1))
def test_any_text_comes_back(label, term, confidence):
    codebook = sealed(Codebook(categories=[Category(label=label, terms=[Term(term, confidence=confidence)])]))
    assert decode(encode(codebook), "saved") == codebook
