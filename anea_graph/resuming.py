"""Downloading a file so that a broken download goes on where it stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import requests

from .errors import SetupError
from .progress import log, progress

FRUITLESS_ATTEMPTS = 3


def announce(shown: str, path: Path) -> None:
    begun = path.exists() and path.stat().st_size
    log.info("%s %s", "Resuming the download of" if begun else "Downloading", shown)


@contextmanager
def saving(shown: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"Cannot save {shown} in {folder}: {error.strerror or error}. Check the folder's permissions and "
            "free space, or set ANEA_CACHE to another, and run the same command again."
        ) from error


def download_rest(url: str, shown: str, path: Path, version: Path) -> None:
    """Complete `path`. The file `version` names the edition that it is a part of. The caller holds a lock."""
    path.touch()
    furthest, fruitless = path.stat().st_size, 0
    while True:
        try:
            return _fetch_rest(url, shown, path, version)
        except requests.RequestException as error:
            fruitless += path.stat().st_size <= furthest
            furthest = max(furthest, path.stat().st_size)
            if fruitless >= FRUITLESS_ATTEMPTS:
                raise SetupError(
                    f"Cannot download {shown} ({type(error).__name__}). Check the connection and run the "
                    "same command again; it goes on where it stopped."
                ) from error


def _fetch_rest(url: str, shown: str, path: Path, version: Path) -> None:
    """If-Range makes the server send the whole file if it has changed, so two editions are never joined."""
    have = path.stat().st_size
    headers = {"Accept-Encoding": "identity", "User-Agent": "anea-graph"}
    if have and version.exists() and (validator := version.read_text()):
        headers |= {"Range": f"bytes={have}-", "If-Range": validator}
    with requests.get(url, headers=headers, stream=True, timeout=60) as response:
        sent = response.headers.get("Content-Range", "")
        if response.status_code == 416 and sent == f"bytes */{have}":
            return
        if response.status_code in (206, 416) and not sent.startswith(f"bytes {have}-"):
            version.unlink(missing_ok=True)
            raise requests.ConnectionError("The server sent another part than the one asked for.")
        if not response.ok:
            raise SetupError(
                f"Cannot download {shown}: the server answered {response.status_code} {response.reason}. "
                "Check the address, or try again later."
            )
        if response.status_code != 206:
            have = path.write_bytes(b"")
            version.write_text(_validator(response))
        rest = int(response.headers.get("Content-Length", 0))
        with path.open("ab") as file, progress("Downloading", have + rest or None, "bytes") as advance:
            advance(have)
            for chunk in response.iter_content(1 << 16):
                advance(file.write(chunk))


def _validator(response: requests.Response) -> str:
    """What names this version of the file. Without it, or if the file is recoded, there is no resuming."""
    if response.headers.get("Content-Encoding", "identity") != "identity":
        return ""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")
