"""A codebook file under review. The file is the record: an edit counts once it is written there."""

import hashlib
import shlex
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from ..atomic import StrPath, replacing
from ..codebook.edits import Edit
from ..codebook.file import TABLE_SUFFIXES, check, encode, with_own_keys
from ..codebook.model import Codebook
from ..codebook.own_keys import OwnKeys
from ..downloads import cache_folder
from ..errors import ConflictError, InputError

UNDO_STEPS = 500


class Content(NamedTuple):
    codebook: Codebook
    own_keys: OwnKeys


class Step(NamedTuple):
    description: str
    content: Content  # what taking this step in the history leads to


@dataclass(frozen=True)
class Version:
    codebook: Codebook
    own_keys: OwnKeys
    revision: str
    undo: str | None
    redo: str | None


class Session:
    """Each change names the revision that its author saw, and is refused if the file has moved on since."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        if (suffix := self.path.suffix.lower()) in {*TABLE_SUFFIXES, ".gz", ".xz", ".bz2"}:
            raise InputError(
                f"A review saves each edit as plain JSON, which would spoil a {suffix} file. "
                f"Run `anea-graph export {shlex.quote(str(path))} -o codebook.json`, and review that."
            )
        self._turn = threading.Lock()
        self._undo: deque[Step] = deque(maxlen=UNDO_STEPS)
        self._redo: deque[Step] = deque()
        self._data: bytes | None = None
        self._revision = ""
        self._follow_file()

    def current(self) -> Version:
        with self._turn:
            self._follow_file()
            return self._version()

    def at(self, revision: str) -> Version:
        with self._turn:
            self._expect(revision)
            return self._version()

    def has_left(self, version: Version) -> bool:
        """Whether a later version is known. Asking waits for an edit under way, and so gives way to it."""
        with self._turn:
            return version.revision != self._revision

    def edit(self, revision: str, edit: Edit) -> Version:
        with self._turn:
            self._expect(revision)
            before = self._content
            codebook = check(edit.apply(before.codebook), "The edited codebook")
            if codebook != before.codebook:
                self._save(Content(codebook, before.own_keys.following(edit.relabelled(), codebook)))
                self._undo.append(Step(edit.describe(before.codebook), before))
                self._redo.clear()
            return self._version()

    def undo(self, revision: str) -> Version:
        return self._travel(revision, self._undo, self._redo)

    def redo(self, revision: str) -> Version:
        return self._travel(revision, self._redo, self._undo)

    def _travel(self, revision: str, ahead: deque[Step], behind: deque[Step]) -> Version:
        with self._turn:
            self._expect(revision)
            if not ahead:
                raise InputError("There is no such step in this review's history.")
            before = self._content
            self._save(ahead[-1].content)
            behind.append(Step(ahead.pop().description, before))
            return self._version()

    def _version(self) -> Version:
        undo, redo = (steps[-1].description if steps else None for steps in (self._undo, self._redo))
        return Version(*self._content, self._revision, undo, redo)

    def _expect(self, revision: str) -> None:
        self._follow_file()
        if revision != self._revision:
            raise self._conflict()

    def _conflict(self) -> ConflictError:
        return ConflictError(
            f"{self.path.name} was changed in another tab or program. Look again, then retry."
        )

    def _follow_file(self) -> None:
        if (data := self._read()) == self._data:
            return
        self._content = Content(*with_own_keys(self.path))
        self._remember(data)
        # Any step in the history would now take back what was written from outside.
        self._undo.clear()
        self._redo.clear()

    def _save(self, content: Content) -> None:
        data = encode(*content)
        with self._among_reviews(), replacing(self.path) as draft:
            draft.write_bytes(data)
            if self._read() != self._data:
                raise self._conflict()
        self._content = content
        self._remember(data)

    def _remember(self, data: bytes) -> None:
        self._data, self._revision = data, hashlib.sha256(data).hexdigest()[:16]

    def _read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}. Check that it is there.") from error

    @contextmanager
    def _among_reviews(self) -> Iterator[None]:
        """Take turns with other processes that review this file, without leaving a lock file beside it."""
        name = hashlib.sha256(bytes(self.path.resolve())).hexdigest()[:16]
        with ExitStack() as turn:
            with suppress(OSError):  # a read-only cache; the check before replacing the file still holds
                turn.enter_context(FileLock(cache_folder() / "locks" / name))
            yield
