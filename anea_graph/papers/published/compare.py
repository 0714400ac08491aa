"""The paper's two comparisons, on the user's own data."""

from collections.abc import Mapping, Sequence

from ...corpus.paper import Paper
from .classifiers import CLASSIFIERS, Classifiers
from .corpus import Corpus
from .features import FEATURES, WORD2VEC, Features, train_vectors
from .training import pick_phrases

type Table = dict[str, dict[str, float]]  # row -> classifier -> macro F1


def compare(papers: Sequence[Paper], glossary: Mapping[str, str]) -> str:
    """Score each classifier by word2vec setting, and then by features with the best setting."""
    corpus = Corpus(papers, glossary)
    phrases = pick_phrases(corpus, glossary)

    def scores(features: Features) -> dict[str, float]:
        classifiers = Classifiers(features, phrases.train)
        return {name: classifiers.macro_f1(name, phrases.validation) for name in CLASSIFIERS}

    vectors = dict(zip(WORD2VEC, train_vectors(corpus, WORD2VEC), strict=True))
    by_setting = {setting: scores(Features(corpus, vectors[setting], ())) for setting in WORD2VEC}
    best = max(WORD2VEC, key=lambda setting: sum(by_setting[setting].values()))
    by_features = {
        "vectors": by_setting[best],
        **{f"vectors + {name}": scores(Features(corpus, vectors[best], [name])) for name in FEATURES},
        "all features": scores(Features(corpus, vectors[best])),
    }
    return "\n\n".join(
        [
            f"Macro F1 on {len(phrases.validation)} phrases held out from training.",
            _layout("word2vec (vectors only)", by_setting),
            _layout(f"features ({best})", by_features),
        ]
    )


def _layout(corner: str, table: Table) -> str:
    lines = [f"{corner:26}" + "".join(f"{name:>9}" for name in CLASSIFIERS)]
    lines += (f"{row:26}" + "".join(f"{f1:9.3f}" for f1 in scores.values()) for row, scores in table.items())
    return "\n".join(lines)
