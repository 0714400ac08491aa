"""Reading a million words from each kind of file, writing them in each format, and a codebook's formats."""

import csv
import gzip
import json
import re
from html import escape

import docx
import openpyxl
from harness import ANEA, PYTHON, Bench
from support.office import write_pdf
from web import TERMS, make_codebook

from anea_graph.codebook.file import save_codebook
from anea_graph.export.codebooks import SUFFIXES
from anea_graph.export.documents import FORMATS

READ = "import sys; import anea_graph; sum(1 for _ in anea_graph.read_documents(sys.argv[1]))"
BARE = "import sys, json; sum(1 for line in open(sys.argv[1], encoding='utf-8') if json.loads(line))"
TOKENISE = (
    "import sys, json, spacy; tokenizer = spacy.blank('de').tokenizer\n"
    "for line in open(sys.argv[1], encoding='utf-8'): tokenizer(json.loads(line)['text'])"
)


def run(bench: Bench) -> None:
    paragraphs = re.split(r"\n\n+", (bench.data / "german/stvzo.md").read_text("utf-8"))
    once = ["\n\n".join(paragraphs[start : start + 10]) for start in range(0, len(paragraphs), 10)]
    texts = once * round(1_000_000 * bench.scale / sum(len(text.split()) for text in once))
    _save(bench, texts)
    size = f"{bench.scale} million words"

    bare = bench.time(PYTHON, "-c", BARE, bench.folder / "corpus.jsonl")
    for path in sorted(bench.folder.glob("corpus*")):
        bench.report(
            f"read {path.name}, {size}", bench.time(PYTHON, "-c", READ, path), bare, "a json.loads loop"
        )

    tokenised = bench.time(PYTHON, "-c", TOKENISE, bench.folder / "corpus.jsonl", repeats=1)
    for name in FORMATS:
        source, output = bench.folder / "annotated.jsonl", bench.folder / f"export-{name}"
        timing = bench.time(ANEA, "export", source, "-o", output, "--format", name, repeats=1)
        slow = name in {"conll", "spacy", "inception"}
        baseline = (tokenised, "spaCy's tokeniser") if slow else (bare, "a json.loads loop")
        bench.report(f"export as {name}, {size}", timing, *baseline)
    _time_codebook(bench)


def _time_codebook(bench: Bench) -> None:
    source, size = bench.folder / "codebook.json", f"{TERMS * bench.scale:,} terms"
    save_codebook(make_codebook(TERMS * bench.scale)[0], source)
    bare = bench.time(
        PYTHON, "-c", "import json, sys; json.dumps(json.load(open(sys.argv[1], 'rb')))", source
    )
    for suffix, name in SUFFIXES.items():
        timing = bench.time(ANEA, "export", source, "-o", bench.folder / f"exported{suffix}", repeats=1)
        bench.report(f"export a codebook as {name}, {size}", timing, bare, "json.load and dump")
    for suffix in (".csv", ".xlsx"):
        timing = bench.time(ANEA, "export", bench.folder / f"exported{suffix}", "--format=json", repeats=1)
        bench.report(f"read it back from {suffix}", timing, bare, "json.load and dump")


def _save(bench: Bench, texts: list[str]) -> None:
    def lines(records: list[dict[str, object]]) -> bytes:
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()

    def nouns(text: str) -> list[dict[str, object]]:
        found = re.finditer(r"\b[A-Z]\w{9,}", text)
        return [{"start": noun.start(), "end": noun.end(), "label": noun[0][0]} for noun in found]

    folder, rows = bench.folder, [("id", "text"), *enumerate(texts)]
    corpus = lines([{"id": id, "text": text} for id, text in enumerate(texts)])
    (folder / "corpus.jsonl").write_bytes(corpus)
    (folder / "corpus.jsonl.gz").write_bytes(gzip.compress(corpus, 1))
    (folder / "annotated.jsonl").write_bytes(
        lines([{"id": id, "text": text, "entities": nouns(text)} for id, text in enumerate(texts)])
    )
    printed = re.findall(r"\S.{0,80}\b", " ".join(texts).encode("cp1252", "replace").decode("cp1252"))
    write_pdf(folder / "corpus.pdf", *(printed[top : top + 50] for top in range(0, len(printed), 50)))
    (folder / "corpus.md").write_text("\n\n".join(texts), "utf-8")
    (folder / "corpus.html").write_text("".join(f"<p>{escape(text)}</p>" for text in texts), "utf-8")
    with (folder / "corpus.csv").open("w", encoding="cp1252", errors="replace", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    workbook, document = openpyxl.Workbook(write_only=True), docx.Document()
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(folder / "corpus.xlsx")
    (folder / "corpus-folder").mkdir()
    last = document.add_paragraph()
    for number, text in enumerate(texts):
        (folder / "corpus-folder" / f"{number}.txt").write_text(text, "utf-8")
        last.insert_paragraph_before(text.replace("\n", " "))
    document.save(str(folder / "corpus.docx"))
