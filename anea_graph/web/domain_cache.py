"""What the service keeps in memory of the graph, for as long as it is current."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from ..annotation.annotator import lexicon_dictionary
from ..annotation.matcher import Matcher
from ..codebook.file import encode
from ..codebook.model import Codebook
from ..derivation.explain import Explainer
from ..german.dictionary import Dictionary
from ..graph.domains import NoSuchDomain, domain_revision, load_domain
from ..graph.embedded import EmbeddedGraph
from ..graph.engine import Graph
from ..lexicon.lookup import describe
from .listening import NotFound

READERS = 4  # transactions at once
SERVER_TRUST = 0.25  # seconds for which Neo4j's word holds that a domain is unchanged
SERVER_EPOCH = 0.1  # seconds after which it is asked again

type Revision = tuple[str | None, str]  # the codebook's and the lexicon's


@dataclass
class Domain:
    codebook: Codebook
    revision: Revision
    matchers: dict[bool, Matcher] = field(default_factory=dict)  # by `exact`
    check: asyncio.Task[bool] | None = None  # the latest question to the graph, shared by all who wait
    epoch: object = None  # of that question
    trusted_until: float = 0  # up to then, nobody waits for its answer

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.codebook)

    @cached_property
    def file(self) -> bytes:
        return encode(self.codebook)


class DomainCache:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._readers = asyncio.Semaphore(READERS)
        self._loading = asyncio.Lock()
        self._domains: dict[str, Domain] = {}
        self._dictionary: tuple[str, Dictionary] | None = None
        self._dictionary_epoch: object = None

    async def read[Result](self, job: Callable[[Graph], Result]) -> Result:
        """Run a job in one read transaction, off the event loop."""

        def in_transaction() -> Result:
            with self._graph.reading():
                return job(self._graph)

        async with self._readers:
            return await asyncio.to_thread(in_transaction)

    async def domain(self, name: str) -> Domain:
        kept = self._domains.get(name)
        if kept and await self._is_current(name, kept):
            return kept
        async with self._loading:
            if (loaded := self._domains.get(name)) and loaded is not kept:
                return loaded
            try:
                loaded = await self.read(
                    lambda graph: Domain(load_domain(graph, name), _revision(graph, name))
                )
            except NoSuchDomain as error:
                self._domains.pop(name, None)
                raise NotFound(str(error)) from error
            self._domains[name] = loaded
            return loaded

    async def matcher(self, name: str, exact: bool) -> Matcher:
        domain = await self.domain(name)
        if exact not in domain.matchers:
            dictionary = await self.dictionary()
            async with self._loading:
                if exact not in domain.matchers:
                    domain.matchers[exact] = await asyncio.to_thread(
                        Matcher, domain.codebook, dictionary, exact
                    )
        return domain.matchers[exact]

    async def dictionary(self) -> Dictionary:
        if (epoch := self._epoch()) == self._dictionary_epoch and self._dictionary:
            return self._dictionary[1]
        lexicon = await self.read(describe)
        async with self._loading:
            if not self._dictionary or self._dictionary[0] != lexicon:
                self._dictionary = lexicon, await asyncio.to_thread(lexicon_dictionary, self._graph)
            self._dictionary_epoch = epoch
            return self._dictionary[1]

    async def _is_current(self, name: str, domain: Domain) -> bool:
        """Asking the graph costs a hundred times as much as annotating a short text, so ask once an epoch."""
        epoch, check = self._epoch(), domain.check
        if not check or epoch != domain.epoch or (check.done() and check.exception()):
            check = asyncio.create_task(self._ask(name, domain))
            domain.epoch, domain.check = epoch, check
        return time.monotonic() < domain.trusted_until or await asyncio.shield(check)

    async def _ask(self, name: str, domain: Domain) -> bool:
        asked = time.monotonic()
        is_current = await self.read(lambda graph: _revision(graph, name)) == domain.revision
        if not isinstance(self._graph, EmbeddedGraph):
            domain.trusted_until = asked + SERVER_TRUST if is_current else 0
        return is_current

    def _epoch(self) -> object:
        """The embedded graph's file is replaced by each commit. Of a server, only the clock tells."""
        if not isinstance(self._graph, EmbeddedGraph):
            return time.monotonic() // SERVER_EPOCH
        try:
            status = self._graph.file.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def _revision(graph: Graph, name: str) -> Revision:
    return domain_revision(graph, name), describe(graph)
