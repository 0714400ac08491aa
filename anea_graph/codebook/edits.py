"""What a user can do to a codebook. An edit returns a new codebook and leaves the old one as it was."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..errors import InputError
from ..german.spelling import is_acronym
from .model import BY_PATH, CATEGORY_DELETED, Category, Codebook, Term, label_key

MAX_NAME_LENGTH = 200
_RELABELLED = "a category that a user renamed or merged"


class Edit(Struct, tag=str.lower, tag_field="edit", forbid_unknown_fields=True):
    def apply(self, codebook: Codebook) -> Codebook:
        raise NotImplementedError

    def describe(self, before: Codebook) -> str:
        raise NotImplementedError

    def relabelled(self) -> dict[str, str]:
        """The categories that live on under another label."""
        return {}


class Move(Edit):
    terms: list[str]
    label: str

    def apply(self, codebook: Codebook) -> Codebook:
        staying = {term.term for term in _category(codebook, self.label).terms}
        rest, taken = _take(codebook, [name for name in self.terms if name not in staying])
        return Keep(self.terms).apply(_put(rest, self.label, map(Term.by_hand, taken)))

    def describe(self, before: Codebook) -> str:
        return f"Moved {_some(self.terms)} to “{self.label}”"


class Keep(Edit):
    """The user agrees with where these terms are, so their paths still hold."""

    terms: list[str]

    def apply(self, codebook: Codebook) -> Codebook:
        names = set(self.terms)
        return _with_terms(
            codebook, lambda term: replace(term, confidence=None) if term.term in names else term
        )

    def describe(self, before: Codebook) -> str:
        return f"Kept {_some(self.terms)}"


class Reject(Edit):
    terms: list[str]

    def apply(self, codebook: Codebook) -> Codebook:
        rest, taken = _take(codebook, self.terms)
        return replace(rest, rejected=[*rest.rejected, *map(Term.by_hand, taken)])

    def describe(self, before: Codebook) -> str:
        return f"Rejected {_some(self.terms)}"


class Add(Edit):
    """Add a term. One that the codebook knows, in any form or letter case, is moved instead."""

    term: str
    label: str | None  # None rejects it
    forms: list[str] = []
    count: int = 0

    def apply(self, codebook: Codebook) -> Codebook:
        name, *forms = (_name(spelling, "term") for spelling in (self.term, *self.forms))
        term = find_term(codebook, name)
        if not term and (term := _in_other_case(codebook, name)) and self.count:
            # The texts have this spelling, and one without a capital is marked only if it is listed.
            grown = replace(term, forms=[*term.forms, name], count=term.count + self.count)
            codebook = _replacing(codebook, term, grown)
        if not term:
            free = [form for form in dict.fromkeys(forms) if form != name and not find_term(codebook, form)]
            term = Term(name, free, self.count)
            unplaced = {why: [t for t in terms if t != name] for why, terms in codebook.unplaced.items()}
            codebook = replace(codebook, left_out=[*codebook.left_out, term], unplaced=unplaced)
        return (Reject([term.term]) if self.label is None else Move([term.term], self.label)).apply(codebook)

    def describe(self, before: Codebook) -> str:
        name = _name(self.term, "term")
        known = find_term(before, name) or _in_other_case(before, name)
        if self.label is None:
            return Reject([known.term if known else name]).describe(before)
        if not known:
            return f"Added “{name}” to “{self.label}”"
        stays = known in _category(before, self.label).terms
        return (Keep([known.term]) if stays else Move([known.term], self.label)).describe(before)


class Create(Edit):
    """Make a category. With terms from another category, this splits that one."""

    label: str
    terms: list[str] = []

    def apply(self, codebook: Codebook) -> Codebook:
        label = _free_label(codebook, self.label)
        grown = replace(codebook, categories=[*codebook.categories, Category(label=label, terms=[])])
        return Move(self.terms, label).apply(grown)

    def describe(self, before: Codebook) -> str:
        return f"Created “{self.label}”" + (f" with {_some(self.terms)}" if self.terms else "")


class Rename(Edit):
    label: str
    to: str

    def apply(self, codebook: Codebook) -> Codebook:
        old = _category(codebook, self.label)
        label = _free_label(codebook, self.to, but=self.label)
        others = [other for other in dict.fromkeys([old.label, *old.other_labels]) if other != label]
        terms = _relabelled(old, label)
        renamed = _swap(codebook, old, replace(old, label=label, other_labels=others, terms=terms))
        return _with_runner_up(renamed, self.label, label)

    def describe(self, before: Codebook) -> str:
        return f"Renamed “{self.label}” to “{self.to}”"

    def relabelled(self) -> dict[str, str]:
        return {self.label: _name(self.to, "label")}


class Merge(Edit):
    """The terms keep their confidence and their path to the old label: nobody has judged them one by one."""

    label: str
    into: str

    def apply(self, codebook: Codebook) -> Codebook:
        source, target = _category(codebook, self.label), _category(codebook, self.into)
        if source is target:
            raise InputError(f"“{self.label}” cannot be merged into itself. Choose another category.")
        others = dict.fromkeys([source.label, *target.other_labels, *source.other_labels])
        terms = [*target.terms, *_relabelled(source, target.label)]
        merged = Category(
            label=target.label,
            other_labels=[other for other in others if other != target.label],
            note="\n".join(filter(None, [target.note, source.note])) or None,
            terms=[
                replace(t, runner_up=None) if t.runner_up in (self.label, self.into) else t for t in terms
            ],
        )
        return _with_runner_up(_swap(_swap(codebook, target, merged), source), self.label, self.into)

    def describe(self, before: Codebook) -> str:
        return f"Merged “{self.label}” into “{self.into}”"

    def relabelled(self) -> dict[str, str]:
        return {self.label: self.into}


class Delete(Edit):
    """Remove a category. Its terms are left out, or rejected."""

    label: str
    reject: bool = False

    def apply(self, codebook: Codebook) -> Codebook:
        old = _category(codebook, self.label)
        rest = _with_runner_up(_swap(codebook, old), self.label, None)
        terms = [term.by_hand() for term in old.terms]
        if self.reject:
            return replace(rest, rejected=[*rest.rejected, *terms])
        freed = [replace(term, reason=f"{CATEGORY_DELETED}, {self.label}") for term in terms]
        return replace(rest, left_out=sorted([*rest.left_out, *freed], key=lambda term: -term.count))

    def describe(self, before: Codebook) -> str:
        return f"Deleted “{self.label}”"


class Fill(Edit):
    """Take over what `suggest` made of the codebook, and keep the left-out terms that it did not place."""

    suggested: Codebook
    added: int

    def apply(self, codebook: Codebook) -> Codebook:
        if not self.added:
            return codebook
        notes = {term.term: term.note for term in codebook.left_out}
        filled = _with_terms(
            self.suggested, lambda term: replace(term, note=term.note or notes.get(term.term))
        )
        placed = {term.term for _, term in filled.placed()}
        left_out = {
            term.term: term for term in [*filled.left_out, *codebook.left_out] if term.term not in placed
        }
        return replace(filled, left_out=list(left_out.values()))

    def describe(self, before: Codebook) -> str:
        return f"Suggested {self.added:,} more {'term' if self.added == 1 else 'terms'}"


type AnyEdit = Move | Keep | Reject | Add | Create | Rename | Merge | Delete


def all_terms(codebook: Codebook) -> Iterator[Term]:
    yield from (term for _, term in codebook.placed())
    yield from codebook.rejected
    yield from codebook.left_out


def find_term(codebook: Codebook, spelling: str) -> Term | None:
    """The term of this name or, failing that, with this form."""
    matches = [term for term in all_terms(codebook) if term.term == spelling or spelling in term.forms]
    return min(matches, key=lambda term: term.term != spelling, default=None)


def _in_other_case(codebook: Codebook, name: str) -> Term | None:
    """Pumpe for pumpe, and SPS for sps. But the acronym ABS is not Abs."""
    alike = (term for term in all_terms(codebook) if term.term.lower() == name.lower())
    return next((t for t in alike if name.islower() or not (is_acronym(name) or is_acronym(t.term))), None)


def _replacing(codebook: Codebook, old: Term, new: Term) -> Codebook:
    def change(term: Term) -> Term:
        return new if term is old else term

    rejected, left_out = ([*map(change, terms)] for terms in (codebook.rejected, codebook.left_out))
    return replace(_with_terms(codebook, change), rejected=rejected, left_out=left_out)


def _relabelled(category: Category, label: str) -> list[Term]:
    """The terms under a new label. A path that stops at an old one gets a reason that says so."""

    def reason(term: Term) -> str | None:
        if not term.path or (term.reason and not term.reason.endswith(_RELABELLED)):
            return term.reason
        if term.path[-1] == label:
            return None
        return f"{BY_PATH} {term.path[-1]}, {_RELABELLED}"

    if label == category.label:
        return category.terms
    return [replace(term, reason=reason(term)) for term in category.terms]


def _take(codebook: Codebook, names: list[str]) -> tuple[Codebook, list[Term]]:
    """Remove the terms from wherever they are."""
    wanted = set(names)
    taken: dict[str, Term] = {}

    def without(terms: list[Term]) -> list[Term]:
        for term in terms:
            if term.term in wanted:
                # A hand-written file may list a term twice, each time with other forms.
                first = taken.get(term.term, term)
                taken[term.term] = replace(first, forms=list(dict.fromkeys(first.forms + term.forms)))
        return [term for term in terms if term.term not in wanted]

    rest = replace(
        codebook,
        categories=[_holding(category, without(category.terms)) for category in codebook.categories],
        rejected=without(codebook.rejected),
        left_out=without(codebook.left_out),
    )
    if missing := wanted - taken.keys():
        raise InputError(f"The codebook has no term “{min(missing)}”. Add it first.")
    return rest, list(taken.values())


def _put(codebook: Codebook, label: str, terms: Iterable[Term]) -> Codebook:
    old = _category(codebook, label)
    return _swap(codebook, old, _holding(old, [*old.terms, *terms]))


def _holding(category: Category, terms: list[Term]) -> Category:
    """Scores are those of the derived group, so they go when it grows or shrinks."""
    return category if len(terms) == len(category.terms) else replace(category, terms=terms, scores={})


def _swap(codebook: Codebook, old: Category, *new: Category) -> Codebook:
    place = [category.label for category in codebook.categories].index(old.label)
    return replace(
        codebook, categories=[*codebook.categories[:place], *new, *codebook.categories[place + 1 :]]
    )


def _with_terms(codebook: Codebook, change: Callable[[Term], Term]) -> Codebook:
    categories = [replace(c, terms=[change(term) for term in c.terms]) for c in codebook.categories]
    return replace(codebook, categories=categories)


def _with_runner_up(codebook: Codebook, old: str, new: str | None) -> Codebook:
    def change(term: Term) -> Term:
        return replace(term, runner_up=new) if term.runner_up == old else term

    return replace(_with_terms(codebook, change), left_out=[change(term) for term in codebook.left_out])


def _category(codebook: Codebook, label: str) -> Category:
    for category in codebook.categories:
        if category.label == label:
            return category
    raise InputError(f"The codebook has no category “{label}”. Create it first.")


def _free_label(codebook: Codebook, text: str, but: str | None = None) -> str:
    label = _name(text, "label")
    for taken in (category.label for category in codebook.categories):
        if taken != but and label_key(taken) == label_key(label):
            raise InputError(f"There is a category “{taken}” already. Choose another label, or merge them.")
    return label


def _name(text: str, kind: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or any(unicodedata.category(c) == "Cc" for c in name):
        raise InputError(f"A {kind} has 1 to {MAX_NAME_LENGTH} printable characters. Type another one.")
    return name


def _some(terms: list[str]) -> str:
    return f"“{terms[0]}”" if len(terms) == 1 else f"{len(terms)} terms"
