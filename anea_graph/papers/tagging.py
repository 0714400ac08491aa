"""Words and their Penn Treebank tags, from the tagger of spaCy's English model."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController
lazy import spacy
lazy from spacy.tokens import Doc
lazy from thinc.api import NumpyOps

from ..errors import SetupError
from ..spacy_models import model_folder
from .prose import prose_of

_PIECE = r"\w[\w\u0300-\u036f\xad]*(?:(?<=\d)[.,]\d\w*)*(?:\++(?![\w+]))?"
_JOINER = "[-‐‑–/&]"
WORD = re.compile(
    rf"""https?://\S+ | \\[A-Za-z]+ | (?:[A-Za-z]\.){{2,}} | (?:al|etc|vs|cf|Fig|Eq|resp)\.
    | ['’]s\b | n['’]t\b | [A-Za-z]{{2,6}}(?=n['’]t\b) | {_PIECE}(?:{_JOINER}{_PIECE}){{0,15}}
    | --+ | \n[ \t\r]*\n | \S""",
    re.VERBOSE,
)
_INNER_JOINER = re.compile(rf"(?<=\w)({_JOINER})(?=\w)")
_BLOCK = 1024  # rows at a time, which keeps the network's arrays in the processor's cache


class Tagged(NamedTuple):
    """A text's words, with `ResNet-50` and `encoder/decoder` as one word each."""

    words: list[str]
    tags: list[str]
    starts: list[int]  # in the text as it was given, with any markup
    ends: list[int]


def tag(texts: Sequence[str]) -> list[Tagged]:
    proses = list(map(prose_of, texts))
    matches = [list(WORD.finditer(prose.text)) for prose in proses]
    words = [[match[0] for match in text] for text in matches]
    return [
        Tagged(own, tags, [starts[m.start()] for m in text], [ends[m.end() - 1] for m in text])
        for own, tags, text, (_, starts, ends) in zip(words, _tagger()(words), matches, proses, strict=True)
    ]


class _Tagger:
    """Runs the model's own layers, but embeds each distinct word only once."""

    def __init__(self) -> None:
        folder = model_folder("en")
        nlp: Any = spacy.load(folder, exclude=["parser", "senter", "attribute_ruler", "lemmatizer", "ner"])
        try:
            tok2vec, tagger = nlp.get_pipe("tok2vec").model, nlp.get_pipe("tagger")
            self.embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
            self.reach, self.encode = encode.attrs["pad"], encode.layers[0]
            self.softmax = tagger.model.get_ref("softmax")
        except KeyError as error:
            raise SetupError(
                f"{folder} has no convolutional tagger. Set ANEA_MODEL_EN to the folder of en_core_web_md."
            ) from error
        self.vocab, self.labels = nlp.vocab, np.array(tagger.labels, dtype=object)
        for layer in tok2vec.walk():
            layer.ops = NumpyOps(use_blis=False)  # NumPy multiplies these matrices three times as fast
        self.threads = ThreadpoolController()

    def __call__(self, texts: list[list[str]]) -> list[list[str]]:
        # The model was trained on text that is split at hyphens. A word gets the tag of its last piece.
        rows = {"": 0}  # the empty piece pads each text, so that none sees its neighbours
        pieces = {
            word: [rows.setdefault(piece, len(rows)) for piece in _INNER_JOINER.split(word)]
            for word in dict.fromkeys(chain.from_iterable(texts))
        }
        if not pieces:
            return [[] for _ in texts]
        padding = [0] * self.reach
        sequence, lasts = list(padding), []
        for words in texts:
            for word in words:
                sequence += pieces[word]
                lasts.append(len(sequence) - 1 - self.reach)
            sequence += padding
        with self.threads.limit(limits=1):  # the cores are shared out by process
            tags = iter(self.labels[self._predict(self._embed(list(rows)[1:]), np.array(sequence))[lasts]])
        return [list(islice(tags, len(words))) for words in texts]

    def _embed(self, words: list[str]) -> NDArray[np.float32]:
        vectors = [
            self.embed.predict([Doc(self.vocab, words=words[start : start + _BLOCK])])[0]
            for start in range(0, len(words), _BLOCK)
        ]
        return np.vstack([np.zeros_like(vectors[0][:1]), *vectors])

    def _predict(self, vectors: NDArray[np.float32], sequence: NDArray[np.int_]) -> NDArray[np.int_]:
        tags = []
        for start in range(0, len(sequence) - 2 * self.reach, _BLOCK):
            block = self.encode.predict(vectors[sequence[start : start + _BLOCK + 2 * self.reach]])
            tags.append(self.softmax.predict(block[self.reach : -self.reach]).argmax(axis=1))
        return np.concatenate(tags)


_tagger = cache(_Tagger)
