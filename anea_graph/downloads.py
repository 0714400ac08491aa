"""What a first run downloads: each file once, pinned by hash, into the cache folder."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
lazy from filelock import FileLock

from .errors import SetupError
from .progress import log
lazy from .resuming import announce, download_rest, saving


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
        if _is_whole(path, download):
            return path
        log.warning("%s is incomplete or another version.", path)
    part, version, lock = (
        path.parent / "downloads" / f"{path.name}.{end}" for end in ("part", "version", "lock")
    )
    with saving(download.name, part.parent):
        part.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock):
            if path.is_file() and _is_whole(path, download):  # another process was at it
                return path
            announce(f"{download.name} ({download.credit})", part)
            url = find_url()
            try:
                download_rest(url, download.name, part, version)
            except SetupError as error:
                raise SetupError(
                    f"{error} The first run needs the network, or {download.file} in {path.parent}."
                ) from error
            version.unlink(missing_ok=True)
            if not _is_whole(part, download):
                part.unlink()
                raise SetupError(
                    f"The download of {download.name} has the wrong checksum and was discarded. "
                    "Run again; if it stays wrong, check your proxy or mirror."
                )
            return part.replace(path)


def _is_whole(path: Path, download: Download) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == download.sha256
