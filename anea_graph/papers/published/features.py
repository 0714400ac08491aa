"""What a classifier sees of a phrase: its word2vec vector, its parts of speech, and its letter case."""

from collections import Counter
from collections.abc import Collection, Sequence
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from gensim.models import Word2Vec
lazy from gensim.models.callbacks import CallbackAny2Vec

from ...errors import InputError
from ...progress import progress
from .boundaries import MAX_WORDS
from .corpus import CASES, Corpus

type Matrix = NDArray[np.float32]

WORD2VEC = ("skipgram-5", "skipgram-10", "cbow-5", "cbow-10")  # algorithm and window
DIMENSIONS = 200
MIN_COUNT = 5
PASSES = 20
FEATURES = ("parts of speech", "letter case")  # besides the vectors, which are always there
PENN_TAGS = (  # noqa: SIM905
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB"
).split()


class Rows(NamedTuple):
    """One row for each phrase."""

    vectors: Matrix  # phrase, dimension
    words: Matrix  # phrase, word, dimension
    others: Matrix  # phrase, the other features


def train_vectors(corpus: Corpus, settings: Sequence[str]) -> list[Any]:
    """Return gensim's KeyedVectors for each setting. They train side by side."""
    if max(corpus.counts.values(), default=0) < MIN_COUNT:
        raise InputError(f"No word occurs {MIN_COUNT} times in the abstracts. Give more papers.")

    def train(setting: str) -> Any:
        algorithm, window = setting.split("-")
        return Word2Vec(
            corpus.sentences,
            vector_size=DIMENSIONS,
            min_count=MIN_COUNT,
            epochs=PASSES,
            window=int(window),
            sg=algorithm == "skipgram",
            workers=1,  # threads race for the weights, so that no two runs agree
            seed=0,
            callbacks=[passes],
        ).wv

    # Unlike an executor's, this pool's threads do not keep the program alive after Ctrl-C.
    with progress("Training word2vec", PASSES * len(settings)) as advance, ThreadPool(len(settings)) as pool:
        passes = CallbackAny2Vec()
        passes.on_epoch_end = lambda model: advance(1)
        return pool.map(train, settings)


class Features:
    def __init__(self, corpus: Corpus, vectors: Any, features: Collection[str] = FEATURES) -> None:
        self.corpus, self.vectors, self.features = corpus, vectors, features
        self.longest = 1 + max(phrase.count(" ") for phrase in corpus.terms)

    def rows(self, phrases: Sequence[str]) -> Rows:
        vectors = np.zeros((len(phrases), DIMENSIONS), np.float32)
        words = np.zeros((len(phrases), MAX_WORDS, DIMENSIONS), np.float32)
        tags = np.zeros((len(phrases), self.longest, len(PENN_TAGS)), np.float32)
        cases = np.zeros((len(phrases), len(CASES)), np.float32)
        for row, phrase in enumerate(phrases):
            stems = phrase.split(" ")
            known = [position for position, word in enumerate(stems) if word in self.vectors]
            for position in known:
                words[row, position] = self.vectors[stems[position]]
            if phrase in self.vectors:
                vectors[row] = self.vectors[phrase]
            elif known:  # too rare for a vector of its own
                vectors[row] = words[row, known].mean(axis=0)
            for position, word in enumerate(stems):
                tags[row, position] = _shares(self.corpus.tags.get(word), PENN_TAGS)
            cases[row] = _shares(self.corpus.cases.get(phrase), CASES)
        blocks = dict(zip(FEATURES, (tags.reshape(len(phrases), -1), cases), strict=True))
        return Rows(vectors, words, np.hstack([vectors[:, :0], *(blocks[name] for name in self.features)]))


def _shares(counts: Counter[str] | None, keys: Sequence[str]) -> list[float] | float:
    """Raw counts grow with the corpus, and would drown the vectors in any classifier that uses distances."""
    if not counts:
        return 0.0
    total = counts.total()
    return [counts.get(key, 0) / total for key in keys]
