"""A client for the MediaWiki API that keeps to Wikimedia's rules: one request at a time, and unhurried."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import batched
from typing import Any, Literal, Self
from urllib.parse import quote, urlencode

import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from .errors import SetupError
from .progress import log

BATCH = 50  # titles in one request
INTERVAL = 60 / 200  # seconds from one request to the next
BUSY_WAIT = 5  # seconds, where a busy server names no time itself
MAX_WAIT = 600
ATTEMPTS = 5
TIMEOUT = (10, 60)
MAX_QUERY_STRING = 4000  # servers refuse long addresses

type Json = dict[str, Any]

_ILLEGAL_IN_TITLE = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f\ud800-\udfff\ufffd]")


class Wiki:
    """The German Wiktionary or Wikipedia, or the server in ANEA_WIKTIONARY_API or ANEA_WIKIPEDIA_API."""

    def __init__(self, project: Literal["wiktionary", "wikipedia"]) -> None:
        self._variable = f"ANEA_{project.upper()}_API"
        self.url = os.environ.get(self._variable) or f"https://de.{project}.org/w/api.php"
        contact = os.environ.get("ANEA_CONTACT", "").strip()
        if not contact:
            raise SetupError(
                f"{project.capitalize()} requires a contact for whoever sends requests. "
                "Set ANEA_CONTACT to your e-mail address or web page and run again."
            )
        self._session = requests.Session()
        self._session.headers["User-Agent"] = (
            f"anea-graph/{version('anea-graph')} ({quote(contact, safe=' @:/+;,?=&%#')}) "
            f"{requests.utils.default_user_agent()}"
        )
        self._next_request = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def query(self, **params: str) -> Iterator[Json]:
        """Yield each part of a query's result, asking again for as long as the server says to continue."""
        params |= {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
        tokens: list[Json] = [{}]
        while True:
            answer = self._answer(params | tokens[-1])
            yield answer.get("query", {})
            if "continue" not in answer:
                return
            if answer["continue"] in tokens:
                raise SetupError(f"{self.url} continues its answer in a circle. Try again later.")
            tokens.append(answer["continue"])

    def pages(self, titles: Sequence[str], **params: str) -> Iterator[tuple[str, Json | None]]:
        """Yield each title with the page that it leads to, or with None if it is missing or invalid."""
        for batch in batched(titles, BATCH, strict=False):
            found: dict[str, Json] = {}
            normalized: dict[str, str] = {}
            redirects: dict[str, str] = {}
            legal = "|".join(title for title in batch if not _ILLEGAL_IN_TITLE.search(title))
            for part in self.query(titles=legal, redirects="1", **params) if legal else ():
                normalized |= {step["from"]: step["to"] for step in part.get("normalized", ())}
                redirects |= {step["from"]: step["to"] for step in part.get("redirects", ())}
                for page in part.get("pages", ()):
                    if not (page.get("missing") or page.get("invalid") or page.get("special")):
                        found.setdefault(page["title"], {}).update(page)
            for title in batch:
                target = normalized.get(title, title)
                for _ in redirects:  # bounded, as redirects may run in a circle
                    target = redirects.get(target, target)
                yield title, found.get(target)

    def _answer(self, params: Json) -> Json:
        for attempt in range(ATTEMPTS):
            try:
                return self._try(params)
            except _Setback as setback:
                cause, wait = setback.cause, 2**attempt if setback.wait is None else setback.wait
            if attempt == ATTEMPTS - 1 or wait > MAX_WAIT:
                break
            log.info("%s %s; trying again in %.0f s", self.url, cause, wait)
            self._next_request = max(self._next_request, time.monotonic() + wait)
        raise SetupError(f"{self.url} {cause}. Check the network connection, or try again later.")

    def _try(self, params: Json) -> Json:
        time.sleep(max(0, self._next_request - time.monotonic()))
        self._next_request = time.monotonic() + INTERVAL
        try:
            if len(urlencode(params)) <= MAX_QUERY_STRING:
                response = self._session.get(self.url, params=params, timeout=TIMEOUT)
            else:
                response = self._session.post(self.url, data=params, timeout=TIMEOUT)
        except ValueError as error:
            raise SetupError(f"{self.url!r} is not a web address. Correct {self._variable}.") from error
        except requests.RequestException as error:
            raise _Setback(f"does not answer ({type(error).__name__})") from error
        if response.status_code == 429 or response.status_code >= 500:
            raise _Setback(f"is busy (HTTP {response.status_code})", _retry_after(response))
        try:
            answer = response.json() if response.ok else {}
        except ValueError:
            answer = {}
        match answer:
            case {"error": {"code": "maxlag" | "ratelimited" as code}}:  # these come with status 200
                raise _Setback(f"is busy ({code})", _retry_after(response))
            case {"error": {"info": info}}:
                raise SetupError(f"{self.url} refused the request: {info} Check what you asked for.")
            case {"batchcomplete": _} | {"continue": {}}:
                return answer
        raise SetupError(
            f"{self.url} gave no answer of a MediaWiki API (HTTP {response.status_code}). "
            f"Check your proxy, ANEA_CONTACT and {self._variable}, which should end in api.php."
        )


class _Setback(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        self.cause, self.wait = cause, wait


def _retry_after(response: requests.Response) -> float:
    """The header holds seconds or a date."""
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    except InvalidHeader:
        return BUSY_WAIT
