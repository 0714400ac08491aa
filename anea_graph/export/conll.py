"""CoNLL 2002: a token and its IOB2 tag on each line, and an empty line after each sentence."""

import io
from collections.abc import Sequence

from ..corpus.document import AnnotatedDocument
from ..errors import InputError
from .sentences import sentences
from .writer import Writer


class Conll(Writer):
    tokenises = True

    def encode(self, documents: Sequence[AnnotatedDocument]) -> bytes:
        suffixes = {"": "", **self._suffixes()}
        file = io.BytesIO()
        for document in documents:
            text = document.text
            for sentence in sentences(document, self.language):
                lines = [f"{text[start:end]} {iob}{suffixes[label]}\n" for start, end, iob, label in sentence]
                file.write("".join([*lines, "\n"]).encode())
        return file.getvalue()

    def _suffixes(self) -> dict[str, str]:
        labels: dict[str, str] = {}
        for label in self.labels:
            tag = "_".join(label.split())
            if labels.setdefault(tag, label) != label:
                raise InputError(f"{labels[tag]!r} and {label!r} are both {tag!r} in CoNLL. Rename one.")
        return {label: f"-{tag}" for tag, label in labels.items()}
