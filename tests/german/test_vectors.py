import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from anea_graph.german.vectors import Rows, load_vectors


def test_rare_words_have_vectors_of_their_own():
    words = [
        "Kreiselpumpe",
        "Tauchpumpe",
        "Vakuumpumpe",
        "Manometer",
        "Hygrometer",
        "Anemometer",
        "Barometer",
    ]
    assert all(load_vectors().rank(word) for word in words)
    assert len(np.unique(load_vectors().embed(words), axis=0)) == len(words)


def test_rows_are_read_right_by_several_threads_at_once(tmp_path):
    table = np.random.default_rng(0).random((500, 30), np.float32)
    np.save(tmp_path / "table.npy", table)
    rows, order = Rows(tmp_path / "table.npy"), np.random.default_rng(1).integers(500, size=5000).tolist()
    with ThreadPoolExecutor(4) as threads:
        assert np.array_equal(list(threads.map(rows.__getitem__, order)), table[order])


def embedded(words):
    return load_vectors().embed(words)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_processes_read_their_own_rows():
    batches = [["Pumpe", "Ventil", "Kessel"] * 3000, ["Salz", "Mehl", "Butter"] * 3000] * 2
    expected = list(map(embedded, batches))
    with multiprocessing.get_context("fork").Pool(4) as pool:
        assert np.array_equal(pool.map(embedded, batches), expected)
