import gzip
import io
import json
import pickle
import sys
import tracemalloc

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from support.office import write_pdf

from anea_graph import Document, InputError
from anea_graph.corpus.annotated import read_annotated
from anea_graph.corpus.ids import DistinctIds
from anea_graph.corpus.markup import html_text, markdown_text
from anea_graph.corpus.read import read_batches, read_documents
from anea_graph.corpus.records import Lines


def read(inputs, text_column=None):
    return [(document.id, document.text) for document in read_documents(inputs, text_column)]


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_folder(file, tmp_path, caplog):
    for name in ("b.txt", "a/z.TXT", ".hidden.txt", "~$lock.docx", ".git/x.txt", "Thumbs.db", "foto.png"):
        file(name, "Öl\r\n")
    file("c.txt.gz", gzip.compress(b"Rad"))
    file("kaputt.docx", "kein Archiv")
    write_pdf(tmp_path / "scan.pdf", None)
    (tmp_path / "a" / "back").symlink_to(tmp_path)
    assert read(tmp_path) == [("a/z.TXT", "Öl\r\n"), ("b.txt", "Öl\r\n"), ("c.txt.gz", "Rad")]
    assert all(name in caplog.text for name in ("foto.png", "kaputt.docx", "scan.pdf"))
    assert not any(name in caplog.text for name in ("hidden", "lock", "Thumbs"))


def test_skipped_files_are_summed_up_by_kind_with_documents_first(file, tmp_path, caplog):
    images = [f"bilder/{number}.{kind}" for kind in ("png", "jpg") for number in range(30)]
    for name in ["a.txt", "z/1.doc", "z/2.DOC", "z/alt.odt", *images, *(f"log.{n}" for n in range(20))]:
        file(name, "Öl")
    read(tmp_path)
    assert caplog.messages == [
        f"Skipped in {tmp_path}, as their kind cannot be read: "
        "2 .doc files, z/alt.odt, 30 .jpg files, 30 .png files, log.0, 19 more."
    ]


def test_files_of_one_name_keep_ids_apart(file):
    inputs = [file("mai/1.txt", "a").parent, file("juni/1.txt", "b"), Document(7, "c")]
    assert read(inputs) == [("mai/1.txt", "a"), ("juni/1.txt", "b"), (7, "c")]


def test_tables_that_each_count_from_one_keep_ids_apart(file, caplog):
    first = file("mai/a.csv", "Nr;Text\n1;a\n2;b\n")
    inputs = [first.parent, file("b.csv", "Nr;Text\n1;c\n3;d\n"), file("c.json", '[{"id": 1, "text": "e"}]')]
    assert read(inputs) == [("1", "a"), ("2", "b"), ("1#2", "c"), ("3", "d"), ("1#3", "e")]
    assert caplog.text.count("share an id") == 1


@pytest.mark.parametrize(
    ("name", "record"),
    [
        ("t.jsonl", '{{"id": {}, "text": "Öl"}}\n'),
        ("t.jsonl", '{{"Nr": {}, "Text": "Öl"}}\n'),
        ("t.jsonl", '{{"id": {}, "abstract": "Öl"}}\n'),
        ("t.ris", "TY  - JOUR\nID  - {}\nAB  - Öl\nER  - \n"),
    ],
)
def test_a_repeated_id_is_numbered_in_every_kind_of_file(file, caplog, name, record):
    def ids(*files):
        paths = [file(f"{n}/{name}", "".join(map(record.format, ids))) for n, ids in enumerate(files)]
        return [str(id) for id, _ in read([*paths, file("last.csv", "Nr;Text\n2;Rad\n")])]

    assert ids([1, 2, 1]) == ["1", "2", "1#2", "2#2"]
    assert caplog.text.count("share an id") == 1
    assert ids([1, 2], [3, 1], [3]) == ["1", "2", "3", "1#2", "3#2", "2#2"]


