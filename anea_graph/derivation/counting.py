"""One pass over the texts. It needs neither the lexicon nor vectors, so any worker can take a batch."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from ..corpus.document import AnnotatedDocument, Document
from ..corpus.pieces import pieces
from ..german.spelling import SINGULAR_ARTICLES, TRUNCATED, WORD, clean
from ..parallel import batched_by_size, map_batches
from ..progress import progress
from .language import with_english_in_lower_case

BATCH_CHARACTERS = 1_000_000
EXAMPLES = 2
EXAMPLE_REACH = 90  # characters on each side of the word

_WORDS_AND_GAPS = re.compile(f"({WORD.pattern})")
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_MAIL = re.compile(r"\b[\w.+-]{1,64}@[\w.-]+")
_SENTENCE_END = re.compile(r"(?<=\w{3}|..[)\"“])[.!?]+(?:\s+|$)|\n(?=[ \t]*[\n•*#|-])|(?<=:)\n|\s\|\s")
_AFTER = re.compile(r":? (\d[\d.,-]* ?)?((?(1)[^\W\d]|[a-zäöü])[\w/]*|%)")
_TITLE = re.compile("Herrn?|Frau|[HFD]r|Prof|med|[A-ZÄÖÜ]")
_CONTENTS_LINE = re.compile(r"[^.\n]{0,80}(?: ?\.){5}")  # dots lead to a page number
_CONJUNCTIONS = frozenset({"und", "oder", "sowie", "bzw"})
ARTICLES = frozenset({"der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer"})
_JOINERS = _CONJUNCTIONS | ARTICLES
_DECLINED = ("e", "en", "er", "es", "em", "das")


@dataclass
class WordCounts:
    """What the texts say of each spelling."""

    words: Counter[str] = field(default_factory=Counter)
    inside: Counter[str] = field(default_factory=Counter)  # capitalised although no sentence begins there
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # an adjective or article, and its noun
    coordinated: Counter[tuple[str, str]] = field(default_factory=Counter)  # "X und Y", "X, Y"
    slots: Counter[tuple[str, str]] = field(default_factory=Counter)  # "in _" or "_ 0 mg", and its noun
    singular: Counter[str] = field(default_factory=Counter)  # where no plural can stand: das _, beim _
    counted: Counter[str] = field(default_factory=Counter)  # right after a number above 1, and before none
    titled: Counter[str] = field(default_factory=Counter)  # where a surname stands: Dr. _, A. _, Frau Eva _
    examples: dict[str, list[str]] = field(default_factory=dict)
    pair_examples: dict[str, str] = field(default_factory=dict)  # for the pairs that recur

    def is_singular(self, word: str) -> bool:
        return 2 * self.singular[word] >= self.words[word]

    def add(self, later: WordCounts) -> None:
        self.words.update(later.words)
        self.inside.update(later.inside)
        self.pairs.update(later.pairs)
        self.coordinated.update(later.coordinated)
        self.slots.update(later.slots)
        self.singular.update(later.singular)
        self.counted.update(later.counted)
        self.titled.update(later.titled)
        for pair, sentence in later.pair_examples.items():
            self.pair_examples.setdefault(pair, sentence)
        for word, sentences in later.examples.items():
            self.examples[word] = (self.examples.get(word, []) + sentences)[:EXAMPLES]


def count_words(documents: Iterable[Document], scheduler: str | None = None) -> WordCounts:
    texts = (
        text
        for d in documents
        for _, text, _ in pieces(AnnotatedDocument(d.id, d.text, []), BATCH_CHARACTERS)
    )
    batches = map_batches(count_batch, batched_by_size(texts, len, BATCH_CHARACTERS), scheduler)
    total = next(batches, WordCounts())  # before the bar, whose thread would make the workers slow to start
    with progress("Counting words") as advance:
        advance(total.words.total())
        for counts in batches:
            total.add(counts)
            advance(counts.words.total())
    return total


def count_batch(texts: list[str]) -> WordCounts:
    counts = WordCounts()
    met: set[str] = set()
    for text in texts:
        text = text.replace("\r\n", "\n")
        if "://" in text or "www." in text:
            text = _LINK.sub("…", text)
        if "@" in text:
            text = _MAIL.sub("…", text)
        _count_text(with_english_in_lower_case(text), counts, met)
    return counts


def _count_text(text: str, counts: WordCounts, met: set[str]) -> None:
    """Only capitalised words are looked at one by one. `met` holds the beginnings of the pairs so far."""
    parts = _WORDS_AND_GAPS.split(text)
    ends, gaps = list(accumulate(map(len, parts))), parts[::2]
    cleaned = {raw: clean(raw) for raw in set(parts[1::2])}
    capitalised = {word for word in cleaned.values() if not (word.islower() or word.isdigit())}
    words = [cleaned[raw] for raw in parts[1::2]]
    counts.words.update(words)

    pairs, slots, inside = [], [], []
    listed, listed_at = "", -1  # the noun that a following noun would be coordinated with
    titled_at = -2
    for at in [at for at, word in enumerate(words) if word in capitalised]:
        word, gap, start, end = words[at], gaps[at], ends[2 * at], ends[2 * at + 1]
        if listed and not _JOINERS.issuperset(words[listed_at + 1 : at]):
            listed = ""
        listed_at = at
        if gaps[at + 1] != " " and TRUNCATED.match(text, end):
            counts.words[word] -= 1
            if not counts.words[word]:
                del counts.words[word]
            continue
        previous = words[at - 1] if at else ""
        if previous and (gap == " " or _continues(previous, gap)):
            inside.append(word)
        if previous and gap.isspace():
            if len(gap) <= 2 and previous.endswith(_DECLINED):
                pairs.append((previous, word))
                if len(previous) > 5:
                    _quote_pair(previous, word, (text, ends[2 * at - 2], end), counts, met)
            if previous.lower() in SINGULAR_ARTICLES:
                counts.singular[word] += 1
            before = words[at - 2] if previous in ARTICLES and at > 1 else previous
            if before.islower() and before not in ARTICLES:
                slots.append((f"{before} _", word))
        if listed and (previous != listed or gap.strip() in (",", "/")) and "." not in gap:
            counts.coordinated[listed, word] += 1
        listed = word
        if after := _AFTER.match(text, end):
            slots.append((f"_ 0 {after[2]}" if after[1] else f"_ {after[2]}", word))
        if gap == " " and previous.isdigit() and previous != "1" and not (after and after[1]):
            counts.counted[word] += 1
        if gap in (" ", ".", ". ") and (_TITLE.fullmatch(previous) or (gap == " " and titled_at == at - 1)):
            counts.titled[word] += 1
            titled_at = at
        examples = counts.examples.setdefault(word, [])
        if len(examples) < EXAMPLES and not _CONTENTS_LINE.match(text, end):
            examples.append(_sentence(text, start, end))
    counts.inside.update(inside)
    counts.pairs.update(pairs)
    counts.slots.update(slots)


def _quote_pair(
    first: str, noun: str, place: tuple[str, int, int], counts: WordCounts, met: set[str]
) -> None:
    """Most pairs never recur, in any inflection, and so need no example."""
    beginnings = first[:5].lower() + noun[:4]
    if beginnings not in met:
        met.add(beginnings)
    elif (pair := f"{first} {noun}") not in counts.pair_examples:
        counts.pair_examples[pair] = _sentence(*place)


def _continues(previous: str, gap: str) -> bool:
    """Whether the sentence surely goes on across the gap after the previous word."""
    if "\n" in gap:
        return previous in ARTICLES and gap.isspace()
    return len(gap) <= 3 and not gap.strip(" ,(/\xa0")


def _sentence(text: str, start: int, end: int) -> str:
    first, last = max(start - EXAMPLE_REACH, 0), end + EXAMPLE_REACH
    before = _SENTENCE_END.split(text[first:start] + "X")
    opening = before[-1][:-1]
    if len(before) == 1 and first:
        opening = "… " + opening.partition(" ")[2]
    if stop := _SENTENCE_END.search(text, end, last):
        closing = text[end : stop.end()]
    else:
        closing = text[end:last].rpartition(" ")[0] + " …" if last < len(text) else text[end:]
    return " ".join((opening + text[start:end] + closing).split()).strip("| ")  # a table cell's borders
