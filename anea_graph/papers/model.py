"""The default method's fitted model."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ..corpus.document import Entity, check_texts
from ..spacy_models import Language
from . import linear
from .english import base, is_coined, plain
from .extractor import read_part
from .judge import Judge
from .phrases import Chunked, chunk
from .spans import Style, find_spans
from .tagging import Tagged, tag
from .wording import Wording

FILE = "model.json"


class Model(msgspec.Struct):
    labels: list[str]
    style: Style
    wording: Wording
    judge: Judge

    def __post_init__(self) -> None:
        judge, lexicon = self.judge, self.judge.lexicon
        regressions = judge.contexts, judge.name_uses, lexicon.endings
        rows = [
            lexicon.trust,
            lexicon.bare,
            *(row for table in (*regressions, judge.names, lexicon.heads) for row in table.values()),
        ]
        if (
            {len(row) for row in rows} | {lexicon.types} != {len(self.labels)}
            or not {*lexicon.cues.values(), *lexicon.actions.values()} <= set(range(lexicon.types))
            or any(linear.BIAS not in table for table in regressions)
        ):
            raise ValueError("its tables do not match its labels")

    @property
    def language(self) -> Language:
        return "en"

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        check_texts(texts)
        return list(map(self._entities, tag(texts)))

    def _entities(self, tagged: Tagged) -> list[Entity]:
        chunked = chunk(tagged, self.wording)
        entities = []
        for first, end, odds in find_spans(chunked, *self.judge(chunked), self.judge.lexicon, self.style):
            start, stop = tagged.starts[first], tagged.ends[end - 1]
            confidence = round(float(linear.probabilities(odds)[:-1].max()), 3)
            label, term = self.labels[odds.argmax()], _term(chunked, first, end, tagged.tags)
            entities.append(Entity(start, stop, label, term, confidence=confidence))
        return entities

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self, order="deterministic"))


class Pretagged(Model):
    """The model for the papers that it was fitted on, which need no second tagging."""

    tagged: dict[str, Tagged]

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        new = [text for text in texts if text not in self.tagged]
        tagged = iter(tag(new) if new else ())
        return [self._entities(self.tagged.get(text) or next(tagged)) for text in texts]


def _term(text: Chunked, first: int, end: int, tags: list[str]) -> str:
    """The mention in the singular and without an acronym in brackets. Only names keep their capitals."""
    kept = [i for i in range(first, end) if "(" not in text.classes[max(first, i - 2) : i + 1]]
    words = [plain(text.words[i]) for i in kept]
    words = [w if is_coined(w) or (text.names[first] and len(words) == 1) else w.lower() for w in words]
    if is_coined(words[-1]):
        words[-1] = re.sub("(?<=[A-Z])s$", "", words[-1])
    elif tags[kept[-1]] in ("NNS", "NNPS") and words[-1].islower() and not words[-1].endswith("ics"):
        words[-1] = base(words[-1])
    return " ".join(words)


def load_model(folder: Path) -> Model:
    return read_part(folder / FILE, Model)
