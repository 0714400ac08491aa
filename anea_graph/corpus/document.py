"""Documents and their entities, in the shape of the JSON Lines files."""

from collections.abc import Sequence

from msgspec import Struct

from ..errors import InputError


class Entity(Struct, omit_defaults=True, gc=False):
    """A mention: `text[start:end]`, counted in Unicode code points."""

    start: int
    end: int
    label: str
    term: str | None = None  # the mention's base form
    source: str | None = None  # how it was found
    confidence: float | None = None


class Document(Struct):
    id: str | int
    text: str

    def __post_init__(self) -> None:
        if hasattr(self.id, "item"):  # one of NumPy's scalars, which no output format takes
            self.id = self.id.item()


class AnnotatedDocument(Document):
    entities: list[Entity]  # in order, without overlaps


def check_texts(texts: Sequence[str]) -> None:
    """A string is a sequence of strings too, so no type checker notices it."""
    if isinstance(texts, str):
        raise InputError(f"An annotator takes a list of texts, but got {texts[:40]!r}. Put it in a list.")
