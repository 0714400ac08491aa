"""The review page in Chromium. What the page shows is checked against the file."""

import csv
import json
import re
import shutil
import zipfile
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.lexicon import store_lexicon
from support.web import CODEBOOK, LEXICON, TEXTS, chromium, serving, terms_in, write_json

from anea_graph.codebook.file import load_codebook
from anea_graph.corpus.document import Document
from anea_graph.graph.domains import load_domain, publish
from anea_graph.web.review import review_app

DOCUMENTS = [Document(number, text) for number, text in enumerate(TEXTS, 1)]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    store_lexicon(folder := tmp_path_factory.mktemp("lexicon"), LEXICON)
    return folder


@pytest.fixture
def path(tmp_path):
    return tmp_path / "codebook.json"


@pytest.fixture
def review(browser, lexicon, path, tmp_path):
    """Open a review at a small laptop's size. No script may fail, and nothing may come from another host."""
    faults = []
    with ExitStack() as stack:

        def start(codebook=CODEBOOK, documents=DOCUMENTS, token=None):
            graph = shutil.copytree(lexicon, tmp_path / "graph")
            app = review_app(write_json(path, codebook), documents, graph=graph, token=token)
            address = stack.enter_context(serving(app))
            context = stack.enter_context(browser.new_context(viewport={"width": 1280, "height": 720}))
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("request", lambda request: address in request.url or faults.append(request.url))
            page = context.new_page()
            page.goto(address + (f"#token={token}" if token else ""))
            expect(page.locator("#saved")).to_contain_text("Saved")
            return page

        yield start
    assert not faults


def chip(page, term):
    with_count = re.compile(rf"^{re.escape(term)}( \d+)?$")
    return page.locator("#board").get_by_role("option", name=with_count)


def card(page, label):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=label, exact=True))


def menu(page, label, item):
    page.get_by_role("button", name=f"Edit {label}").click()
    page.get_by_role("button", name=item).click()


def done(page, text):
    expect(page.locator("#notice")).to_contain_text(text)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#warning")).to_be_empty()


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def download(page, title):
    page.locator("#download").click()
    page.get_by_label(title, exact=True).check()
    with page.expect_download() as arriving:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    return arriving.value


def test_a_whole_review(review, path, tmp_path):
    page = review()
    shown = card(page, "Maschine").get_by_role("option")
    expect(shown).to_contain_text(["Hammer", "Montag", "Dieselmotor", "Pumpe", "Turbine"])

    chip(page, "Hammer").drag_to(card(page, "Werkzeug"))
    done(page, "Moved “Hammer” to “Werkzeug”")
    chip(page, "Montag").drag_to(page.get_by_role("navigation").get_by_role("button", name="Rejected"))
    done(page, "Rejected “Montag”")
    chip(page, "Wasser").click()
    chip(page, "Turbine").click(modifiers=["Control"])
    chip(page, "Wasser").drag_to(card(page, "Stoff"))
    done(page, "Moved 2 terms to “Stoff”")

    menu(page, "Maschine", "Rename")
    page.get_by_role("button", name="Aggregat").click()
    keys(page, "Enter")
    done(page, "Renamed “Maschine” to “Aggregat”")

    menu(page, "Werkzeug", "Merge")
    page.get_by_role("dialog").get_by_role("option", name="Aggregat").click()
    done(page, "Merged")
    assert terms_in(path)["Aggregat"] == {"Dieselmotor", "Pumpe", "Hammer", "Zange", "Feile"}
    page.locator("#undo").click()
    done(page, "Undone: Merged")

    page.reload()
    expect(card(page, "Werkzeug").get_by_role("option")).to_have_count(3)
    expect(page.locator("#redo")).to_be_enabled()
    expected = {
        "Aggregat": {"Dieselmotor", "Pumpe"},
        "Werkzeug": {"Zange", "Feile", "Hammer"},
        "Stoff": {"Öl", "Säure", "Wasser", "Turbine"},
        None: {"Montag"},
    }
    assert terms_in(path) == expected

    table = download(page, "CSV table")
    assert table.suggested_filename == "codebook.csv"
    rows = list(csv.reader(table.path().read_text("utf-8-sig").splitlines()))
    assert any({"Hammer", "Werkzeug"} <= set(row) for row in rows)
    first = json.loads(download(page, "JSON Lines").path().read_bytes().splitlines()[0])
    assert [entity["label"] for entity in first["entities"]] == ["Aggregat", "Aggregat", "Stoff", "Stoff"]
    assert len(zipfile.ZipFile(download(page, "Label Studio").path()).namelist()) == 2

    page.locator("#publish").click()
    keys(page, "Enter")
    done(page, "Published as “werk”")
    assert load_domain(tmp_path / "graph", "werk").categories == load_codebook(path).categories


