import copy
import json
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest
from support.lexicon import store_lexicon
from support.web import CODEBOOK, LEXICON, started, terms_in, write_json

from anea_graph.codebook.edits import Add, Merge, Move, Reject, Rename
from anea_graph.corpus.document import Document
from anea_graph.errors import ConflictError, InputError, SetupError
from anea_graph.web.board import board_of
from anea_graph.web.session import Session
from anea_graph.web.texts import Texts


@pytest.fixture
def path(tmp_path):
    return write_json(tmp_path / "codebook.json", CODEBOOK)


def edit(session, *edits):
    for one in edits:
        version = session.edit(session.current().revision, one)
    return version


def test_opening_writes_nothing(path):
    before = path.read_bytes()
    edit(Session(path), Rename("Stoff", "Stoff"))
    assert path.read_bytes() == before


def test_undo_and_redo_are_saved_and_a_new_edit_ends_the_redo(path):
    session, before = Session(path), terms_in(path)
    version = edit(session, Reject(["Montag"]))
    version = session.undo(version.revision)
    assert terms_in(path) == before
    assert (version.undo, version.redo) == (None, "Rejected “Montag”")
    version = session.redo(version.revision)
    assert terms_in(path)[None] == {"Montag"}
    session.undo(version.revision)
    assert edit(session, Reject(["Öl"])).redo is None


@pytest.mark.parametrize(
    ("added", "done"),
    [
        (Add("Kran", "Werkzeug"), "Added “Kran” to “Werkzeug”"),
        (Add("hammer", "Werkzeug"), "Moved “Hammer” to “Werkzeug”"),
        (Add("Dieselmotoren", "Maschine"), "Kept “Dieselmotor”"),
        (Add("Dieselmotoren", None), "Rejected “Dieselmotor”"),
    ],
)
def test_adding_a_known_term_says_what_became_of_it(path, added, done):
    assert edit(Session(path), added).undo == done


def test_the_texts_are_searched_however_an_umlaut_is_typed(path, embedded_graph):
    store_lexicon(embedded_graph, LEXICON)
    texts = Texts(
        [Document(1, "Das Öl tropft."), Document(2, "Oel fehlt."), Document(3, "Rad")], embedded_graph
    )
    assert [texts.page(Session(path).current().codebook, word, 0)["total"] for word in ("oel", "Öl")] == [
        2,
        2,
    ]


def test_keys_added_by_hand_follow_their_terms_and_categories(path):
    own = copy.deepcopy(CODEBOOK) | {"owner": {"team": "MSR"}}
    own["categories"][0] |= {"code": 1, "colour": "rot"}
    own["categories"][1] |= {"code": 2}
    own["categories"][0]["terms"][3]["wikidata"] = "Q25294"
    session = Session(write_json(path, own))
    version = edit(session, Rename("Maschine", "Gerät"), Reject(["Hammer"]), Merge("Gerät", "Werkzeug"))
    saved = json.loads(path.read_bytes())
    assert saved["owner"] == {"team": "MSR"}
    assert saved["rejected"] == [{"term": "Hammer", "count": 2, "wikidata": "Q25294"}]
    assert {"code": 2, "code (Gerät)": 1, "colour": "rot"}.items() <= saved["categories"][0].items()
    session.undo(version.revision)
    assert [category.get("code") for category in json.loads(path.read_bytes())["categories"]] == [1, 2, None]


def test_an_edit_from_outside_is_neither_overwritten_nor_undone(path):
    session = Session(path)
    seen = edit(session, Reject(["Montag"])).revision
    path.write_bytes(path.read_bytes().replace(b"Zange", b"Kneifzange"))
    with pytest.raises(ConflictError, match="another tab or program"):
        session.edit(seen, Reject(["Öl"]))
    assert session.current().undo is None
    edit(session, Reject(["Öl"]))
    assert terms_in(path)["Werkzeug"] == {"Kneifzange", "Feile"}


