"""What a first run downloads: each file once, pinned by hash, into the cache folder."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
lazy import requests

from .atomic import replacing
from .errors import SetupError
from .progress import log, progress


@dataclass(frozen=True)
class Download:
    name: str
    file: str
    sha256: str
    credit: str


def cache_folder() -> Path:
    return Path(os.environ.get("ANEA_CACHE") or platformdirs.user_cache_dir("anea-graph"))


def fetch(download: Download, find_url: Callable[[], str]) -> Path:
    """Return the cached file. The address is only looked for if the file is missing or damaged."""
    path = cache_folder() / download.file
    if path.is_file():  # the user may have put it there
        with path.open("rb") as cached:
            if hashlib.file_digest(cached, "sha256").hexdigest() == download.sha256:
                return path
        log.warning("%s is incomplete or another version.", path)
    log.info("Downloading %s (%s)", download.name, download.credit)
    digest = hashlib.sha256()
    with replacing(path) as draft, draft.open("wb") as file:
        try:
            with requests.get(find_url(), stream=True, timeout=60) as response:
                response.raise_for_status()
                size = int(response.headers.get("Content-Length", 0)) or None
                with progress(download.name, size, "bytes") as advance:
                    for chunk in response.iter_content(1 << 18):
                        digest.update(chunk)
                        advance(file.write(chunk))
        except requests.RequestException as error:
            raise SetupError(
                f"Cannot download {download.name} ({type(error).__name__}). The first run needs the network: "
                f"check the connection and run again, or put {download.file} into {path.parent}."
            ) from error
        if digest.hexdigest() != download.sha256:
            raise SetupError(
                f"The download of {download.name} has the wrong checksum and was discarded. "
                "Run again; if it stays wrong, check your proxy or mirror."
            )
    return path
