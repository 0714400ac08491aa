"""The fitted model. Only lexicon phrases are ever candidates, so it is their verdicts and no classifier."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import msgspec

from ...corpus.document import Entity, check_texts
from ...corpus.paper import Paper
from ...errors import InputError
from ...progress import log
from ...spacy_models import Language
from ..extractor import read_part
from ..glossary import NONE
from ..prose import prose_of
from .boundaries import TOKEN, Lexicon, stem
from .classifiers import CLASSIFIERS, Classifiers
from .corpus import Corpus
from .features import WORD2VEC, Features, train_vectors
from .training import Phrases, pick_phrases

FILE = "verdicts.json"

Verdicts = dict[str, tuple[str, str, float]]  # phrase -> term, label, confidence; passed as a class


class PublishedModel:
    language: Language = "en"

    def __init__(self, verdicts: Verdicts) -> None:
        self.verdicts = verdicts  # non-entities too, since they hide the shorter phrases inside them
        self.labels = sorted({label for _, label, _ in verdicts.values()} - {NONE})
        self._lexicon = Lexicon(verdicts)

    def __call__(self, texts: Sequence[str]) -> list[list[Entity]]:
        check_texts(texts)
        return [self._entities(text) for text in texts]

    def _entities(self, text: str) -> list[Entity]:
        prose = prose_of(text)
        tokens = list(TOKEN.finditer(prose.text))
        entities = []
        for first, end, phrase in self._lexicon.match([stem(token[0]) for token in tokens]):
            term, label, confidence = self.verdicts[phrase]
            if label != NONE:
                span = prose.source(tokens[first].start(), tokens[end - 1].end())
                entities.append(Entity(*span, label, term=term, confidence=confidence))
        return entities

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self.verdicts, order="sorted"))


def load_published(folder: Path) -> PublishedModel:
    return PublishedModel(read_part(folder / FILE, Verdicts))


def fit_published(
    papers: Sequence[Paper],
    glossary: Mapping[str, str],
    classifier: str | None = None,
    word2vec: str | None = None,
) -> PublishedModel:
    classifier, word2vec = classifier or "svm", word2vec or "skipgram-5"  # the best in the paper
    _check_choice("classifier", classifier, CLASSIFIERS)
    _check_choice("word2vec setting", word2vec, WORD2VEC)
    if not any(paper.keywords for paper in papers):
        log.warning("No paper has author keywords, so this method finds only the glossary's own terms.")
    corpus = Corpus(papers, glossary)
    phrases = pick_phrases(corpus, glossary)
    (vectors,) = train_vectors(corpus, [word2vec])
    classifiers = Classifiers(Features(corpus, vectors), phrases.train)
    log.info(
        "Trained %s on %d phrases. Macro F1 on %d others: %.2f.",
        classifier,
        len(phrases.train),
        len(phrases.validation),
        classifiers.macro_f1(classifier, phrases.validation),
    )
    return PublishedModel(_verdicts(corpus, phrases, classifiers, classifier))


def _verdicts(corpus: Corpus, phrases: Phrases, classifiers: Classifiers, classifier: str) -> Verdicts:
    """Type every phrase of the lexicon. Those picked for training keep the label that they came with."""
    known = phrases.train | phrases.validation
    probabilities = classifiers.probabilities(classifier, list(corpus.terms))
    return {
        phrase: (term, known[phrase], 1.0)
        if phrase in known
        else (term, classifiers.labels[row.argmax()], round(float(row.max()), 3))
        for (phrase, term), row in zip(corpus.terms.items(), probabilities, strict=True)
    }


def _check_choice(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {what} {value!r}. Choose one of {', '.join(choices)}.")
