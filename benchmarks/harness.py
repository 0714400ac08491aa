"""Times whole processes and calls, each beside its baseline in the same run.

An area is a module in this folder with `def run(bench: Bench) -> None`. It makes its inputs in
`bench.folder`, times commands with `bench.time` and calls with `bench.python`, and writes a line for each job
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
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil

from anea_graph.atomic import replacing
from anea_graph.graph.local_neo4j import throwaway_neo4j

ROOT = Path(__file__).resolve().parent.parent
ANEA = str(Path(sys.executable).with_name("anea-graph"))
PYTHON = sys.executable
SNAPSHOT = "lexicon/dewiktionary-nouns.jsonl.xz"
SHORT = 3  # seconds; a longer job varies too little to be worth repeating

_CALL = """
import json, sys, time
import anea_graph
sys.path.append({folder!r})
globals().update(json.loads(sys.argv[1]))
{setup}
start = time.perf_counter()
{statement}
seconds = time.perf_counter() - start
with open(sys.argv[2], "w") as file:
    file.write(str(seconds))
"""
_JSON_LOOP = """
import json, lzma, sys
for name in sys.argv[1:]:
    for line in (lzma.open if name.endswith(".xz") else open)(name, "rb"):
        json.loads(line)
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float = 0.0  # the peak of the process and its children together
    name: str = ""  # as a baseline

    def named(self, name: str) -> Timing:
        return replace(self, name=name)

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" if self.seconds >= 0.05 else f"{self.seconds * 1000:.2f} ms"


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
    inputs: Path  # for what is slow to make, and may be left from an earlier run
    scale: float
    engines: Mapping[str, Callable[[], str]]  # engine -> function that returns an empty graph's address
    snapshots: Snapshots
    repeats: int
    write: Callable[[str], None]  # takes a line of the table
    _embedded: dict[str, Timing] = field(default_factory=dict)  # by job

    @property
    def is_large(self) -> bool:
        return self.scale > 1

    def size(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def kept(self, name: str, make: Callable[[Path], object]) -> Path:
        """An input's file or folder, which is made unless an earlier run has left it."""
        if not (path := self.inputs / f"{self.scale:g}-{name}").exists():
            with replacing(path) as draft:
                make(draft)
        return path

    def snapshot(self, engine: str | None = None) -> str:
        """The address of a graph that all areas share. Add domains to it, but leave its lexicon as it is."""
        return self.snapshots.on(engine or next(iter(self.engines)))[0]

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
        return self._call(statement, setup, names)[0]

    def scaled_up(self, name: str, times: float, statement: str, setup: str = "", **names: object) -> Timing:
        """A slow baseline's whole process, had its statement been given `times` as much to do."""
        part, whole = self._call(statement, setup, names)
        name += f", scaled up from {1 / times:.1%} of the work".replace(".0%", "%") if times > 1 else ""
        return Timing(whole.seconds + (times - 1) * part.seconds, name=name)

    def json_loop(self, *files: Path) -> Timing:
        """The least that reading these JSON Lines can take."""
        return self.time(PYTHON, "-c", _JSON_LOOP, *files).named("a json.loads loop")

    def _call(self, statement: str, setup: str, names: Mapping[str, object]) -> tuple[Timing, Timing]:
        seconds = self.folder / "seconds"
        script = _CALL.format(folder=str(ROOT / "benchmarks"), setup=setup, statement=statement)
        whole = _run((PYTHON, "-c", script, json.dumps(names, default=os.fspath), seconds))
        return Timing(float(seconds.read_text()), whole.megabytes), whole

    def report(self, job: str, timing: Timing, baseline: Timing, target: str = "", engine: str = "") -> None:
        """A job on Neo4j also stands beside the same job on the embedded engine, if that ran."""
        baselines = [baseline]
        if engine == "embedded":
            self._embedded[job] = timing.named(engine)
        elif engine and job in self._embedded:
            baselines.append(self._embedded[job])
        ratios = "; ".join(f"{timing.seconds / b.seconds:.2f} × {b.name} ({b})" for b in baselines)
        job += f", {engine}" if engine else ""
        self.write(f"| {job} | {timing} | {timing.megabytes:.0f} MB | {ratios} | {target} |")

    def report_call(self, call: str, command: Timing, engine: str = "", **names: object) -> None:
        """Time the function behind the command that was just reported. Its first call imports its modules."""
        timing = self.python(f"anea_graph.{call}", **names)
        job = f"the same by `{call.partition('(')[0]}()`" + (f", {engine}" if engine else "")
        self.report(job, timing, command.named("the command"))


@contextmanager
def watching(pid: int) -> Iterator[Callable[[], float]]:
    """Yield a function that gives the peak so far, in megabytes, of a process and its children."""
    peak, process, done = 0, psutil.Process(pid), threading.Event()

    def megabytes() -> float:
        nonlocal peak
        with suppress(psutil.Error):
            children = process.children(recursive=True)
            # Forked workers share pages, which their resident sizes would count twice.
            sizes = [p.memory_full_info().pss for p in (process, *children)] if children else []
            peak = max(peak, sum(sizes) or process.memory_info().rss)
        return peak / 1e6

    def watch() -> None:
        pause = 0.02  # at first, so that a short job is seen too
        while not done.wait(pause := min(pause * 1.1, 0.2)):
            megabytes()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield megabytes
    finally:
        done.set()


def _run(command: Sequence[str | Path]) -> Timing:
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        with (
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages) as process,
            watching(process.pid) as megabytes,
        ):
            status = process.wait()
            timing = Timing(time.perf_counter() - start, megabytes())
        if status:
            messages.seek(0)
            raise Failure(f"{' '.join(map(str, command))} failed:\n{messages.read().decode()}")
    return timing
