"""A Neo4j Community server on loopback, without Docker: fetched by Maven, run as a child process."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout
lazy import neo4j
lazy from neo4j.exceptions import AuthError, DriverError, Neo4jError

from ..atomic import StrPath, replacing
from ..downloads import cache_folder
from ..errors import InputError, SetupError
from ..progress import log, progress

VERSION = "2026.10.2"
USER = "neo4j"
MIN_PASSWORD = 8
START_SECONDS = 300
_HALF_THE_MEMORY = "-XX:MaxRAMPercentage=50"  # at most; a transaction must fit in the heap
_QUICK_START = "-XX:TieredStopAtLevel=1"
# Neo4j handles memory and files past Java's own interfaces.
_ACCESS = [
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.io", "java.nio", "sun.nio.ch")),
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
]

_SETTINGS = """\
# anea-graph writes this file at each start.
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
server.directories.import=import
server.memory.pagecache.size=512m
db.query.default_language=CYPHER_25
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
dbms.fleet_manager.enabled=false
server.fleet_discovery.enabled=false
"""


@dataclass(frozen=True)
class Program:
    name: str
    command: str
    least: str
    source: str

    def find(self) -> str:
        """The path of a release that is new enough."""
        if not (path := shutil.which(self.command)):
            fault = f"`{self.command}` is not on the PATH"
        elif not (release := _release(path)):
            fault = f"`{path} -version` fails"
        elif _numbers(release) < _numbers(self.least):
            fault = f"{path} is {self.name} {release}"
        else:
            return path
        raise SetupError(
            f"A local Neo4j needs {self.name} {self.least} or later, but {fault}. Install it ({self.source}) "
            "and put it first on the PATH, or use docker-compose.yml or the embedded graph."
        )


JAVA = Program("Java", "java", "25", "Temurin from adoptium.net, or conda-forge's openjdk")
MAVEN = Program("Maven", "mvn", "3.10", "from maven.apache.org; only the first start needs it")


def _release(program: str) -> str | None:
    try:
        done = subprocess.run([program, "-version"], capture_output=True, text=True, errors="replace")
    except OSError:
        return None
    stated = re.search(r'(?:version "|Apache Maven )(\d+(?:\.\d+)*)', done.stdout + done.stderr)
    return stated[1] if stated else None


def _numbers(release: str) -> list[int]:
    return [int(number) for number in release.split(".")]


@dataclass(frozen=True)
class Server:
    address: str
    password: str = field(repr=False)
    process: subprocess.Popen[bytes] = field(repr=False)

    @property
    def environment(self) -> dict[str, str]:
        """The variables that let a client in."""
        return {"NEO4J_USERNAME": USER, "NEO4J_PASSWORD": self.password}


def run_neo4j(port: int = 7687, home: StrPath | None = None, heap: str | None = None) -> None:
    """Run Neo4j until it is interrupted. Its password is NEO4J_PASSWORD, or one that is made and kept."""
    folder = Path(home or platformdirs.user_data_path("anea-graph") / "neo4j").expanduser().resolve()
    given = os.environ.get("NEO4J_PASSWORD")
    with running_neo4j(folder, port, given, [f"-Xmx{heap}" if heap else _HALF_THE_MEMORY]) as server:
        log.info("Neo4j %s is ready, with its data in %s. Ctrl-C stops it. To use it:", VERSION, folder)
        log.info("  export ANEA_GRAPH=%s", server.address)
        if not given:
            log.info('  export NEO4J_PASSWORD="$(cat "%s")"', folder / "password")
        if server.process.wait():
            raise _stopped(folder)


@contextmanager
def throwaway_neo4j(brief: bool = False) -> Iterator[Server]:
    """An empty server on a free port. A brief one, for tests, skips Java's costly optimising compiler."""
    options = [_HALF_THE_MEMORY, *([_QUICK_START] if brief else [])]
    with (
        tempfile.TemporaryDirectory(prefix="neo4j-") as home,
        running_neo4j(Path(home), 0, None, options) as server,
    ):
        yield server


