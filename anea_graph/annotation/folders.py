"""Writing a model's folder, so that it replaces nothing but an earlier model."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..atomic import StrPath, replacing
from ..errors import ConflictError, InputError

# The names that belong to the model in a folder, if it has one.
type OwnFiles = Callable[[Path], Collection[str]]


@contextmanager
def writing_folder(folder: StrPath, own_files: OwnFiles) -> Iterator[Path]:
    """Yield an empty draft. Do the long work inside the block, so that a bad path is refused before it."""
    if str(folder) == "-":
        raise InputError("A model is a folder, and cannot go to standard output. Name a folder.")
    _check(folder, own_files)
    with replacing(folder) as draft:
        draft.mkdir()
        yield draft
        _check(folder, own_files)


def _check(folder: StrPath, own_files: OwnFiles) -> None:
    path = Path(folder)
    if not path.exists():
        return
    if not path.is_dir():
        raise ConflictError(f"{folder} is a file, but a model is a folder. Choose another path.")
    if others := sorted({file.name for file in path.iterdir()} - {".DS_Store", *own_files(path)}):
        raise ConflictError(
            f"{folder} holds {others[0]}, which is no part of this kind of model and would be lost. "
            "Choose a new or empty folder."
        )
