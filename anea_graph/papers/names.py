"""The types of names and acronyms, whose heads say nothing.

Some names are typed by the glossary, by their long form or by a cue beside them (`the COCO dataset`). They
teach a regression how the names of each type are spelt and used.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from . import linear
from .english import KIND_NOUNS, is_coined
from .linear import Odds, Weights
from .phrases import Chunked

# How a noun stands to a name, and how much that says about the name's type.
_RELATIONS = {"long form": 1.0, "is a": 1.0, "modifies": 0.5}
_GLOSSARY_VOTES = 2
_PLAIN_VOTES = 0.3  # against a word that only has a capital, as people, places and languages do
_PLAIN_PRIOR = 50.0  # the same, as a number of examples
_PAPERS_PER_NAME = 20

type Uses = dict[str, Counter[str]]  # each name's features in one text


def name_uses(text: Chunked, head_odds: Callable[[str], Odds], cues: Mapping[str, int]) -> Uses:
    uses: Uses = defaultdict(Counter)
    for name, own in _mentions(text):
        uses[name].update(own)
    for name, features in uses.items():
        for relation, noun in list(_nouns(features)):
            if noun in cues or noun in KIND_NOUNS:
                features[f"{relation} cue={cues.get(noun)}"] = 1
            else:
                features[f"{relation} type={linear.probabilities(head_odds(noun)).argmax()}"] = 1
        spelling = f"start={name[:3]}", f"end={name[-3:]}", f"end={name[-4:]}", f"length={min(len(name), 6)}"
        features.update([*spelling, f"digit={any(map(str.isdigit, name))}"])
    return uses


def learn_names(
    texts: Sequence[Chunked],
    head_odds: Callable[[str], Odds],
    glossary: Mapping[str, int],
    cues: Mapping[str, int],
    types: int,
) -> tuple[dict[str, Odds], Weights]:
    """Return the odds of each name that recurs in the papers, and the weights for a name's uses in a text."""
    papers: dict[str, list[Counter[str]]] = defaultdict(list)
    for text in texts:
        for name, features in name_uses(text, head_odds, cues).items():
            papers[name].append(features)
    # Few papers may name no person or place to learn from.
    examples, classes, weights = [{"plain": 1.0}], [types], [_PLAIN_PRIOR]
    for name, uses in papers.items():
        votes = np.add.reduce([_votes(features, head_odds, cues, types) for features in uses])
        if name in glossary:
            votes[glossary[name]] += _GLOSSARY_VOTES
        if votes.sum() >= 0.5 and votes.max() > votes.sum() * 2 / 3:
            for features in uses[:_PAPERS_PER_NAME]:
                # Once more without the nouns that voted, or nothing else would be learned.
                indirect = [feature for feature in features if not feature.startswith(tuple(_RELATIONS))]
                examples += [dict.fromkeys(features, 1.0), dict.fromkeys(indirect, 1.0)]
                classes += [int(votes.argmax())] * 2
                weights += [min(len(uses), _PAPERS_PER_NAME) ** -0.5] * 2
    table = linear.train(examples, classes, weights, types, freedom=0.3)
    return {
        name: linear.log_odds(
            np.mean([linear.probabilities(linear.score(table, use)) for use in uses], axis=0)
        )
        for name, uses in papers.items()
        if len(uses) > 1
    }, table


def _votes(
    features: Counter[str], head_odds: Callable[[str], Odds], cues: Mapping[str, int], types: int
) -> Odds:
    votes = np.zeros(types + 1)
    votes[types] = _PLAIN_VOTES * features["plain"]
    for relation, noun in _nouns(features):
        weight = _RELATIONS[relation] * features[f"{relation}={noun}"]
        if relation == "long form":
            votes += weight * linear.probabilities(head_odds(noun))
        elif noun in cues or noun in KIND_NOUNS:
            votes[cues.get(noun, types)] += weight
    return votes


def _nouns(features: Counter[str]) -> Iterator[tuple[str, str]]:
    parts = (feature.partition("=") for feature in features)
    return ((relation, noun) for relation, _, noun in parts if relation in _RELATIONS)


def _mentions(text: Chunked) -> Iterator[tuple[str, list[str]]]:
    phrases = text.phrases
    for before, phrase, after in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        hypernyms = [after.head] if after and after.link == "is a" else []
        inserted = phrase.link == "comma" and text.classes[phrase.end : phrase.end + 1] == ","
        if before and not before.is_name and (phrase.link == "such as" or inserted):
            hypernyms.append(before.head)
        is_a = [f"is a={noun}" for noun in hypernyms]
        last = phrase.end - 1
        if phrase.is_name:
            if phrase.length > 1 and text.classes[last - 1] == "N":
                is_a.append(f"is a={text.bases[last - 1]}")
            yield phrase.head, [*phrase.context, *is_a, *_plain(text.words[last])]
        elif phrase.acronym:
            yield phrase.acronym, [f"long form={phrase.head}", *is_a]
        for i in range(phrase.first, last):
            if (
                text.names[i]
                and i == last - 1
                and (is_coined(text.words[i]) or not text.words[last].istitle())
            ):
                yield text.bases[i], [f"modifies={text.bases[last]}", *_plain(text.words[i])]
            elif is_coined(text.words[i]):
                yield text.bases[i], [f"precedes={text.bases[i + 1]}"]


def _plain(word: str) -> list[str]:
    return [] if is_coined(word) else ["plain"]