def test_a_numbered_id_is_not_one_that_is_in_use(file):
    path = file("t.csv", "Nr;Text\n1;a\n1#2;b\n1;c\n1#3;d\n")
    assert [id for id, _ in read(path)] == ["1", "1#2", "1#3", "1#3#2"]


def test_a_numbered_paper_keeps_its_year(file):
    _, second = read_documents(file("t.jsonl", '{"id": 1, "year": 2020, "abstract": "On pipes."}\n' * 2))
    assert (second.id, second.year) == ("1#2", 2020)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("id", [*range(5000), "0#2"]),
        ("Nr", [*range(5000), "0#2"]),
        ("Schicht", [f"t.jsonl:{n + 1}" for n in range(5001)]),
    ],
)
def test_json_lines_are_left_for_the_workers_to_decode(file, key, expected):
    lines = [json.dumps({key: id, "text": "Die Pumpe steht. " * 9}) for id in [*range(5000), 0]]
    batches = pickle.loads(pickle.dumps(list(read_batches(file("t.jsonl", "\n\n".join(lines))))))
    assert {type(batch) for batch in batches} == {Lines}
    assert [document.id for batch in batches for document in batch] == expected


def test_ids_are_numbered_among_odd_lines_too(file):
    path = file("t.jsonl", '{"id": 1.0, "text": NaN}\n"Öl"\n\n{"id": "1", "text": "Rad"}\n')
    assert [id for id, _ in read([path, path])] == [1, "t.jsonl:2", "1#2", "1#3", "t.jsonl:2#2", "1#4"]


def test_remembered_ids_take_no_memory_of_their_own():
    ids = DistinctIds()
    tracemalloc.start()
    for number in range(20_000):
        ids.numbered(Document(f"{number // 2:0200}", ""))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size < 200_000


def test_later_ids_are_not_remembered(monkeypatch):
    monkeypatch.setattr("anea_graph.corpus.ids.REMEMBERED", 2)
    ids = DistinctIds()
    assert [ids.numbered(Document(id, "")).id for id in "abccaa"] == [*"abcc", "a#2", "a#3"]


def test_inputs_that_cannot_be_read(file, tmp_path):
    with pytest.raises(InputError, match="holds no file"):
        read(tmp_path)
    with pytest.raises(InputError, match=r"alt\.doc is of a kind"):
        read(file("alt.doc", "x"))
    with pytest.raises(InputError, match="An input is ''"):
        read([""])
    with pytest.raises(InputError, match=r"An input is \{'text'"):
        read([{"text": "Öl"}])
    with pytest.raises(InputError, match="does not exist"):
        next(read_documents([file("a.txt", "x" * 300_000), tmp_path / "gone.txt"]))


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        '["Öl", "Rad"]',
        '[\n{"text": "Öl"},\n{"Text": "Rad", "id": null}\n]',
        '{\n"documents": [{"text": "Öl"}, {"text": "Rad"}], "version": 2}',
        '\ufeff{"text": "Öl"}\r\n\r\n{"text": "Rad", "score": NaN}',
        '{"abstract": "Öl"}\n{"abstract": "Rad"}\n',
    ],
)
def test_shapes_of_json(file, name, content):
    assert read(file(name, content)) == [(f"{name}:1", "Öl"), (f"{name}:2", "Rad")]


def test_json_lines_keep_ids_and_mend_half_an_emoji(file):
    path = file(
        "t.jsonl", '{"id": 7, "text": "a\u2028b"}\n{"id": "x", "text": "\\ud83d!"}\n{"id": 8.0, "text": null}'
    )
    assert read(path) == [(7, "a\u2028b"), ("x", "\ufffd!"), (8, "")]
    assert read(file("u.jsonl", '{"id": 1, "text": "a", "Befund": "b"}'), "befund") == [(1, "b")]


