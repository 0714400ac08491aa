"""Running one function over a stream of batches: in this process, on all cores, or on a Dask cluster."""

import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any
lazy import multiprocessing
lazy from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
lazy from importlib.metadata import version

lazy import loky

from .errors import SetupError
from .progress import log

# How to submit a batch, which gives a future, and how many batches can run at once just now.
type Pool = tuple[Callable[[Any], Any], Callable[[], int]]

SMALL_JOB = 3  # batches; up to here, starting processes costs more than it saves
AHEAD = 3  # batches submitted for each core, so that none idles while results are written
CONNECT_SECONDS = 10
PACKAGE = "anea-graph"

_worker: Callable[[Any], Any]  # set in pool processes only


def batched_by_size[Item](
    items: Iterable[Item], size: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """Group items in order. A batch ends with the item that brings its size to the limit."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def map_batches[Batch, Result](
    worker: Callable[[Batch], Result],
    batches: Iterable[Batch],
    scheduler: str | None = None,
    processes: int | None = None,
) -> Generator[Result]:
    """Yield `worker(batch)` for each batch in order, reading only a few batches ahead.

    `worker` must be picklable, and is sent to each process once. On a cluster, threads may share it.
    """
    if scheduler:
        pool = _cluster(worker, scheduler)
    else:
        batches = iter(batches)
        first = list(islice(batches, SMALL_JOB + 1))
        processes = processes or (_cores() if len(first) > SMALL_JOB else 1)
        batches = chain(first, batches)
        if processes == 1:
            yield from map(worker, batches)
            return
        pool = _processes(worker, processes)
    with pool as (submit, width):
        running: deque[Any] = deque()
        for batch in batches:
            running.append(submit(batch))
            while len(running) > AHEAD * width():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def started[Result](results: Iterator[Result]) -> Iterator[Result]:
    """Start the workers now. Once a progress bar runs its thread, they can only start the slow way."""
    return chain(list(islice(results, 1)), results)


def _cores() -> int:
    # A daemon, such as a worker of somebody else's pool, may have no children.
    return 1 if multiprocessing.current_process().daemon else int(loky.cpu_count())


@contextmanager
def _processes(worker: Callable[[Any], Any], count: int) -> Iterator[Pool]:
    start: dict[str, Any] = {"initializer": _start_process, "initargs": (worker, os.getpid())}
    # Forking shares the worker's tables for free, but is only safe while no other thread can hold a lock.
    # Loky starts fresh interpreters, and unlike "spawn" does not run the caller's script again in them.
    if sys.platform == "linux" and threading.active_count() == 1:
        executor = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), **start)
    else:
        executor = loky.ProcessPoolExecutor(count, **start)
    futures: deque[Any] = deque(maxlen=AHEAD * count + 1)

    def submit(batch: Any) -> Any:
        futures.append(executor.submit(_run_in_process, batch))
        return futures[-1]

    try:
        yield submit, lambda: count
    except BrokenExecutor as error:
        raise SetupError(
            "A worker process was killed, most likely for lack of memory. Free some and run again."
        ) from error
    finally:
        for future in futures:
            future.cancel()
        executor.shutdown()


def _start_process(worker: Callable[[Any], Any], parent: int) -> None:
    global _worker
    _worker = worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent winds up
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has the parent's handler, and would not end
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    """A parent that was killed cannot stop its pool."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run_in_process(batch: Any) -> Any:
    return _worker(batch)


@contextmanager
def _cluster(worker: Callable[[Any], Any], address: str) -> Iterator[Pool]:
    try:
        import distributed

        from .dask_client import Client
    except ImportError as error:
        raise SetupError('A scheduler needs Dask. Install it: pip install "dask[distributed]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SetupError(
            f"No Dask scheduler answers at {address} ({error}). "
            "Start one with `dask scheduler`, and pass the address that it prints."
        ) from error
    with client:
        try:
            if not client.nthreads():
                log.warning("The cluster has no workers yet. Waiting for `dask worker %s`.", address)
                client.wait_for_workers(1)
            _check_releases(client)
            # A task, unlike scattered data, is run again if every machine that holds its result dies.
            shared = client.submit(pickle.loads, pickle.dumps(worker), pure=False)
            yield (
                # Pickled here, because Dask would search a plain batch for futures, item by item.
                lambda batch: client.submit(_run_on_cluster, shared, pickle.dumps(batch), pure=False),
                lambda: max(1, sum(client.nthreads().values())),
            )
        # A worker that joins later may lack the package.
        except (
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
            CancelledError,
            ImportError,
        ) as error:
            raise SetupError(
                f"The cluster at {address} gave up ({error}). "
                "Check that it still runs, with enough memory and this release of anea-graph on each machine."
            ) from error


def _check_releases(client: Any) -> None:
    """Dask sends functions by name, so the scheduler imports them too, and another release would differ."""
    try:
        on_scheduler = client.run_on_scheduler(version, PACKAGE)
    except ImportError as error:
        on_scheduler = error
    releases = {"The scheduler": on_scheduler, **client.run(version, PACKAGE, on_error="return")}
    for machine, release in releases.items():
        if isinstance(release, ImportError | str) and release != version(PACKAGE):
            found = f"{PACKAGE} {release}" if isinstance(release, str) else f"no {PACKAGE}"
            raise SetupError(f"{machine} has {found}. Install {version(PACKAGE)} there, and start it again.")


def _run_on_cluster(worker: Callable[[Any], Any], batch: bytes) -> Any:
    return worker(pickle.loads(batch))
