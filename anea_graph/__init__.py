"""Start a named-entity data set in a specialist field, without training data.

This is the public API. Each name is imported on first use, so that starting is instant.
"""

lazy from .annotation.annotate import annotate, annotate_documents
lazy from .annotation.annotator import Annotator, load_annotator
lazy from .annotation.training import train_ner
lazy from .codebook.file import load_codebook, save_codebook
lazy from .codebook.model import Category, Codebook, Term
lazy from .corpus.annotated import read_annotated
lazy from .corpus.document import AnnotatedDocument, Document, Entity
lazy from .corpus.paper import Paper
lazy from .corpus.read import read_documents
lazy from .corpus.wikipedia import read_category
lazy from .derivation.derive import derive
lazy from .derivation.explain import Explanation, explain
lazy from .derivation.settings import Settings
lazy from .derivation.suggest import suggest
lazy from .errors import AneaError, ConflictError, InputError, SetupError
lazy from .evaluation.ratings import score_ratings, silver_codebook
lazy from .evaluation.spans import score_spans
lazy from .evaluation.types import score_types
lazy from .export.codebooks import export_codebook
lazy from .export.convert import convert
lazy from .export.documents import write_documents
lazy from .graph.connect import open_graph
lazy from .graph.cookbook import questions
lazy from .graph.copying import copy_graph
lazy from .graph.domains import delete_domain, export_domain, list_domains, load_domain, publish
lazy from .graph.local_neo4j import run_neo4j
lazy from .graph.query import query
lazy from .lexicon.ingest import ingest
lazy from .lexicon.live import fetch_missing
lazy from .papers.extractor import load_extractor
lazy from .papers.fit import compare_classifiers, fit
lazy from .papers.glossary import read_glossary
lazy from .papers.read import read_papers
lazy from .papers.report import report
lazy from .web.review import review
lazy from .web.serve import serve

__all__ = [
    "AneaError",
    "AnnotatedDocument",
    "Annotator",
    "Category",
    "Codebook",
    "ConflictError",
    "Document",
    "Entity",
    "Explanation",
    "InputError",
    "Paper",
    "Settings",
    "SetupError",
    "Term",
    "annotate",
    "annotate_documents",
    "compare_classifiers",
    "convert",
    "copy_graph",
    "delete_domain",
    "derive",
    "explain",
    "export_codebook",
    "export_domain",
    "fetch_missing",
    "fit",
    "ingest",
    "list_domains",
    "load_annotator",
    "load_codebook",
    "load_domain",
    "load_extractor",
    "open_graph",
    "publish",
    "query",
    "questions",
    "read_annotated",
    "read_category",
    "read_documents",
    "read_glossary",
    "read_papers",
    "report",
    "review",
    "run_neo4j",
    "save_codebook",
    "score_ratings",
    "score_spans",
    "score_types",
    "serve",
    "silver_codebook",
    "suggest",
    "train_ner",
    "write_documents",
]
