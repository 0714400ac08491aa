"""Times whole processes, each beside its baseline in the same run.

An area is a module in this folder with `def run(bench: Bench) -> None`. It makes its inputs in
`bench.folder`, times commands with `bench.time` and calls with `bench.python`, and prints a line for each job
with `bench.report`. `bench.scale` is 1 for the usual size and 10 for ten times that. `bench.engines` gives
empty graphs, and `bench.snapshot` one with the lexicon.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import psutil

from anea_graph.graph.local_neo4j import throwaway_neo4j

ROOT = Path(__file__).resolve().parent.parent
ANEA = str(Path(sys.executable).with_name("anea-graph"))
PYTHON = sys.executable
SNAPSHOT = "lexicon/dewiktionary-nouns.jsonl.xz"
SHORT = 3  # seconds; a longer job varies too little to be worth repeating

_CALL = """
import json, sys, time
import anea_graph
globals().update(json.loads(sys.argv[1]))
{setup}
start = time.perf_counter()
{statement}
seconds = time.perf_counter() - start
with open(sys.argv[2], "w") as file:
    file.write(str(seconds))
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float = 0.0  # the peak of the process and its children together


class Failure(Exception):
    """A timed command ended with an error."""


class Graphs(ExitStack):
    """Makes empty graphs, and removes them on leaving."""

    def __init__(self) -> None:
        super().__init__()
        self.environment: dict[str, str] = {}  # lets a client into the latest server
        self._server = self.enter_context(ExitStack())

    def embedded(self) -> str:
        return self.enter_context(tempfile.TemporaryDirectory())

    def neo4j(self) -> str:
        self._server.close()  # a new server is ready sooner than a full one is emptied
        server = self._server.enter_context(throwaway_neo4j())
        self.environment = server.environment
        os.environ.update(self.environment)
        return server.address


class Snapshots(Graphs):
    """One graph on each engine with the lexicon's snapshot, loaded once for all areas."""

    def __init__(self, data: Path) -> None:
        super().__init__()
        self._source = data / SNAPSHOT
        self._loaded: dict[str, tuple[str, Timing]] = {}

    def on(self, engine: str) -> tuple[str, Timing]:
        if engine not in self._loaded:
            address = getattr(self, engine)()
            self._loaded[engine] = address, _run((ANEA, "ingest", self._source, "--graph", address))
        if engine == "neo4j":
            os.environ.update(self.environment)
        return self._loaded[engine]


@dataclass
class Bench:
    data: Path  # the public data sets, laid out as docs/speed.md says
    folder: Path  # scratch space, removed afterwards
    scale: int
    engines: Mapping[str, Callable[[], str]]  # engine -> function that returns an empty graph's address
    snapshots: Snapshots
    repeats: int = 3

    def snapshot(self, engine: str) -> str:
        """The address of a graph that all areas share. Add domains to it, but leave its lexicon as it is."""
        return self.snapshots.on(engine)[0]

    def loading(self, engine: str) -> Timing:
        """What it took to ingest that graph's lexicon."""
        return self.snapshots.on(engine)[1]

    def time(self, *command: str | Path, repeats: int | None = None) -> Timing:
        """Run a command, several times if it is short, and return the median run."""
        runs = [_run(command)]
        repeats = repeats or (self.repeats if runs[0].seconds < SHORT else 1)
        runs += (_run(command) for _ in range(repeats - 1))
        return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]

    def python(self, statement: str, setup: str = "", **names: object) -> Timing:
        """Time a statement in a new process, after its setup. Both see `anea_graph` and the names."""
        seconds, script = self.folder / "seconds", _CALL.format(setup=setup, statement=statement)
        whole = _run((PYTHON, "-c", script, json.dumps(names, default=os.fspath), seconds))
        return Timing(float(seconds.read_text()), whole.megabytes)

    def report(
        self, job: str, timing: Timing, baseline: Timing | None = None, against: str = "", target: str = ""
    ) -> None:
        memory = f"{timing.megabytes:.0f} MB" if timing.megabytes else ""
        ratio = baseline and f"{timing.seconds / baseline.seconds:.2f} × {against} ({_time(baseline)})"
        print(f"| {job} | {_time(timing)} | {memory} | {ratio or ''} | {target} |", flush=True)


def _time(timing: Timing) -> str:
    return f"{timing.seconds:.2f} s" if timing.seconds >= 0.05 else f"{timing.seconds * 1000:.2f} ms"


def _run(command: tuple[str | Path, ...]) -> Timing:
    peak = 0
    done = threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        pause = 0.02  # at first, so that a short job is seen too
        while not done.wait(pause := min(pause * 1.1, 0.2)):
            try:
                children = process.children(recursive=True)
                # Forked workers share pages, which their resident sizes would count twice.
                sizes = [p.memory_full_info().pss for p in (process, *children)] if children else []
                peak = max(peak, sum(sizes) or process.memory_info().rss)
            except psutil.Error:
                continue

    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            [os.fspath(part) for part in command], stdout=subprocess.DEVNULL, stderr=messages
        )
        threading.Thread(target=watch, args=(psutil.Process(process.pid),), daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        done.set()
        if status:
            messages.seek(0)
            raise Failure(f"{' '.join(map(str, command))} failed:\n{messages.read().decode()}")
    return Timing(seconds, peak / 1e6)
