"""The type that a head noun gives its phrases.

A noun that heads a larger share of a type's glossary terms than of the papers' phrases belongs to that type.
A regression spreads this to nouns that end alike, stand in like contexts, or head keywords as often.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from threadpoolctl import threadpool_limits
lazy from sklearn.feature_extraction import DictVectorizer
lazy from sklearn.preprocessing import normalize
lazy from sklearn.utils.extmath import randomized_svd

from . import linear
from .english import ACTION, PREPOSITIONS, is_coined, root
from .linear import Odds, Weights
from .phrases import Phrase, head_of
from .wording import words_of

_CUE_WEIGHT = 4  # times that of another head that is as frequent
_TYPED_WEIGHT = 2.5  # that the glossary has a head says more than that it lacks one
_SMALL_GLOSSARY = 100  # terms of a type; up to here, one term can outvote the regression on a rare head
_PROFILED = 3  # mentions
_DIMENSIONS = 80

# The scale of each kind of feature, and so how freely the regression may lean on it.
_PROFILE, _ENDING, _IDENTITY = 1.5, 0.5, 0.2

type Features = dict[str, float]


def endings(head: str) -> list[str]:
    return [f"ending={head[-length:]}" for length in range(2, min(len(head), 6))]


def learn_heads(
    phrases: Sequence[Phrase],
    glossary: Mapping[str, int],
    keywords: Iterable[str],
    cues: Mapping[str, int],
    types: int,
) -> tuple[dict[str, Odds], Weights]:
    """Return the odds of each known head, and the weights of endings, which stand in for the others."""
    distinct = Counter(head for head, _ in dict.fromkeys((p.head, p.key) for p in phrases if not p.is_name))
    listed = _glossary_heads(glossary, types)
    profiles, rates = _profiles(phrases), _keyword_rates(keywords, distinct)
    features = {
        head: {
            **dict.fromkeys(endings(head), _ENDING),
            f"head={head}": _IDENTITY,
            "keyword rate": rates.get(head, 0),
            **profiles.get(head, {}),
        }
        for head in sorted({*distinct, *listed})
    }
    table = _regression(features, listed, distinct, cues, types)
    trust = _SMALL_GLOSSARY / np.maximum(1, np.bincount(list(glossary.values()), minlength=types + 1))
    heads = {}
    for head in sorted(features.keys() & {*profiles, *listed}):
        shares = _predict(table, features[head]) + listed.get(head, 0) * trust / (1 + distinct[head])
        heads[head] = linear.log_odds(shares / shares.sum())
    heads |= {cue: linear.sure(index, types) for cue, index in cues.items()}
    suffixes = {name: [w * _ENDING for w in row] for name, row in table.items() if name.startswith("ending=")}
    return heads, suffixes | {linear.BIAS: table[linear.BIAS]}


def _regression(
    features: Mapping[str, Features],
    listed: Mapping[str, Odds],
    distinct: Counter[str],
    cues: Mapping[str, int],
    types: int,
) -> Weights:
    targets = _targets(listed, distinct, types)
    for cue in cues.keys() & targets.keys():
        targets[cue] = _CUE_WEIGHT * targets[cue].sum() * np.eye(types + 1)[cues[cue]]
    emphasis = [*(_TYPED_WEIGHT / _coverage(index, listed) for index in range(types)), 1]
    examples = [
        (head, index) for head, row in targets.items() for index in np.flatnonzero(row > 0.01).tolist()
    ]
    return linear.train(
        [features[head] for head, _ in examples],
        [index for _, index in examples],
        [targets[head][index] * emphasis[index] for head, index in examples],
        types,
        freedom=1,
    )


def _targets(listed: Mapping[str, Odds], distinct: Counter[str], types: int) -> dict[str, Odds]:
    """Share out each head's weight among the types and no entity."""
    reach = np.array([_phrases_per_term(index, listed, distinct) for index in range(types)])
    total = distinct.total()
    targets = {}
    for head in sorted(distinct):
        terms = listed.get(head, np.zeros(types + 1))
        typed = terms[:-1] * reach
        shares = np.append(typed, max(distinct[head] - typed.sum(), 0.01))
        # Damped, so that the regression learns what heads have in common, and not the few frequent ones.
        targets[head] = shares / shares.sum() * np.log1p(distinct[head] / total * 30_000 + terms.sum())
    return targets


