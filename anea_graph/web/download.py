"""The files that the review page offers."""

import io
import tempfile
from pathlib import Path
from typing import NamedTuple

from ..export.writer import write_zip
from .listening import NotFound
from .session import Version
from .texts import Texts
lazy from ..export import codebooks, documents


class Offer(NamedTuple):
    title: str
    ending: str


OFFERS = {
    "codebook": {
        "xlsx": Offer("Excel workbook", ".xlsx"),
        "csv": Offer("CSV table", ".csv"),
        "tsv": Offer("TSV table", ".tsv"),
        "json": Offer("JSON", ".json"),
        "skos": Offer("SKOS thesaurus", ".ttl"),
        "patterns": Offer("spaCy EntityRuler patterns", ".patterns.jsonl"),
    },
    "documents": {
        "html": Offer("Web page, for reading", ".html"),
        "jsonl": Offer("JSON Lines", ".annotated.jsonl"),
        "label-studio": Offer("Label Studio", ".label-studio.json"),
        "doccano": Offer("doccano", ".doccano.jsonl"),
        "inception": Offer("INCEpTION", ".inception.zip"),
        "conll": Offer("CoNLL", ".conll"),
        "spacy": Offer("spaCy DocBin", ".spacy"),
    },
}


def make_download(kind: str, format: str, stem: str, version: Version, texts: Texts) -> tuple[str, bytes]:
    """Return a file's name and content. A format that takes several files comes as a ZIP archive."""
    if format not in OFFERS.get(kind, {}):
        raise NotFound(f"There is no download {kind}/{format}.")
    name = stem + OFFERS[kind][format].ending
    if kind == "codebook":
        return name, codebooks.encoded(version.codebook, version.own_keys, format)
    labels = [category.label for category in version.codebook.categories]
    with tempfile.TemporaryDirectory() as folder:
        documents.write_documents(texts.annotated(version.codebook), Path(folder, name), format, labels)
        files = [(path.name, path.read_bytes()) for path in sorted(Path(folder).iterdir())]
    if len(files) == 1:
        return files[0]
    write_zip(files, archive := io.BytesIO())
    return f"{Path(name).stem}.zip", archive.getvalue()