def test_by_keyboard_alone(review, path):
    page = review()
    keys(page, "n", "m", "Enter", "x", "k")  # the three doubtful terms, without waiting for the server
    done(page, "Kept “Feile”")
    expect(page.locator("#next-doubtful")).to_be_hidden()
    assert terms_in(path)["Werkzeug"] == {"Zange", "Feile", "Hammer"}
    assert terms_in(path)[None] == {"Montag"}

    keys(
        page,
        "/",
        *"diesel",
        "Enter",
        "Escape",
        "Escape",
        "ArrowRight",
        "Shift+ArrowRight",
        "c",
        *"Neu",
        "Enter",
    )
    done(page, "Created “Neu” with 2 terms")
    assert terms_in(path)["Neu"] == {"Pumpe", "Turbine"}

    keys(page, "Shift+Tab")
    expect(page.get_by_role("button", name="Edit Neu")).to_be_focused()
    keys(page, "Enter", "Enter", *"Antrieb", "Enter")
    done(page, "Renamed")
    expect(page.get_by_role("button", name="Edit Antrieb")).to_be_focused()
    keys(page, "Enter", "ArrowDown", "ArrowDown", "Enter", *"masch", "Enter")
    done(page, "Merged “Antrieb” into “Maschine”")
    keys(page, "Control+z")
    done(page, "Undone")
    keys(page, "Control+y")
    done(page, "Merged")
    expect(card(page, "Antrieb")).to_have_count(0)

    keys(page, "2")
    expect(page.locator("#passages mark").first).to_be_visible()
    keys(page, "Tab", "Tab", "Shift+ArrowRight", "Enter", *"stoff", "Enter")
    done(page, "Added “Zwei Ventile” to “Stoff”")


def test_escape_clears_the_search_and_then_leaves_it(review):
    page = review()
    keys(page, "/", *"nichts", "Escape")
    expect(page.locator("#search")).to_be_focused()
    keys(page, "Escape", "n")
    expect(page.locator("#search")).to_have_value("")
    expect(page.locator("#inspector h2")).to_have_text("Hammer")


@pytest.mark.parametrize(("typed", "term"), [("oel", "Öl"), ("SAEURE", "Säure"), ("saure", "Säure")])
def test_the_search_finds_an_umlaut_however_it_is_typed(review, typed, term):
    page = review()
    keys(page, "/", *typed, "Enter")
    expect(page.locator("#inspector h2")).to_have_text(term)