def test_a_file_broken_from_outside_is_left_alone_until_it_is_mended(path):
    session, whole = Session(path), path.read_bytes()
    seen = session.current().revision
    path.write_bytes(whole[:50])
    with pytest.raises(InputError, match=r"codebook\.json, line 1, .*not valid JSON"):
        session.edit(seen, Reject(["Öl"]))
    assert path.read_bytes() == whole[:50]
    path.write_bytes(whole)
    assert session.edit(seen, Reject(["Öl"])).undo


def test_an_edit_that_cannot_be_written_does_not_count(path):
    session = Session(path)
    before, limits = session.current(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # as if the disk were full
    try:
        with pytest.raises(SetupError):
            edit(session, Reject(["Öl"]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert session.current() == before


def test_two_reviews_of_one_file_lose_no_confirmed_edit(path):
    def add_all(prefix):
        session, confirmed = Session(path), set()
        for number in range(25):
            with suppress(ConflictError):
                edit(session, Add(f"{prefix}{number}", "Stoff"))
                confirmed.add(f"{prefix}{number}")
        return confirmed

    first, second = ThreadPoolExecutor().map(add_all, "AB")
    assert first or second
    assert terms_in(path)["Stoff"] == {"Öl", "Säure", *first, *second}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_a_windows_editor_can_be_edited(path, encoding):
    path.write_bytes(json.dumps(CODEBOOK, ensure_ascii=False).encode(encoding))
    edit(Session(path), Move(["Säure"], "Werkzeug"))
    assert terms_in(path)["Stoff"] == {"Öl"}


def test_a_table_is_refused_with_the_command_that_converts_it(tmp_path):
    with pytest.raises(InputError, match="anea-graph export"):
        Session(tmp_path / "codebook.xlsx")


def test_after_kill_9_the_file_holds_every_confirmed_edit(path):
    confirmed = set()
    with (
        started("review", path, "--no-browser") as (process, address),
        httpx.Client(base_url=address) as client,
    ):
        board = client.get("api/board", timeout=60).json()
        with pytest.raises(httpx.TransportError):
            for number in count():
                if number == 20:
                    threading.Timer(0.05, process.send_signal, [signal.SIGKILL]).start()
                add = {"edit": "add", "term": f"Stoff {number}", "label": "Stoff"}
                board = client.post("api/edit", json={"revision": board["revision"], "edit": add}).json()
                assert board["done"] == f"Added “Stoff {number}” to “Stoff”"
                confirmed.add(add["term"])
    assert len(confirmed) >= 20
    assert confirmed <= terms_in(path)["Stoff"]


def test_a_note_with_a_typed_line_break_can_be_reviewed(path):
    path.write_text('{"categories": [{"label": "Stoff", "note": "eins\nzwei", "terms": [{"term": "Gas"}]}]}')
    assert edit(Session(path), Reject(["Gas"])).codebook.categories[0].note == "eins\nzwei"


def test_the_page_is_sent_only_the_groups_that_changed(path):
    before = Session(path).current().codebook
    board = board_of(Reject(["Öl"]).apply(before), shown=before)
    assert [category["terms"] is None for category in board["categories"]] == [True, True, False]
    assert (board["left_out"], [chip.term for chip in board["rejected"]]) == (None, ["Öl"])


def test_edits_are_saved_although_the_cache_cannot_be_written(path, tmp_path, monkeypatch):
    (tmp_path / "cache").touch()
    monkeypatch.setenv("ANEA_CACHE", str(tmp_path / "cache"))
    edit(Session(path), Reject(["Hammer"]))
    assert "Hammer" in terms_in(path)[None]


def test_no_matcher_is_built_for_the_coverage_of_an_outdated_codebook(path):
    texts = Texts([Document(1, "Die Pumpe läuft.")], graph=None)
    assert texts.coverage(Session(path).current().codebook, is_outdated=lambda: True) is None
    assert texts._matcher is None
