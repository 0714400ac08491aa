"""Training examples in which words stand in for others, so that a model cannot learn the terms by heart."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from .unmarked import kind

# The shares of the words that might be terms which give way to a meaningless word, which only the context
# tells; to a new compound with the same ending; and to a word of the vector table with a like meaning.
BY_CONTEXT, BY_ENDING, BY_MEANING = 0.15, 0.15, 0.3
LOOKALIKES = 4  # vectors for each distinct word of a label
ENDING = 4  # letters


def examples(docs: list[Doc], kinds: set[str], unsure: set[str], chance: random.Random) -> Iterator[Example]:
    """The passages without end, each time with other words disguised. Unsure words count neither way."""
    vocab = docs[0].vocab
    groups = defaultdict(list)  # by kind of word and label, "" for non-entities
    for doc in docs:
        for token in doc:
            if kind(token) in kinds and _tag(token, unsure):
                groups[kind(token), token.ent_type_].append(token.text)
    words_of = {group: list(dict.fromkeys(words)) for group, words in groups.items()}
    pools = {name: [w for (k, _), words in words_of.items() if k == name for w in words] for name in kinds}
    lookalikes = _lookalikes(vocab, words_of)
    plans = [
        (
            [token.text for token in doc],
            [bool(token.whitespace_) for token in doc],
            [_tag(token, unsure) for token in doc],
            [(token.i, group) for token in doc if (group := (kind(token), token.ent_type_)) in words_of],
        )
        for doc in docs
    ]
    while True:
        for originals, spaces, tags, candidates in chance.sample(plans, len(plans)):
            words = originals.copy()
            for at, group in candidates:
                lot, pool = chance.random(), pools[group[0]]
                if lot < BY_CONTEXT:
                    words[at] = _splice(chance.choice(pool), chance.choice(pool))
                elif lot < BY_CONTEXT + BY_ENDING:
                    words[at] = _splice(chance.choice(pool), words[at])
                elif lot < BY_CONTEXT + BY_ENDING + BY_MEANING and lookalikes[group]:
                    words[at] = chance.choice(chance.choice(lookalikes[group]))
            reference = Doc(vocab, words, spaces, ents=tags)  # type: ignore[arg-type]  # None is missing
            yield Example(Doc(vocab, words, spaces), reference)


def _tag(token: Token, unsure: set[str]) -> str | None:
    if token.ent_type:
        return f"{token.ent_iob_}-{token.ent_type_}"
    return None if token.text in unsure else "O"


def _splice(first: str, second: str) -> str:
    return first[: len(first) // 2 + 1] + second[-max(ENDING, len(second) // 2) :].lower()


def _lookalikes(
    vocab: Vocab, words_of: dict[tuple[str, str], list[str]]
) -> defaultdict[tuple[str, str], list[list[str]]]:
    """For each group, the table's most typical vectors, each as the words that share it.

    A linear classifier generalises from a few dozen terms, where the network would only remember them.
    """
    lookalikes: defaultdict[tuple[str, str], list[list[str]]] = defaultdict(list)
    rows = vocab.vectors.key2row
    keys = [(vocab.strings[word], label) for (_, label), words in words_of.items() for word in words]
    known = [(rows[key], label) for key, label in keys if key in rows]
    if len({label for _, label in known}) < 2:
        return lookalikes
    table = normalize(np.asarray(vocab.vectors.data))
    teacher = LogisticRegression(alpha=0.1, class_weight="balanced", max_iter=300)
    chances = teacher.fit(table[[row for row, _ in known]], [label for _, label in known]).predict_proba(
        table
    )
    spelt = defaultdict(list)
    for key, row in rows.items():
        if (word := vocab.strings[key]).isalpha():
            spelt["lower" if word.islower() else "capital", row].append(word)
    best = chances.argmax(axis=1)
    for (name, label), words in words_of.items():
        if label in teacher.classes_:
            column = list(teacher.classes_).index(label)
            ranked = [
                row for row in np.argsort(-chances[:, column], kind="stable").tolist() if best[row] == column
            ]
            found = [spelt[name, row] for row in ranked if spelt[name, row]]
            lookalikes[name, label] = found[: LOOKALIKES * len(words)] if label else found
    return lookalikes
