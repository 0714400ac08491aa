"""Downloading a lexicon file, which is large enough that a broken download must go on where it stopped."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from filelock import FileLock

from ..downloads import cache_folder
from ..errors import InputError
from ..resuming import announce, download_rest, saving


@contextmanager
def downloaded(url: str) -> Iterator[Path]:
    """Yield the file. It is removed once it has been read, or found unreadable; else the next run resumes."""
    address = urlsplit(url)
    shown = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"  # no password, no token
    folder = cache_folder() / "downloads" / hashlib.sha256(url.encode()).hexdigest()[:16]
    path = folder / "file" / (PurePosixPath(unquote(address.path)).name.strip(".") or "download")
    with ExitStack() as stack:
        with saving(shown, folder.parent):
            folder.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{folder}.lock"))
            path.parent.mkdir(parents=True, exist_ok=True)
            announce(shown, path)
            download_rest(url, shown, path, folder / "version")
        try:
            yield path
        except InputError as error:
            shutil.rmtree(folder)
            raise InputError(str(error).replace(str(path), shown)) from error
        shutil.rmtree(folder)