def test_splitting_and_deleting(review, path):
    page = review()
    menu(page, "Maschine", "Split")
    page.get_by_label("Label of the new category").fill("Stoff")
    page.get_by_role("button", name="Tick by similarity").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ticked")
    ticked = {box.get_attribute("value") for box in page.locator("dialog :checked").all()}
    assert 0 < len(ticked) < 3
    page.get_by_role("button", name="Split", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("There is a category “Stoff” already")
    page.get_by_label("Label of the new category").fill("Rest")
    keys(page, "Enter")
    done(page, "Created “Rest”")
    assert terms_in(path)["Rest"] == ticked

    menu(page, "Stoff", "Delete")
    page.get_by_role("button", name="Delete", exact=True).click()
    done(page, "Deleted")
    expect(card(page, "Left out").get_by_role("option")).to_contain_text(["Wasser", "Öl", "Säure"])


def test_a_term_shows_its_sentences_sense_and_path(review):
    page = review()
    chip(page, "Dieselmotor").click()
    expect(page.locator(".sentences li")).to_have_text(["🔧 Am Montag lief der Dieselmotor heiß."])
    expect(page.locator("#inspector")).to_contain_text("Energie in Bewegung")
    expect(page.locator(".path .node")).to_have_text(["Dieselmotor", "Motor", "Kraftmaschine", "Maschine"])
    page.get_by_role("button", name="Show in the documents").click()
    expect(page.locator("article")).to_have_count(1)


def test_the_documents_and_the_coverage_follow_each_edit(review, path):
    page = review(documents=[*DOCUMENTS, Document(4, "Das Motorventil tropft.")])
    expect(page.locator("#coverage")).to_contain_text(
        re.compile("6 mentions.*18.8% of 32 words.*50% of 4 doc")
    )
    page.get_by_role("tab", name="Documents").click()
    page.locator("mark", has_text="Montag").click()
    keys(page, "x")
    expect(page.locator("#passages mark", has_text="Montag")).to_have_count(0)

    page.locator(".word", has_text="Ventile").dblclick()
    page.get_by_role("dialog").get_by_role("option", name="Maschine").click()
    done(page, "Added “Ventil”")
    added = load_codebook(path).categories[0].terms[-1]
    assert (added.term, added.forms, added.count, added.confidence) == ("Ventil", ["Ventile"], 2, None)
    expect(page.locator("mark[data-entity=Ventil]")).to_have_text(["VentileMaschine", "VentilMaschine"])

    page.locator("mark.unlisted").click()
    page.locator("#inspector").get_by_role("button", name="Reject").click()
    done(page, "Rejected “Motorventil”")
    expect(page.locator("#coverage")).to_contain_text("7 mentions")


def test_the_map_selects_by_mouse_and_by_keyboard(review):
    page = review()
    keys(page, "3")
    expect(page.locator("#map")).to_contain_text("Similar terms lie close")
    box = page.locator("canvas").bounding_box()
    page.keyboard.down("Shift")
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] - 2)
    page.mouse.up()
    page.keyboard.up("Shift")
    expect(page.locator("#inspector h2")).to_have_text("10 terms")
    keys(page, "Escape", "ArrowRight")
    expect(page.locator("#inspector h2")).to_have_text("Dieselmotor")


def test_suggestions_fill_in_round_the_decisions_and_can_be_undone(review, path):
    plant = "Die Kreiselpumpe und die Dosierpumpe laufen, aber die Vakuumpumpe und die Speisepumpe stehen. "
    plant += "Der Motor ist mit dem Elektromotor verbunden, und die Säure ist eine Salzsäure."
    page = review(documents=[*DOCUMENTS, Document(4, plant)])
    for term, decision in [("Montag", "x"), ("Hammer", "k")]:
        chip(page, term).click()
        keys(page, decision)
    chip(page, "Öl").click()
    keys(page, "m", *"werk", "Enter")
    done(page, "Moved")
    decided = terms_in(path)
    page.locator("#suggest").click()
    keys(page, "Enter")
    done(page, "Suggested")
    filled = terms_in(path)
    assert all(decided[label] <= filled[label] for label in decided)
    assert "Kreiselpumpe" in filled["Maschine"]
    expect(chip(page, "Kreiselpumpe")).to_contain_class("fresh")
    keys(page, "Control+z")
    done(page, "Undone")
    assert terms_in(path) == decided


