"""The review page's server."""

import gc
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from msgspec import Struct

from ..atomic import StrPath
from ..codebook.edits import Add, AnyEdit, Edit, Fill, find_term
from ..codebook.model import Codebook
from ..corpus.read import Inputs, read_documents
from ..errors import SetupError
from ..graph.connect import GraphTarget, open_graph
from ..progress import log
from .board import board_of
from .download import OFFERS, make_download
from .guard import check_token
from .listening import address_of, answer, listen, protect, read_body, run
from .session import Session, Version
from .texts import Texts
lazy from ..derivation.suggest import suggest
lazy from ..graph.domains import list_domains, publish
lazy from .similarity import TermMap, odd_half

USUAL_PORT = 8765
STATIC = Path(__file__).with_name("static")


class Change(Struct):
    revision: str  # of the codebook that the user was looking at


class Editing(Change):
    edit: AnyEdit


class Publishing(Change):
    domain: str
    replace: bool = False


def review(
    codebook: StrPath,
    inputs: Inputs = (),
    *,
    port: int | None = None,
    host: str = "127.0.0.1",
    token: str | None = None,
    browser: bool = True,
    graph: GraphTarget = None,
    text_column: str | None = None,
) -> None:
    """Serve the review page for a codebook file until Ctrl+C. Each edit is saved to that file.

    The port is by default 8765 or, if that is taken, any free one. A host beyond loopback needs a token.
    """
    check_token(host, token)
    app = review_app(codebook, inputs, token=token, graph=graph, text_column=text_column)
    try:
        listener = listen(host, USUAL_PORT if port is None else port)
    except SetupError:
        if port is not None:
            raise
        listener = listen(host, 0)
    with listener:
        address = address_of(listener) + (f"#token={quote(token, safe='')}" if token else "")
        log.info("Review %s at %s\nEach edit is saved at once. Stop with Ctrl+C.", codebook, address)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with _quick_turns():
            run(app, listener)


@contextmanager
def _quick_turns() -> Iterator[None]:
    """Saving hands over Python's lock at each system call, and a busy thread would keep it 5 ms each time.

    The garbage collector keeps it longer still, as it goes through the lexicon again and again.
    """
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(0.0005)
    gc.set_threshold(10_000)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def review_app(
    codebook: StrPath,
    inputs: Inputs = (),
    *,
    token: str | None = None,
    graph: GraphTarget = None,
    text_column: str | None = None,
) -> FastAPI:
    session = Session(codebook)
    texts = Texts(list(read_documents(inputs, text_column)) if inputs else [], graph)
    app = FastAPI(openapi_url=None)
    protect(app, token, public="/|/static/.*")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/", lambda: FileResponse(STATIC / "index.html"))
    _add_editing(app, session, texts, graph)
    _add_views(app, session, texts)
    return app


def _add_editing(app: FastAPI, session: Session, texts: Texts, graph: GraphTarget) -> None:
    formats = {kind: {name: offer.title for name, offer in offers.items()} for kind, offers in OFFERS.items()}
    published: set[str] = set()

    def board(version: Version, shown: Codebook | None = None, done: str | None = None) -> Response:
        return answer(
            board_of(version.codebook, shown)
            | {"revision": version.revision, "undo": version.undo, "redo": version.redo, "done": done}
            | {"file": session.path.name, "domain": version.codebook.domain or session.path.stem}
            | {"documents": len(texts.documents), "formats": formats}
        )

    def apply(revision: str, edit: Edit, unchanged: str = "Nothing to change") -> Response:
        shown = session.at(revision).codebook
        version = session.edit(revision, texts.completed(edit, shown) if isinstance(edit, Add) else edit)
        return board(version, shown, unchanged if version.revision == revision else version.undo)

    def undo(revision: str) -> Response:
        shown, version = session.at(revision).codebook, session.undo(revision)
        return board(version, shown, f"Undone: {version.redo}")

    def redo(revision: str) -> Response:
        shown, version = session.at(revision).codebook, session.redo(revision)
        return board(version, shown, version.undo)

    def suggest_more(revision: str) -> Response:
        before = session.at(revision).codebook
        after = suggest(before, texts.documents, graph=graph)
        added = len(list(after.placed())) - len(list(before.placed()))
        return apply(revision, Fill(after, added), "No more terms in the texts fit these categories")

    def publish_codebook(wish: Publishing) -> bool:
        codebook = session.at(wish.revision).codebook
        with open_graph(graph) as opened, opened.writing():
            origin = next((d.origin for d in list_domains(opened) if d.name == wish.domain), None)
            is_own = wish.domain in published or (origin == "derived" and wish.domain == codebook.domain)
            if origin and not (is_own or wish.replace):
                return False
            published.add(publish(codebook, wish.domain, opened))
        return True

    @app.get("/api/board")
    def get_board() -> Response:
        return board(session.current())

    @app.get("/api/revision")
    def get_revision() -> Response:
        return answer(session.current().revision)

    @app.post("/api/edit")
    async def post_edit(request: Request) -> Response:
        editing = await read_body(request, Editing)
        return await run_in_threadpool(apply, editing.revision, editing.edit)

    @app.post("/api/undo")
    async def post_undo(request: Request) -> Response:
        return await run_in_threadpool(undo, (await read_body(request, Change)).revision)

    @app.post("/api/redo")
    async def post_redo(request: Request) -> Response:
        return await run_in_threadpool(redo, (await read_body(request, Change)).revision)

    @app.post("/api/suggest")
    async def post_suggest(request: Request) -> Response:
        return await run_in_threadpool(suggest_more, (await read_body(request, Change)).revision)

    @app.post("/api/publish")
    async def post_publish(request: Request) -> Response:
        """Answers false if the name is another codebook's and the user has not agreed to replace that."""
        return answer(await run_in_threadpool(publish_codebook, await read_body(request, Publishing)))


def _add_views(app: FastAPI, session: Session, texts: Texts) -> None:
    @cache
    def term_map() -> Callable[[Codebook], object]:
        return TermMap().positions

    @app.get("/api/term")
    def get_term(term: str) -> Response:
        if not (found := find_term(session.current().codebook, term)):
            return answer(None)  # an undo or another tab has just taken it away
        details = {name: getattr(found, name) for name in ("term", "head", "sense", "path", "reason", "note")}
        return answer(details | {"sentences": texts.sentences(found)})

    @app.get("/api/passages")
    def get_passages(search: str = "", page: Annotated[int, Query(ge=0)] = 0) -> Response:
        return answer(texts.page(session.current().codebook, search, page))

    @app.get("/api/coverage")
    def get_coverage() -> Response:
        version = session.current()
        return answer(texts.coverage(version.codebook, lambda: session.has_left(version)))

    @app.get("/api/map")
    def get_map() -> Response:
        return answer(term_map()(session.current().codebook))

    @app.get("/api/split")
    def get_split(label: str) -> Response:
        placed = session.current().codebook.placed()
        return answer(odd_half([term.term for category, term in placed if category.label == label]))

    @app.get("/api/download/{kind}/{format}")
    def get_download(kind: str, format: str) -> Response:
        name, data = make_download(kind, format, session.path.stem, session.current(), texts)
        disposition = f"attachment; filename*=UTF-8''{quote(name)}"
        return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")