@pytest.mark.parametrize(
    "broken", [b'{"text": "offen', b'{"txt": "a"}', b'{"text": 5}', b"7", b"[" * 100_000]
)
def test_lines_and_records_are_counted_across_batches(file, broken):
    good = json.dumps({"text": "Die Pumpe steht. " * 9}).encode() + b"\n\n"
    assert [id for id, _ in read(file("t.jsonl", good * 5000))] == [f"t.jsonl:{n + 1}" for n in range(5000)]
    with pytest.raises(InputError, match=r"t\.jsonl, line 10001\b"):
        read(file("t.jsonl", good * 5000 + broken))


def test_batches_number_their_lines_in_another_process(file):
    good = json.dumps({"text": "Die Pumpe steht. " * 9}).encode() + b"\n\n"
    batches = pickle.loads(pickle.dumps(list(read_batches(file("t.jsonl", good * 5000)))))
    assert len(batches) > 1
    assert [d.id for batch in batches for d in batch] == [f"t.jsonl:{n + 1}" for n in range(5000)]


@pytest.mark.parametrize(
    ("content", "documents"),
    [
        ("[1] Die Tür klemmt.".encode("cp1252"), [("stdin", "[1] Die Tür klemmt.")]),
        (gzip.compress(b'{"text": "a"}\n{"text": "b"}'), [("stdin:1", "a"), ("stdin:2", "b")]),
        (b'["a"]', [("stdin:1", "a")]),
        (b"id;text\n4;a\n", [("4", "a")]),
        (b"Text, der weitergeht", [("stdin", "Text, der weitergeht")]),
        (b"<!DOCTYPE html><p>a", [("stdin", "a")]),
    ],
)
def test_standard_input_is_told_by_its_content(monkeypatch, content, documents):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read("-") == documents


def test_bibliographic_export_gives_its_abstracts(file):
    ris = "TY  - JOUR\nID  - p1\nTI  - A\nAB  - We parse.\nER  - \n\nTY  - JOUR\nTI  - B\nER  - \n"
    assert read(file("papers.ris", ris)) == [("p1", "We parse.")]


def test_html_with_thousands_of_unclosed_tags():
    assert html_text("<font><div>a" * 3000 + "<![x]>Ende").split() == ["a"] * 2999 + ["aEnde"]


def test_html():
    html = (
        "<title>Start</title><style>p {}</style><nav><a>Impressum</a></nav><h1>Wartung</h1>"
        "<p>Kreisel<b>pumpe</b>\n  &amp; L&uuml;fter<br>neu<script>x = '<p>'</script><!-- alt -->"
        "<table><tr><td>Öl<td>Fett</table><pre>a\nb</pre>"
    )
    assert html_text(html) == "Wartung\n\nKreiselpumpe & Lüfter\nneu\n\nÖl\n\nFett\n\na\nb"


@pytest.mark.parametrize(
    "unseen",
    [
        "<iframe src=karte.html><p>Keine <b>Rahmen</b></p></iframe><noembed><p>Film</p></noembed>",
        "<NAV><div>Impressum</NAV>",
        "<noscript><table><tr><td>Skripte erlauben</noscript>",
        "<nav><ul><li><nav>Start</nav></ul>Impressum</nav>",
        "<div><nav>Impressum</div>",
        "<!-- <nav>alt</nav> -->",
    ],
)
def test_html_goes_on_after_what_is_unseen(unseen):
    assert html_text(f"<p>Öl</p>{unseen}<p>Fett</p>") == "Öl\n\nFett"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("---\r\ntitle: A\r\n---\r\n## Wartung\r\n> Öl", "Wartung\nÖl"),
        ("Die **[Pumpe](https://example.org/Pumpe_(Technik))** ist _neu_.", "Die Pumpe ist neu."),
        ("![Lüfter](a.png) `P-7`<!-- alt -->", "Lüfter P-7"),
        ("Kund*innen und Ärzt*innen, 2*3*4, max_druck_soll, #7", None),
    ],
)
def test_markdown(markdown, text):
    assert markdown_text(markdown) == (text or markdown)