@contextmanager
def running_neo4j(home: Path, port: int, password: str | None, options: list[str]) -> Iterator[Server]:
    if password and (len(password) < MIN_PASSWORD or not password.isprintable()):
        raise InputError(f"NEO4J_PASSWORD needs {MIN_PASSWORD} or more printable characters. Choose another.")
    java = [JAVA.find(), *_ACCESS, "-cp", f"{_jars()}/*"]
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _alone_in(home), (home / "console.log").open("wb") as console:
        port = _free_port(port)
        (home / "conf").mkdir(exist_ok=True)
        (home / "conf" / "neo4j.conf").write_text(_SETTINGS.format(port=port))
        is_new = not (home / "data" / "databases").exists()
        password = password or _kept_password(home, is_new)
        if is_new:
            _set_password(java, home, password)
        main = ["org.neo4j.server.Neo4jCommunity", f"--home-dir={home}", f"--config-dir={home / 'conf'}"]
        tuning = [*options, "-XX:+UseParallelGC"]
        process = subprocess.Popen([*java, *tuning, *main], stdout=console, stderr=console)
        try:
            server = Server(f"bolt://127.0.0.1:{port}", password, process)
            _await_start(server, home)
            yield server
        finally:
            process.terminate()
            process.wait()


def _jars() -> Path:
    folder = cache_folder() / f"neo4j-{VERSION}"
    if folder.exists():
        return folder
    maven = MAVEN.find()
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory() as project:
        if folder.exists():
            return folder
        log.info("Downloading Neo4j Community %s (150 MB; Neo4j, Inc., GPL-3.0, from Maven Central)", VERSION)
        shutil.copy(Path(__file__).with_name("neo4j_jars.xml"), Path(project, "pom.xml"))
        with replacing(folder) as draft, progress("Neo4j"):
            goal = [
                "dependency:copy-dependencies",
                f"-Dneo4j.version={VERSION}",
                f"-DoutputDirectory={draft}",
            ]
            command = [maven, "--batch-mode", "--quiet", "--strict-checksums", *goal]
            done = subprocess.run(command, cwd=project, capture_output=True, text=True)
            if done.returncode:
                cause = (done.stdout + done.stderr).strip().partition("\n")[0]
                raise SetupError(
                    f"Maven could not fetch Neo4j: {cause}\n"
                    "Check the network and ~/.m2/settings.xml, and run again."
                )
    return folder


@contextmanager
def _alone_in(home: Path) -> Iterator[None]:
    try:
        held = FileLock(home / "lock").acquire(blocking=False)
    except Timeout:
        raise SetupError(f"A Neo4j already runs in {home}. Use it, or name another --home.") from None
    with held:
        yield


def _free_port(port: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise SetupError(f"Port {port} is taken or not allowed. Choose another with --port.") from error


def _kept_password(home: Path, is_new: bool) -> str:
    file = home / "password"
    if is_new:
        file.touch(mode=0o600)
        file.write_text(secrets.token_hex(16))
    elif not file.exists():
        raise SetupError(f"The Neo4j in {home} was set up with your own password. Set NEO4J_PASSWORD to it.")
    return file.read_text().strip()


def _set_password(java: list[str], home: Path, password: str) -> None:
    # The password goes through a private argument file, since every user can list a command line.
    with tempfile.TemporaryDirectory() as folder:
        quoted = password.replace("\\", "\\\\").replace('"', '\\"')
        arguments = Path(folder, "arguments")
        arguments.write_text(f'org.neo4j.cli.AdminTool dbms set-initial-password -- "{quoted}"')
        done = subprocess.run(
            [*java, _QUICK_START, f"@{arguments}"],
            env=os.environ | {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")},
            capture_output=True,
            text=True,
        )
    if done.returncode:
        raise SetupError(f"Neo4j's set-up failed: {done.stderr.strip()[-400:]}\nCheck {home}, and run again.")


def _await_start(server: Server, home: Path) -> None:
    log.info("Starting Neo4j")
    deadline = time.monotonic() + START_SECONDS
    with neo4j.GraphDatabase.driver(server.address, auth=(USER, server.password)) as driver:
        while server.process.poll() is None and time.monotonic() < deadline:
            try:
                with driver.session() as session:
                    session.run("RETURN 1").consume()
                return
            except AuthError:
                raise SetupError(
                    f"The Neo4j in {home} has another password. Set NEO4J_PASSWORD to the one from its "
                    "first start, or unset it if anea-graph made that one."
                ) from None
            except DriverError, Neo4jError:
                time.sleep(0.2)
    raise _stopped(home)


def _stopped(home: Path) -> SetupError:
    return SetupError(f"Neo4j stopped or did not start. Its last words are in {home / 'console.log'}.")
