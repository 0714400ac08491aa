"""The published method finds its nouns with spaCy's tagger."""

lazy import spacy

from ...spacy_models import model_folder
from ..counting import WordCounts


def tagged_nouns(counts: WordCounts) -> list[str]:
    """The words tagged as nouns in their example sentences. The rest of the texts would say nothing new."""
    unused = ["tagger", "parser", "lemmatizer", "attribute_ruler", "ner", "senter"]
    nlp = spacy.load(model_folder("de"), exclude=unused)
    samples = [(_around(word, "".join(examples[:1])), word) for word, examples in counts.examples.items()]
    return [
        word
        for doc, word in nlp.pipe(samples, as_tuples=True, batch_size=256)
        if any(token.pos_ in ("NOUN", "PROPN") and word.endswith(token.text) for token in doc)
    ]


def _around(word: str, sentence: str) -> str:
    """The tagger looks no further than four words to each side."""
    before, found, after = sentence.partition(word)
    if not found:
        return word
    return " ".join(before.split(" ")[-5:]) + word + " ".join(after.split(" ")[:5])
