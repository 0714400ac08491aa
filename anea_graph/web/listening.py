"""What the review page and the service share: the guarded app, its JSON, and its socket."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
import uvicorn
from fastapi import FastAPI, Request, Response
from starlette.requests import ClientDisconnect

from ..corpus.records import parse
from ..errors import AneaError, ConflictError, InputError, SetupError
from .guard import Guard

MAX_BODY = 2_000_000


class NotFound(InputError):
    pass


_STATUS = {NotFound: 404, ConflictError: 409, InputError: 422, AneaError: 503, OSError: 503}


def protect(app: FastAPI, token: str | None, public: str, policy: Sequence[str] = ()) -> None:
    """Add the guard and the limit on bodies, and answer faults with their message."""

    async def fault(_: Request, error: Exception) -> Response:
        return answer(
            {"detail": str(error)}, next(s for kind, s in _STATUS.items() if isinstance(error, kind))
        )

    app.max_body_size = MAX_BODY
    app.add_middleware(Guard, token=token, public=public, policy=policy)
    for kind in _STATUS:
        app.add_exception_handler(kind, fault)


async def read_body[Body](request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(parse((await request.body()).decode("utf-8-sig"), "The JSON body"), shape)
    except (msgspec.ValidationError, UnicodeDecodeError, RecursionError, ClientDisconnect) as error:
        raise InputError(f"The body is not the JSON that this route takes: {error}.") from error


def answer(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def listen(host: str, port: int) -> socket.socket:
    """Bind before the server starts, so that a busy port is a message and port 0 is known."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        ) from error
    # asyncio leaves Nagle's algorithm on for a socket that it did not make, and each answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Answer requests until Ctrl+C."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
