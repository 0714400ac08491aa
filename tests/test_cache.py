"""The cache folder: worked-out tables, downloads and models."""

import hashlib
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

from anea_graph.cache import KEPT, Shelf
from anea_graph.downloads import Download, fetch
from anea_graph.errors import SetupError
from anea_graph.spacy_models import german_vectors_folder, model_folder

DATA = b"data" * 200_000
FILE = Download("the file", "file.bin", hashlib.sha256(DATA).hexdigest(), "a test")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.headers["If-Range"] == '"1"' and self.path == "/whole":
                served.resumed_at = start = int(self.headers["Range"][6:-1])
                self.send_response(206)
                self.send_header("Content-Range", f"bytes {start}-{len(DATA) - 1}/{len(DATA)}")
                self.end_headers()
                self.wfile.write(DATA[start:])
                return
            self.send_response(404 if self.path == "/gone" else 200)
            self.send_header("Content-Length", str(len(DATA)))
            self.send_header("ETag", '"1"')
            self.end_headers()
            self.wfile.write({"/whole": DATA, "/changed": DATA.upper()}.get(self.path, DATA[:300_000]))
            if self.path == "/stalled":
                served.stalled.set()
                self.rfile.read()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.stalled, served.url = threading.Event(), f"http://127.0.0.1:{served.server_port}"
        threading.Thread(target=served.serve_forever, args=[0.01]).start()
        yield served
        served.shutdown()


def test_a_table_is_built_again_for_another_key_other_code_or_a_broken_file(cache, tmp_path):
    code, builds = tmp_path / "code.py", count()
    code.write_text("one")

    def table(key):
        return Shelf("tables", key, [code]).fetch(int, builds.__next__)

    assert [table("a"), table("a"), table("b")] == [0, 0, 1]
    code.write_text("two")
    assert table("a") == 2
    for file in cache.glob("tables/*"):
        file.write_bytes(b"\xc1")
    assert table("a") == 3
    for key in range(2 * KEPT):
        table(str(key))
    assert len(list(cache.glob("tables/*"))) == KEPT


def test_building_a_table_is_announced(caplog):
    with caplog.at_level("INFO", "anea_graph"):
        assert [Shelf("tables", "a", []).fetch(int, lambda: 7) for _ in range(2)] == [7, 7]
    assert caplog.text.count("Preparing the cache of tables") == 1


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.touch()
    assert Shelf("tables", "a", []).fetch(int, lambda: 7) == 7


def test_a_file_is_downloaded_once(server):
    assert fetch(FILE, lambda: f"{server.url}/whole").read_bytes() == DATA
    assert fetch(FILE, lambda: f"{server.url}/gone").read_bytes() == DATA


def test_a_damaged_file_in_the_cache_is_downloaded_again(server):
    fetch(FILE, lambda: f"{server.url}/whole").write_bytes(DATA[:10])
    assert fetch(FILE, lambda: f"{server.url}/whole").read_bytes() == DATA


@pytest.mark.parametrize(
    ("path", "message"), [("gone", "Cannot download"), ("cut", "Cannot download"), ("changed", "checksum")]
)
def test_a_bad_download_is_not_used_and_spoils_no_later_one(server, cache, path, message):
    with pytest.raises(SetupError, match=message):
        fetch(FILE, lambda: f"{server.url}/{path}")
    assert not (cache / FILE.file).exists()
    assert fetch(FILE, lambda: f"{server.url}/whole").read_bytes() == DATA
    assert sum(file.stat().st_size for file in cache.rglob("*") if file.is_file()) == len(DATA)


def test_a_broken_download_goes_on_where_it_stopped(server):
    with pytest.raises(SetupError, match="goes on where it stopped"):
        fetch(FILE, lambda: f"{server.url}/cut")
    assert fetch(FILE, lambda: f"{server.url}/whole").read_bytes() == DATA
    assert server.resumed_at > 200_000


def test_ctrl_c_during_a_download_spoils_no_later_one(server, cache):
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from anea_graph.downloads import *; fetch({FILE!r}, lambda: '{server.url}/stalled')"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        assert server.stalled.wait(60)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate()[1]
    assert not (cache / FILE.file).exists()
    assert fetch(FILE, lambda: f"{server.url}/whole").read_bytes() == DATA


def test_an_own_model_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ANEA_MODEL_DE", str(tmp_path))
    with pytest.raises(SetupError, match=r"holds no spaCy model.*ANEA_MODEL_DE"):
        model_folder("de")
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "config.cfg").touch()
    assert model_folder("de") == german_vectors_folder() == tmp_path / "model"
