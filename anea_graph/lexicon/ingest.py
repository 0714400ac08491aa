"""Loading lexicon sources into the graph."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..atomic import StrPath
from ..corpus.results import is_codebook
from ..errors import InputError, SetupError
from ..graph.connect import GraphTarget, open_graph
from ..progress import log, progress
from ..reading import files_in, name_of, suffix_of
from .kinds import Kind, kind_of, read_entries, source_of
from .records import read_state
from .remote import downloaded
from .starter import read_starter
from .store import Batch, Ingested

WIKTIONARY_URL = "https://kaikki.org/dewiktionary/raw-wiktextract-data.jsonl.gz"
_KINDS = (
    "ingest reads wiktextract's JSON Lines, Wiktionary dumps, wikitext and saved pages, "
    "OpenThesaurus's database dump, and tables of term and hypernym"
)


def ingest(sources: StrPath | Iterable[StrPath], graph: GraphTarget = None) -> Ingested:
    """Load files, folders and URLs, "-" for standard input, or "wiktionary" or "starter" by name.

    All are read before any is stored, so a fault in one leaves the graph as it was.
    """
    named = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    if not named:
        raise InputError(f"There is nothing to ingest. Name a source: {_KINDS}.")
    batch = Batch()
    with open_graph(graph) as opened, ExitStack() as downloads:
        with opened.reading() as tx:
            read_state(tx)  # a wrong address or password shows now, not after a long download
        for source in named:
            if source == "starter":
                batch.add(read_starter(), "starter")
            elif (path := downloads.enter_context(_local(source))).is_dir():
                _add_folder(batch, path)
            else:
                _add_file(batch, path)
        return batch.store(opened)


@contextmanager
def _local(source: StrPath) -> Iterator[Path]:
    if source == "wiktionary":
        log.info("Fetching the German Wiktionary, about 300 MB (CC BY-SA 4.0, extracted by wiktextract)")
        source = os.environ.get("ANEA_WIKTIONARY_URL") or WIKTIONARY_URL
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        with downloaded(source) as path:
            yield path
    elif source == "-" or Path(source).is_fifo():
        # A pipe can be read only once, and telling its kind takes a first look.
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            path = Path(folder, "standard input")
            pipe = sys.stdin.buffer if source == "-" else stack.enter_context(Path(source).open("rb"))
            try:
                with path.open("wb") as file:
                    shutil.copyfileobj(pipe, file)
            except OSError as error:
                raise SetupError(
                    f"Cannot keep the piped input in {folder}: {error.strerror or error}. "
                    "Free some space, or set TMPDIR to another folder."
                ) from error
            try:
                yield path
            except InputError as error:
                raise InputError(str(error).replace(str(path), name_of(source))) from error
    else:
        yield Path(source)


def _add_file(batch: Batch, path: Path) -> None:
    kind = kind_of(path) or ("table" if suffix_of(path) in (".txt", "") else None)
    if not path.stat().st_size:
        raise InputError(f"{path} is empty. Check the path, or get the file again.")
    if kind is None:
        raise InputError(f"{path} is no lexicon file that is known here: {_KINDS}.")
    if not _add(batch, path, kind):
        log.warning("%s holds no German nouns, so nothing is stored from it.", path)


def _add_folder(batch: Batch, folder: Path) -> None:
    paths = [path for path in files_in(folder) if path.is_file()]
    skipped = []
    with progress(f"Reading {folder}", len(paths)) as advance:
        for path in paths:
            if kind := kind_of(path):
                _add(batch, path, kind)
            else:
                skipped.append(path.name)
            advance(1)
    if len(skipped) == len(paths):
        raise InputError(f"{folder} holds no lexicon files: {_KINDS}.")
    if skipped:
        log.info("Skipped in %s, as no lexicon files: %d, such as %s", folder, len(skipped), skipped[0])


def _add(batch: Batch, path: Path, kind: Kind) -> int:
    if is_codebook(path):
        raise InputError(f"{path} is a codebook, and no lexicon file. `publish` stores it in the graph.")
    return batch.add(read_entries(path, kind), source_of(kind), path.name)
