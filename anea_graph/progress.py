"""Messages and progress bars. Both go to standard error, so that standard output holds only results."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import Literal

lazy from rich import progress as bars
lazy from rich.console import Console

log = logging.getLogger("anea_graph")


LINE_SECONDS = 30  # between the lines that stand in for a bar in a log file


@contextmanager
def progress(
    description: str, total: int | None = None, unit: Literal["items", "bytes"] = "items"
) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar, or without a terminal logs a line now and then. Both are INFO."""
    if not (sys.stderr and sys.stderr.isatty() and log.isEnabledFor(logging.INFO)):
        yield _lines(description, total)
        return

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.DownloadColumn() if unit == "bytes" else bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),  # a message above the bar stays one line
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def counted[Item](items: Iterable[Item], description: str) -> Iterator[Item]:
    """Yield the items under a bar."""
    with progress(description, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)


def _lines(description: str, total: int | None) -> Callable[[int], None]:
    done, last = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, last
        done += amount
        if (now := time.monotonic()) - last >= LINE_SECONDS:
            last = now
            log.info("%s: %s", description, f"{done / total:.0%}" if total else f"{done:,}")

    return advance
