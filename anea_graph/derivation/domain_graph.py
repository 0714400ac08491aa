"""The domain graph: the part of the lexicon above the terms, pruned and without cycles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

type Distances = Mapping[str, int]
type Hypernyms = Callable[[list[str]], Mapping[str, Iterable[str]]]


class DomainGraph:
    """Collects the edges. Walking them is the database's job."""

    def __init__(self) -> None:
        self.above: dict[str, list[str]] = defaultdict(list)
        self._uppers: set[str] = set()  # only these can be reached, so most edges need no search

    @property
    def edges(self) -> list[tuple[str, str]]:
        return [(lower, upper) for lower, uppers in self.above.items() for upper in uppers]

    def add(self, lower: str, upper: str) -> None:
        """Add the edge, unless it would close a cycle."""
        if upper in self.above[lower]:
            return
        seen, todo = {upper}, [upper] * (lower in self._uppers)
        while todo and lower not in seen:
            new = set(self.above.get(todo.pop(), ())) - seen
            seen |= new
            todo += new
        if lower not in seen:
            self.above[lower].append(upper)
            self._uppers.add(upper)

    def grow(self, pages: Iterable[str], hypernyms: Hypernyms, rounds: int) -> None:
        """Add the hypernyms of the top nodes in each round, with every edge between the nodes then there."""
        top = list(dict.fromkeys(pages))
        nodes = set(top)
        for number in range(rounds + 1):
            found, new = hypernyms(top), []
            for page in top:
                for upper in found.get(page, ()):
                    if upper not in nodes and number < rounds:
                        nodes.add(upper)
                        new.append(upper)
                    if upper in nodes:
                        self.add(page, upper)
            top = new

    def path(self, start: str, label: str, distances: Distances) -> list[str]:
        """Read a shortest path, without its start, back from the distances that the walk gave."""
        path = [] if label == start else [label]
        for distance in range(distances.get(label, 0) - 1, 0, -1):
            below = (
                node for node in distances if distances[node] == distance and path[0] in self.above[node]
            )
            path.insert(0, min(below))
        return path
