import gzip
import json
import logging
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anea_graph.corpus.exports import is_export, read_export
from anea_graph.corpus.paper import Paper
from anea_graph.corpus.read import read_documents
from anea_graph.corpus.tagged_records import parse_tagged
from anea_graph.errors import InputError
from anea_graph.papers.read import read_papers, without_notice

TITLE = '"Quiet" leaks in mains'
ABSTRACT = "We find 90% of leaks near Zürich, by sound & pressure."

# Each holds one full record, and one with no abstract.
EXPORTS = {
    "wos-plain": """FN Clarivate Analytics Web of Science
VR 1.0
PT J
TI "Quiet" leaks
   in mains
DE Leak detection; Kalman
   filter
ID WATER; PIPES
AB We find 90% of leaks near Zürich,
   by sound & pressure.
PY 2021
DI 10.5555/leak.1
UT WOS:1
ER

PT J
TI Editorial
ID WATER
ER

EF
""",
    "wos-tabs": f"""PT\tAU\tTI\tDE\tID\tAB\tPY\tDI\tUT
J\t\t{TITLE}\tLeak detection; Kalman filter\tWATER; PIPES\t{ABSTRACT}\t2021\t10.5555/leak.1\tWOS:1\t
J\t\tEditorial\t\tWATER\t\t\t\t\t
""",
    "scopus": f'''Authors,Title,Year,DOI,Affiliations,Abstract,Author Keywords,Index Keywords,EID
,"""Quiet"" leaks in mains",2021,10.5555/leak.1,,"{ABSTRACT}",Leak detection; Kalman filter,Water,2-s2.0-1
,Editorial,2020,,,[No abstract available],,Water,2-s2.0-2
''',
    "scopus-from-excel": f'''Authors;Title;Year;DOI;Affiliations;Abstract;Author Keywords;Index Keywords;EID
;"""Quiet"" leaks in mains";2021;10.5555/leak.1;;{ABSTRACT};"Leak detection; Kalman filter";Water;2-s2.0-1
;Editorial;2020;;Pumps, AB, 1, 2, 3, 4, 5, 6, 7, 8, 9;[No abstract available];;Water;2-s2.0-2
Total;;4041;;;;;;
''',
    "ieee": f'''"Document Title","Publication Year","Abstract","DOI","Author Keywords","IEEE Terms"
"""Quiet"" leaks in mains","2021","{ABSTRACT}","10.5555/leak.1","Leak detection;Kalman filter","Water"
"Editorial","2020","","","","Water"
''',
    "ris": """TY  - JOUR
T1  - "Quiet" leaks in mains
AB  - We find 90% of leaks near Zürich,

   by sound & pressure.
KW  - Leak detection
Kalman filter
KW  - WATER
PY  - 2021/05/01/
DO  - https://doi.org/10.5555/leak.1
AN  - WOS:1
ER  -

TY  - JOUR
TI  - Editorial
ER  -
""",
    "bibtex": r"""Scopus
EXPORT DATE: 1 May 2024

@ARTICLE{Same2021,
  title = {"Quiet" leaks in {mains}},
  abstract = {We find 90% of leaks near Z{\"u}rich,
    by \emph{sound} \& pressure.},
  author_keywords = {Leak detection; Kalman filter},
  year = 2021, doi = {10.5555/leak.1}, source = {Scopus}
}
@ARTICLE{Same2021, title = {Editorial}, keywords = {Water}, source = {Scopus}}
""",
    "pubmed": """PMID- 1
DP  - 2021 May
TI  - "Quiet" leaks in mains
LID - S1 [pii]
LID - 10.5555/leak.1 [doi]
AB  - We find 90% of leaks near Zürich,
      by sound & pressure.
MH  - Water
OT  - *Leak detection
OT  - Kalman filter

PMID- 2
TI  - Editorial
""",
    "jsonl": json.dumps(
        {
            "Title": TITLE,
            "abstract": ABSTRACT,
            "keywords": "Leak detection, Kalman filter",
            "year": "2021",
            "doi": "10.5555/leak.1",
        }
    )
    + '\n\n{"title": "Editorial", "abstract": NaN, "keywords": null}\n',
}
SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def write(folder, text, name="export.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", EXPORTS)
def test_every_format_gives_the_same_paper(tmp_path, format, saved):
    path = tmp_path / "export.txt"
    path.write_bytes(SAVED[saved](EXPORTS[format]))
    assert is_export(path)
    full, bare = read_export(path, "export.txt")
    assert full == Paper(
        full.id, TITLE, ABSTRACT, ["Leak detection", "Kalman filter"], 2021, "10.5555/leak.1"
    )
    assert (bare.title, bare.abstract, bare.keywords) == ("Editorial", "", [])
    assert "WATER" not in {full.id, bare.id}