def test_docx_with_a_table_and_tracked_changes(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Die\tPumpe ")
    paragraph.paragraph_format.tab_stops.add_tab_stop(1000)
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    for change, run in (("del", "<w:delText>steht</w:delText>"), ("ins", "<w:t>läuft</w:t>")):
        paragraph._p.append(parse_xml(f"<w:{change} {namespace}><w:r>{run}</w:r></w:{change}>"))
    row = document.add_table(1, 3).rows[0]
    row.cells[0].merge(row.cells[1]).text, row.cells[2].text = "Öl", "Fett"
    document.add_paragraph("Ende")
    document.save(tmp_path / "t.docx")
    assert read(tmp_path / "t.docx") == [("t.docx", "Die\tPumpe läuft\n\nÖl\n\nFett\n\nEnde")]


def test_docx_symbols_and_positional_tabs(tmp_path):
    document = docx.Document()
    run = """<w:r xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
        <w:t>Sieb</w:t><w:ptab/><w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>m</w:t>
        <w:sym w:font="Wingdings" w:char="F06D"/><w:ruby><w:rt><w:r><w:t>oel</w:t></w:r></w:rt>
        <w:rubyBase><w:r><w:t>Öl</w:t></w:r></w:rubyBase></w:ruby></w:r>"""
    document.add_paragraph()._p.append(parse_xml(run))
    document.save(tmp_path / "t.docx")
    assert read(tmp_path / "t.docx") == [("t.docx", "Sieb\t5µm Öl")]


def test_docx_hidden_text(tmp_path):
    document = docx.Document()
    document.styles.add_style("Hinweis", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Tipp", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Hinweis"]
    document.styles.add_style("Intern", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("Die ")
    paragraph.add_run("alte\t").font.hidden = True
    paragraph.add_run("teure ", "Intern")
    once_hidden = """<w:r xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:rPr>
        <w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange></w:rPr><w:t>Pumpe</w:t></w:r>"""
    paragraph._p.append(parse_xml(once_hidden))
    document.add_paragraph("Hier ausfüllen", "Tipp").add_run("Öl").font.hidden = False
    document.add_paragraph("Ende")
    document.save(tmp_path / "t.docx")
    assert read(tmp_path / "t.docx") == [("t.docx", "Die Pumpe\n\nÖl\n\nEnde")]


@pytest.mark.parametrize(
    "header", ["Authors,Title,Year,Source title,Abstract", "Autor,Ort,Jahr,Art der Quelle,Text"]
)
def test_two_rows_with_gaps_under_two_comment_lines(file, header):
    rows = "Ode A.,Pumps,2021,,We seal pumps.\n,Valves,,,We test valves.\n"
    path = file("t.csv", f"# Export\n# Query: pumps\n{header}\n{rows}")
    assert [text for _, text in read(path)] == ["We seal pumps.", "We test valves."]


def test_pdf(tmp_path, caplog):
    path = write_pdf(tmp_path / "t.pdf", ["Die Kreisel-", "pumpe läuft", "heiß."], None, ["Ende"])
    assert read(path) == [("t.pdf", "Die Kreisel-\npumpe läuft\nheiß.\n\nEnde")]
    assert "no text on page 2" in caplog.text
    with pytest.raises(InputError, match=r"scan\.pdf holds no text.*OCR"):
        read(write_pdf(tmp_path / "scan.pdf", None))


def test_annotated_documents_are_sorted_and_checked(file):
    entities = [{"start": 3, "end": 6, "label": "B"}, {"start": 0, "end": 2, "label": "A"}]
    lines = [json.dumps({"text": text, "entities": entities}) for text in ("Öl Rad", "Öl")]
    documents = read_annotated(file("t.jsonl", "\n\n".join(lines)))
    assert [entity.label for entity in next(documents).entities] == ["A", "B"]
    with pytest.raises(InputError, match=r"line 3: the entity 'B' from 3 to 6"):
        next(documents)
