"""The folder that `fit` writes and `annotate` reads. It holds data only: loading it runs no code."""

from pathlib import Path
from typing import Literal, Protocol

import msgspec

from ..annotation.annotator import Annotator
from ..atomic import StrPath
from ..errors import InputError, refuse_newer
lazy from .model import load_model
lazy from .published.model import load_published

FORMAT_VERSION = 1
MANIFEST = "extractor.json"

type Method = Literal["anea", "paper"]


class Extractor(Annotator, Protocol):
    def save(self, folder: Path) -> None:
        """Write the method's own files into an empty folder."""


class _Version(msgspec.Struct):
    format_version: int


class _Manifest(_Version):
    method: Method
    labels: list[str]
    files: list[str]


def load_extractor(folder: StrPath) -> Extractor:
    """Load a folder that `fit` wrote. Calling the result on a list of texts gives each text's entities."""
    path = Path(folder)
    if not (path / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a fitted model: it has no {MANIFEST}. "
            "Name the folder that `anea-graph fit` wrote."
        )
    if _read_manifest(path).method == "paper":
        return load_published(path)
    return load_model(path)


def save_extractor(extractor: Extractor, method: Method, draft: Path) -> None:
    extractor.save(draft)
    files = sorted(file.name for file in draft.iterdir())
    manifest = _Manifest(FORMAT_VERSION, method, extractor.labels, files)
    (draft / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def fitted_files(folder: Path) -> list[str]:
    return [MANIFEST, *_read_manifest(folder).files] if (folder / MANIFEST).is_file() else []


def read_part[Shape](file: Path, shape: type[Shape]) -> Shape:
    """Read one file of a fitted folder."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"Cannot read {file}: {error}. Fit the model again, into a new folder.") from error


def _read_manifest(folder: Path) -> _Manifest:
    version = read_part(folder / MANIFEST, _Version).format_version
    refuse_newer(folder, "model format", version, FORMAT_VERSION)
    return read_part(folder / MANIFEST, _Manifest)