@pytest.mark.parametrize("format", EXPORTS)
def test_a_corpus_has_one_document_for_each_abstract(tmp_path, format):
    (document,) = read_documents(write(tmp_path, EXPORTS[format]))
    assert (document.text, document.title, document.year) == (ABSTRACT, TITLE, 2021)


@pytest.mark.parametrize("format", ["wos-plain", "wos-tabs", "ris", "bibtex", "pubmed"])
def test_joined_exports_are_read_to_the_end(tmp_path, format):
    path = write(tmp_path, ("\ufeff" + EXPORTS[format]) * 2)
    assert [paper.title for paper in read_export(path, "")] == [TITLE, "Editorial"] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPORTS["ris"].removesuffix("ER  -\n"), "cut short"),
        (EXPORTS["wos-plain"].replace("ER\n", "", 1), "cut short"),
        (EXPORTS["bibtex"].replace("{mains}}", "{mains}"), "line 4"),
        ("Title,Year\nLeaks,2021\n", "holds no abstracts"),
        ('{"abstract": "a"}\n{"abstract": 7}\n', "line 2"),
        ('{"abstract": "a"}\n[1]\n', "line 2"),
    ],
)
def test_a_damaged_export_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        list(read_papers(write(tmp_path, text)))


@pytest.mark.parametrize(
    "text",
    [
        "Title\n\nAbstract\n\nThe pump leaks.\n",
        "So wird zitiert. " * 30 + "\n@article{a, title = {b}}\n",
        '{"text": "Die Pumpe", "abstract": "kurz"}\n',
        "title,abstract,text\na,b,c\n",
    ],
)
def test_other_texts_are_no_exports(tmp_path, text):
    assert not is_export(write(tmp_path, text))


def test_latex_accents_with_a_space():
    (paper,) = parse_tagged(r"@article{a, title = {Fa{\c c}ade of {\v S}koda}}", "export", "export")
    assert paper.title == "Façade of Škoda"


def test_a_paper_in_every_export_counts_once(tmp_path, caplog):
    for format, text in EXPORTS.items():
        write(tmp_path, text, f"{format}.txt")
    with caplog.at_level(logging.INFO, "anea_graph"):
        assert [paper.title for paper in read_papers(tmp_path)] == [TITLE]
    assert "Duplicates: 8. No abstract: 9." in caplog.text


def test_a_duplicate_without_doi_fills_the_gaps_of_the_first():
    first = Paper("a", "Leaks in Zurich", ABSTRACT + " © 2021 A Publisher.")
    second = Paper("b", "LEAKS IN ZÜRICH.", ABSTRACT, ["sound"], 2021)
    assert list(read_papers([first, second])) == [Paper("a", "Leaks in Zurich", ABSTRACT, ["sound"], 2021)]


def test_different_papers_with_one_title_and_id_stay_apart():
    records = [Paper(id, "Editorial", f"On {topic}.") for id, topic in [(1, "oil"), (2, "gas"), (1, "air")]]
    assert [paper.id for paper in read_papers(records)] == [1, 2, "1#2"]


@pytest.mark.parametrize(
    "notice",
    [
        "© 2020 A Publisher B.V. All rights reserved.",
        "(C) 2009 A Publisher Ltd.",
        "Copyright © 2012 The Authors.",
        "Crown Copyright (c) 2011 Published by A Publisher.",
        "Published by A Publisher Inc.",
        "Copyright: © 2017 The Authors. This is an open access article.",
    ],
)
def test_a_notice_is_cut(notice):
    assert without_notice(f"{ABSTRACT} {notice}") == ABSTRACT


