"""Work on many abstracts, on all cores and with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from ..parallel import batched_by_size, map_batches, started
from ..progress import progress

_BATCH = 200_000  # characters


def map_abstracts[Result](
    worker: Callable[[list[str]], Result], abstracts: Sequence[str], description: str
) -> Iterator[Result]:
    """Yield the worker's result for each batch, in order."""
    batches = list(batched_by_size(abstracts, len, _BATCH))
    with closing(map_batches(worker, batches)) as pending:
        results = started(pending)
        with progress(description, len(abstracts)) as advance:
            for batch, result in zip(batches, results, strict=True):
                advance(len(batch))
                yield result