def _phrases_per_term(index: int, listed: Mapping[str, Odds], distinct: Counter[str]) -> float:
    """How many of the papers' phrases one term of a type stands for: the median over the type's terms."""
    ratios = [
        distinct[head] / terms[index]
        for head, terms in listed.items()
        for _ in range(int(terms[index]))
        if distinct[head]
    ]
    return float(np.median(ratios or [1]))


def _coverage(index: int, listed: Mapping[str, Odds]) -> float:
    """The chance that a new term of a type has a head that the glossary has too (Good and Turing)."""
    counts = [terms[index] for terms in listed.values()]
    return float(1 - counts.count(1) / (sum(counts) + 5))


def actions(heads: Mapping[str, Odds]) -> dict[str, int]:
    """The types of the actions, by root: if `detection` is a problem, so is `detecting cracks`."""
    typed = sorted(
        (odds.max(), head) for head, odds in heads.items() if ACTION.search(head) and odds.max() > 0
    )
    return {root(head): int(heads[head].argmax()) for _, head in typed}


def _predict(table: Weights, features: Features) -> Odds:
    known = [name for name in features if name in table]
    rows = np.array([table[linear.BIAS], *(table[name] for name in known)])
    return linear.probabilities(np.array([1, *(features[name] for name in known)]) @ rows)


def _glossary_heads(glossary: Mapping[str, int], types: int) -> dict[str, Odds]:
    """Count each head's terms by type. The head of `learning from demonstrations` is `learning`."""
    heads: dict[str, Odds] = {}
    for term, index in glossary.items():
        words = words_of(term)
        end = next((i for i, word in enumerate(words) if i and word.lower() in PREPOSITIONS), len(words))
        if words and not is_coined(words[end - 1]):
            heads.setdefault(head_of(words[end - 1]), np.zeros(types + 1))[index] += 1
    return heads


def _keyword_rates(keywords: Iterable[str], distinct: Counter[str]) -> dict[str, float]:
    """The log of how much more often each noun heads a keyword than a phrase of the abstracts."""
    heads = Counter(head_of(keyword.split()[-1]) for keyword in keywords if keyword.strip())
    scale = heads.total() / max(1, distinct.total())
    return {head: float(np.log((heads[head] + 1) / (count * scale + 1))) for head, count in distinct.items()}


def _profiles(phrases: Sequence[Phrase]) -> dict[str, Features]:
    """A short vector for each frequent head: the mutual information with its contexts, reduced by SVD."""
    mentions = Counter(phrase.head for phrase in phrases)
    seen: dict[str, Counter[str]] = {
        head: Counter() for head, count in mentions.items() if count >= _PROFILED
    }
    for phrase in phrases:
        if phrase.head in seen:
            seen[phrase.head].update(phrase.context + ["alone"] * (phrase.length == 1))
    if len(seen) < 2:
        return {}
    counts = DictVectorizer().fit_transform(seen.values())
    spread = np.bincount(counts.indices)  # the heads that have each feature
    counts = counts[:, spread >= min(_PROFILED, int(spread.max()))].tocoo()
    by_head, by_feature = np.ravel(counts.sum(axis=1)), np.ravel(counts.sum(axis=0)) ** 0.75
    expected = by_head[counts.row] * by_feature[counts.col] / by_feature.sum()
    counts.data = np.maximum(0, np.log(counts.data / expected))
    with threadpool_limits(1):
        left, strengths, _ = randomized_svd(normalize(counts.tocsr()), _DIMENSIONS, random_state=0)
    # The first axis only says how frequent a head is.
    vectors = normalize(left * np.sqrt(strengths) * (np.arange(len(strengths)) > 0))
    return {
        head: {
            f"axis={i}": x for i, x in enumerate(_PROFILE * vector * mentions[head] / (mentions[head] + 5))
        }
        for head, vector in zip(seen, vectors, strict=True)
    }