@pytest.mark.parametrize(
    "abstract",
    [
        "We study piracy. Copyright holders lose money.",
        "We measure (a) flow, (b) noise. (c) Pressure is left out.",
        "© 2016 A Publisher. " + ABSTRACT * 3,
        "© 2016 The Authors. Published by A Publisher. All rights reserved." + ABSTRACT * 3,
    ],
)
def test_other_text_stays(abstract):
    assert without_notice(abstract) == abstract


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["wos-plain", "wos-tabs", "ris", "bibtex", "pubmed"]),
    st.lists(
        st.tuples(
            st.integers(0, 400),
            st.integers(0, 9),
            st.sampled_from(["\\href", "\nER\n", "\nTY", "\nPT", "@string{"]) | st.text('\n\t {}"\\@=,-\0A1'),
        ),
        max_size=4,
    ),
)
def test_any_damage_gives_papers_or_a_message(format, edits):
    text = EXPORTS[format]
    for start, length, new in edits:
        text = text[:start] + new + text[start + length :]
    with suppress(InputError):
        assert all(isinstance(paper.abstract, str) for paper in parse_tagged(text, "export", "export"))


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"p {\textless} 0.05, n {\textgreater} 9, a{\textbar}b", "p < 0.05, n > 9, a|b"),
        (r"Stra\ss e, na\"\i ve, Gro\ss{} und \large klein", "Straße, naïve, Groß und klein"),
        (r"$\alpha$-helix for $5 and \frac{1}{2} of \sqrt{n}", "α-helix for $5 and 1/2 of √(n)"),
        ("``deep{''} encoder--decoder in C--", '"deep" encoder–decoder in C--'),
    ],
)
def test_latex_becomes_what_it_prints(latex, text):
    (paper,) = parse_tagged(f"@article{{a, title = {{{latex}}}}}", "export", "export")
    assert paper.title == text


def test_bibtex_strings_are_resolved_and_joined():
    text = """@string(What = "Leaks")
@string{where = what # { in }}
@article(a, title = WHERE # "C# and " # {F#}, year = 2021)
@string{what = "Bursts"}
@article{a, title = what, abstract = {what}}
"""
    first, second = parse_tagged(text, "export", "export")
    assert (first.title, first.year) == ("Leaks in C# and F#", 2021)
    assert (second.title, second.abstract) == ("Bursts", "what")


def test_bibtex_strings_that_keep_doubling_are_refused():
    with pytest.raises(InputError, match="times its size"):
        list(parse_tagged('@string{a = "ab"}\n' + "@string{a = a # a}\n" * 27, "export", "export"))


@pytest.mark.parametrize(
    ("fields", "abstract"),
    [
        ("OAB - Other.\nOABL- eng", "Other."),
        ("AB  - Own.\nOAB - Other.", "Own."),
        ("OAB - Publisher: Abstract available from the publisher.\nOABL- ger", ""),
    ],
)
def test_pubmeds_other_abstract_stands_in_if_it_is_english(fields, abstract):
    (paper,) = parse_tagged(f"PMID- 1\n{fields}\n", "export", "export")
    assert paper.abstract == abstract


@pytest.mark.parametrize(
    "text",
    [
        'PT\tAU\tTI\tAB\tUT\nJ\t"Roe,\nA"\tLeaks\tOn pipes.\tWOS:1\n',
        'PT\tAU\tTI\tAB\tUT\nJ\t"Roe,\tA"\tLeaks\tOn pipes.\tWOS:1\n',
        "UT\tAB\tTI\tAU\tPT\nWOS:1\tOn pipes.\tLeaks\tRoe, A\tJ\n",
    ],
)
def test_web_of_sciences_table_edited_in_a_spreadsheet(tmp_path, text):
    (document,) = read_documents(write(tmp_path, text))
    assert (document.id, document.title, document.text) == ("WOS:1", "Leaks", "On pipes.")
