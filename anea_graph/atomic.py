"""Writing so that a failure leaves the old file or folder as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import SetupError

type StrPath = str | os.PathLike[str]


@contextmanager
def replacing(target: StrPath) -> Iterator[Path]:
    """Yield a free path for a new file or folder, which takes the target's place if the block succeeds."""
    path = Path(target)
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # a pipe or a device, such as /dev/stdout, cannot be replaced
        return
    path = path.resolve()
    name = path.name if len(os.fsencode(path.name)) < 240 else path.name[-50:]  # a name has at most 255 bytes
    draft = path.with_name(f".{secrets.token_hex(4)}.{name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        _swap(draft, path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SetupError(
            f"Cannot write {target}: {error.strerror or error}. Nothing was changed. "
            "Check the folder's permissions and free space, or choose another path."
        ) from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()


def _swap(draft: Path, path: Path) -> None:
    if draft.is_dir() and path.is_dir():
        old = draft.with_name(f"{draft.name}.old")
        try:
            path.rename(old)
            draft.rename(path)
        finally:
            if not path.exists():
                old.rename(path)
        shutil.rmtree(old, ignore_errors=True)  # the new folder is in place, so this is no failure to write
        return
    if draft.is_file():
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
    draft.replace(path)