def test_the_later_of_two_tabs_is_told_and_can_apply_its_edit(review, path):
    first = review()
    second = first.context.new_page()
    second.goto(first.url)
    chip(second, "Öl").click()
    chip(first, "Montag").click()
    keys(first, "x")
    done(first, "Rejected")
    keys(second, "x")
    expect(second.locator("#warning")).to_contain_text("Your last edit was not applied")
    expect(card(second, "Rejected")).to_contain_text("Montag")
    assert terms_in(path)[None] == {"Montag"}
    second.get_by_role("button", name="Apply now").click()
    done(second, "Rejected “Öl”")
    assert terms_in(path)[None] == {"Montag", "Öl"}


def test_an_edit_from_outside_shows_on_coming_back(review, path):
    page = review()
    path.write_bytes(path.read_bytes().replace(b"Zange", b"Kneifzange"))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(chip(page, "Kneifzange")).to_be_visible()
    expect(page.locator("#warning")).to_contain_text("another tab or program")


def test_publishing_asks_before_it_replaces_another_s_codebook(review, path, tmp_path):
    page = review()
    publish(write_json(tmp_path / "werk.json", {"categories": []}), graph=tmp_path / "graph")
    page.locator("#publish").click()
    keys(page, "Enter")
    page.get_by_label("Replace it").check()
    assert load_domain(tmp_path / "graph", "werk").categories == []
    keys(page, "Enter")
    done(page, "Published")
    assert load_domain(tmp_path / "graph", "werk").categories == load_codebook(path).categories


def test_markup_and_quotes_show_as_text(review, path):
    label, term = "<script>alert(1)</script>", '"]\\\'<img src=x onerror="alert(2)">'
    text = f"Pumpe <b>&amp;</b> {label} {term}"
    terms = [{"term": term, "sense": label, "path": [term, label]}, {"term": "Pumpe"}, {"term": "__proto__"}]
    page = review(
        {"domain": label, "categories": [{"label": label, "terms": terms}]}, [Document(label, text)]
    )
    chip(page, term).click()
    expect(page.locator("#inspector h2")).to_have_text(term)
    expect(page.locator(".sentences")).to_have_text(text)
    expect(page.locator(".path .node")).to_have_text([term, label])
    keys(page, "x")
    done(page, term)
    keys(page, "2")
    expect(page.locator("article")).to_contain_text(
        f"Document {label}Pumpe{label} <b>&amp;</b> {label} {term}"
    )
    expect(page.locator("body script, body img[onerror], article b")).to_have_count(0)
    assert terms_in(path)[None] == {term}


def test_an_empty_codebook_without_texts_can_be_filled(review, path):
    page = review({"categories": []}, [], token="a-token-for-this-test")
    keys(page, "a", *"Kran", "Enter", *"Maschine", "Enter")
    done(page, "Added “Kran”")
    assert terms_in(path) == {"Maschine": {"Kran"}, None: set()}
    keys(page, "2")
    expect(page.locator("#documents")).to_contain_text("No texts are open")
    keys(page, "3")
    expect(page.locator("#map")).to_contain_text("Similar terms lie close")
    assert "token" not in page.url


def test_a_long_category_is_cut_short_but_all_of_it_can_be_found_and_moved(review, path):
    terms = [{"term": f"Teil {number}", "count": 500 - number} for number in range(100)]
    page = review({"categories": [{"label": "Teil", "terms": terms}, {"label": "Rest", "terms": []}]}, [])
    expect(page.get_by_role("button", name="Show 80 more")).to_be_visible()
    keys(page, "/", *"teil 9", "Enter", "Control+a", "m", "Enter")
    done(page, "Moved 11 terms")
    assert terms_in(path)["Rest"] == {"Teil 9", *(f"Teil 9{digit}" for digit in range(10))}


def test_every_view_passes_the_accessibility_rules_and_fits_the_window(review):
    page = review()
    views = [("n", ".sentences"), ("m", "dialog"), ("Escape", ".chip"), ("2", "article"), ("3", "canvas")]
    for key, landmark in views:
        keys(page, key)
        expect(page.locator(landmark).first).to_be_visible()
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
    for width in (1280, 1024, 640):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth") == width
