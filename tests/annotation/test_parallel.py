import os
import socket
import subprocess
import sys
from itertools import count, islice

import pytest
from support.cluster import cluster

from anea_graph import parallel
from anea_graph.errors import SetupError
from anea_graph.parallel import batched_by_size, map_batches


def test_batches_end_at_the_limit():
    assert list(batched_by_size(["a", "bb", "cccc", "d"], len, 3)) == [["a", "bb"], ["cccc"], ["d"]]


def test_a_small_job_stays_in_this_process():
    assert list(map_batches(lambda _: os.getpid(), [1, 2])) == [os.getpid()] * 2


def test_results_keep_their_order_and_reading_stays_just_ahead():
    numbers = count()
    results = map_batches(str, numbers, processes=2)
    assert list(islice(results, 50)) == list(map(str, range(50)))
    results.close()
    assert next(numbers) < 60


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ValueError, match="x"):
        list(map_batches(int, "123x56", processes=2))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(SetupError, match="worker process"):
        list(map_batches(os._exit, [1] * 9, processes=2))


def test_a_missing_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(SetupError, match="dask scheduler"):
            list(map_batches(str, [1], scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}"))


def test_a_cluster_with_another_release_is_refused(tmp_path, monkeypatch):
    (tmp_path / "anea_graph-99.dist-info").mkdir()
    (tmp_path / "anea_graph-99.dist-info/METADATA").write_text("Name: anea-graph\nVersion: 99")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with cluster(tmp_path / "cluster", 1) as (address, _), pytest.raises(SetupError, match="anea-graph 99"):
        list(map_batches(str, [1], scheduler=address))


_ON_A_CLUSTER = """
import os, sys
from functools import partial
from anea_graph import SetupError, parallel

def batches():
    yield 1
    for pid in sys.argv[2:]:
        os.kill(int(pid), 9)
        yield from range(9)

parallel.CONNECT_SECONDS = 3
try:
    print(list(parallel.map_batches(partial(bytes.count, bytes(20 << 20)), batches(), sys.argv[1])))
except SetupError as error:
    print(error)
"""


def on_a_cluster(*arguments):
    """All that a job prints, up to the end of its process. Its worker is as large as a word table."""
    command = [sys.executable, "-c", _ON_A_CLUSTER, *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert not run.stderr
    return run.stdout


@pytest.mark.parametrize("scheme", ["tcp", "http", "tls"])
def test_the_dashboards_port_is_no_scheduler(scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "No Dask scheduler" in on_a_cluster(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")


def test_dask_prints_nothing_when_a_job_succeeds_or_the_scheduler_dies(tmp_path):
    from distributed import Client

    with cluster(tmp_path / "cluster", 1) as (address, _):
        assert on_a_cluster(address) == "[0]\n"
        with Client(address, set_as_default=False) as client:
            scheduler = client.run_on_scheduler(os.getpid)
        assert "gave up" in on_a_cluster(address, scheduler)
