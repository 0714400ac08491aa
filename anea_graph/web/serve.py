"""The HTTP service: the graph's domains and lexicon for programs that speak no Cypher."""

import asyncio
from collections.abc import Mapping
from importlib.metadata import version
from typing import Annotated, Literal

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline
from msgspec import Meta, Struct

from ..annotation.annotator import Annotator, load_annotator
from ..atomic import StrPath
from ..codebook.model import Codebook
from ..corpus.document import Entity
from ..derivation.explain import Explanation
from ..errors import AneaError
from ..graph.connect import GraphTarget, open_graph
from ..graph.domains import DomainSummary, list_domains
from ..graph.engine import Graph
from ..progress import log
from .domain_cache import DomainCache
from .guard import check_token
from .listening import NotFound, address_of, answer, listen, protect, read_body, run
from .openapi import Shapes
from .words import Word, look_up

MAX_TEXTS = 10_000
INLINE_BYTES = 20_000  # a codebook annotates this much faster than a thread could take it over

_PUBLIC = "/|/health|/docs|/openapi.json|/static-offline-docs/.*"
# Swagger UI starts from an inline script, and shows only this service's own description.
_DOCS_POLICY = [
    "script-src 'self' 'unsafe-inline'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
]


class Health(Struct):
    status: Literal["ok"]


class Extractor(Struct):
    name: str
    labels: list[str]
    language: str


class Texts(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[str], Meta(max_length=MAX_TEXTS, examples=[["Der Dieselmotor läuft."]])]


class CodebookTexts(Texts):
    exact: Annotated[bool, Meta(description="Mark only the codebook's own terms, no unseen compounds.")] = (
        False
    )


class AnnotatedText(Struct, gc=False):
    text: str
    entities: list[Entity]


def serve(
    *,
    port: int = 8000,
    host: str = "127.0.0.1",
    token: str | None = None,
    extractors: Mapping[str, StrPath] | None = None,
    graph: GraphTarget = None,
) -> None:
    """Serve the graph until Ctrl+C. `extractors` names folders that `fit` or `train_ner` wrote.

    A host beyond loopback needs a token.
    """
    check_token(host, token)
    with open_graph(graph) as opened:
        app = service_app(opened, token=token, extractors=extractors)
        with listen(host, port) as listener:
            log.info("Serving the graph. Try it at %sdocs\nStop with Ctrl+C.", address_of(listener))
            run(app, listener)


def service_app(
    graph: Graph, *, token: str | None = None, extractors: Mapping[str, StrPath] | None = None
) -> FastAPI:
    app = FastAPIOffline(
        title="anea-graph",
        summary="Codebooks, the lexicon and annotation. Offsets count Unicode code points.",
        version=version("anea-graph"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    protect(app, token, _PUBLIC, _DOCS_POLICY)
    shapes = Shapes()
    _add_graph(app, shapes, DomainCache(graph))
    _add_extractors(
        app, shapes, {name: load_annotator(path, graph=graph) for name, path in (extractors or {}).items()}
    )
    app.add_api_route("/", lambda: RedirectResponse("docs"), include_in_schema=False)
    shapes.add_to(app, needs_token=bool(token))
    return app


def _add_graph(app: FastAPI, shapes: Shapes, cache: DomainCache) -> None:
    @app.post(
        "/domains/{domain:path}/annotate",
        **shapes.route(list[AnnotatedText], 404, 422, 503, body=CodebookTexts),
    )
    async def annotate(domain: str, request: Request) -> Response:
        """Mark the domain's entities in German texts."""
        body = await read_body(request, CodebookTexts)
        matcher = await cache.matcher(domain, body.exact)
        if len(await request.body()) <= INLINE_BYTES:
            return _annotated(matcher, body)
        return await asyncio.to_thread(_annotated, matcher, body)

    @app.get("/domains", **shapes.route(list[DomainSummary], 503))
    async def domains() -> Response:
        """List the domains."""
        return answer(await cache.read(list_domains))

    @app.get("/domains/{domain:path}/terms/{term:path}", **shapes.route(Explanation, 404, 422, 503))
    async def term(domain: str, term: str) -> Response:
        """Why a term, in any of its forms, is in its category or in none."""
        loaded = await cache.domain(domain)
        explanation = await asyncio.to_thread(lambda: loaded.explainer.listed(term))
        if not explanation:
            matcher = await cache.matcher(domain, exact=False)
            explanation = await asyncio.to_thread(loaded.explainer.unlisted, term, matcher)
        if explanation.status == "unknown":
            similar = f" Similar: {', '.join(explanation.similar)}." if explanation.similar else ""
            raise NotFound(f"The domain {domain!r} has no term {term!r}.{similar}")
        return answer(explanation)

    @app.get("/domains/{domain:path}/codebook", **shapes.route(Codebook, 404, 422, 503))
    async def codebook(domain: str) -> Response:
        """The domain's whole codebook, as its file holds it."""
        return Response((await cache.domain(domain)).file, media_type="application/json")

    @app.get("/words/{word:path}", **shapes.route(Word, 404, 422, 503))
    async def word(word: str) -> Response:
        """A word's senses and hypernyms. An inflected form or unknown compound gets those of its head."""
        dictionary = await cache.dictionary()
        return answer(await cache.read(lambda graph: look_up(graph, dictionary, word)))

    @app.get("/health", **shapes.route(Health, 503))
    async def health() -> Response:
        """Whether the graph answers. This route needs no token."""
        try:
            await cache.read(lambda graph: None)
        except AneaError:  # its message may name paths and hosts
            return answer({"detail": "The graph cannot be used. GET /domains tells why."}, 503)
        return answer(Health("ok"))


def _add_extractors(app: FastAPI, shapes: Shapes, annotators: Mapping[str, Annotator]) -> None:
    turn = asyncio.Lock()  # spaCy's pipelines are not made to be shared by threads

    @app.get("/extractors", **shapes.route(list[Extractor]))
    async def extractors() -> Response:
        """List the fitted models that the service was started with."""
        return answer([Extractor(name, model.labels, model.language) for name, model in annotators.items()])

    @app.post("/extractors/{name}/annotate", **shapes.route(list[AnnotatedText], 404, 422, body=Texts))
    async def extract(name: str, request: Request) -> Response:
        """Mark entities with a fitted model."""
        body = await read_body(request, Texts)
        if name not in annotators:
            raise NotFound(f"There is no extractor {name!r}. Start the service with --extractor {name}=DIR.")
        async with turn:
            return await asyncio.to_thread(_annotated, annotators[name], body)


def _annotated(annotator: Annotator, body: Texts) -> Response:
    return answer(list(map(AnnotatedText, body.texts, annotator(body.texts), strict=True)))
