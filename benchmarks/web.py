"""The review page in Chromium with 5,000 terms and 10,000 documents."""

import json
import random
import re
import statistics
import time

import httpx
import psutil
from harness import PYTHON, ROOT, Bench, Timing
from playwright.sync_api import Page
from support.web import chromium, started

from anea_graph.codebook.file import save_codebook
from anea_graph.codebook.model import Category, Codebook, Term

TERMS, DOCUMENTS, CATEGORIES = 5_000, 10_000, 25

READ = "import json, sys; json.load(open(sys.argv[1], 'rb')); list(map(json.loads, open(sys.argv[2], 'rb')))"
SAVE = "json.dump(content, open(path + '.copy', 'w'), indent=2)"

# From the key going down to the frame after the board has changed.
EDIT_CLOCK = """() => {
  window.editTime = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      }).observe(document.getElementById("sidebar"), { childList: true });
    }, { once: true, capture: true });
  });
}"""


def run(bench: Bench) -> None:
    codebook, sentences = make_codebook(TERMS * bench.scale)
    for engine in bench.engines:
        time_review(bench, codebook, sentences, engine)


def make_codebook(size: int) -> tuple[Codebook, list[str]]:
    """Compounds of the example texts' nouns, described as fully as `derive` does, and sentences with them."""
    chance = random.Random(0)
    prose = " ".join(
        path.read_text("utf-8") for path in sorted((ROOT / "examples/schichtberichte").iterdir())
    )
    nouns = sorted(set(re.findall(r"(?<=[a-z] )[A-Z][a-zäöüß]{3,9}\b", prose)))
    frames = [sentence for sentence in re.split(r"(?<=\.)\s+", prose) if 50 < len(sentence) < 160]
    names = chance.sample([(first + head.lower(), head) for first in nouns for head in nouns], size)
    categories = [Category(label=label, other_labels=nouns[:5], terms=[]) for label in nouns[-CATEGORIES:]]
    sentences = []
    for name, head in dict(names).items():
        examples = [f"{name}: {frame}" for frame in chance.sample(frames, 2)]
        home = categories[int(chance.random() ** 2 * CATEGORIES)]
        count, confidence = chance.randint(1, 50), round(chance.uniform(0.5, 1), 3)
        sense, path = chance.choice(frames), [head, home.label]
        home.terms.append(Term(name, [f"{name}n"], count, confidence, head, sense, path, examples=examples))
        sentences += examples
    return Codebook(categories=categories), sentences


def time_review(bench: Bench, codebook: Codebook, sentences: list[str], engine: str) -> None:
    graph = bench.snapshot(engine)
    chance, path, texts = random.Random(0), bench.folder / "review.json", bench.folder / "review.jsonl"
    save_codebook(codebook, path)
    documents = (" ".join(chance.sample(sentences, 7)) for _ in range(DOCUMENTS * bench.scale))
    texts.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    size = f"{TERMS * bench.scale:,} terms, {DOCUMENTS * bench.scale:,} documents"
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(300_000)
        launched = time.perf_counter()
        with started("review", path, texts, "--no-browser", "--graph", graph) as (process, address):
            opened = time.perf_counter()
            page.goto(address)
            page.locator(".chip").first.click()
            page.locator(".sentences").wait_for()
            usable = time.perf_counter()
            edits = sorted(time_edit(page, key, pause) for pause in range(0, 1000, 200) for key in "kx")
            waits = {
                "coverage after an edit": time_key(page, "x", "#coverage:not([aria-busy]) .meter"),
                "the documents": time_key(page, "2", "#passages mark"),
                "the map, the first time": time_key(page, "3", "text=Similar terms lie close"),
            }
            waits |= time_requests(address)
            megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
    opening, editing = ("2 s", "0.1 s") if bench.scale == 1 else ("", "")
    reading = bench.time(PYTHON, "-c", READ, path, texts)
    saving = bench.python(SAVE, "content = json.load(open(path, 'rb'))", path=path)
    job = f"review, {engine}, {size}: page opened to a term's reasons"
    bench.report(job, Timing(usable - opened), target=opening)
    job = "review: the same from the command's start"
    bench.report(job, Timing(usable - launched, megabytes), reading, "parsing both files")
    job = "review: an edit saved and shown, median"
    bench.report(job, Timing(statistics.median(edits)), saving, "json.dump of the file", editing)
    bench.report(f"review: the slowest of {len(edits)} edits", Timing(edits[-1]))
    for job, seconds in waits.items():
        bench.report(f"review: {job}", Timing(seconds))


def time_requests(address: str) -> dict[str, float]:
    """What the page's other buttons ask of the server."""
    seconds = {}
    with httpx.Client(base_url=f"{address}api/", timeout=600, trust_env=False) as client:
        label = client.get("board").json()["categories"][0]["label"]
        for job, path, body in [
            ("search the documents", "passages?search=Pumpe", None),
            ("propose a split", f"split?label={label}", None),
            ("download the documents", "download/documents/jsonl", None),
            ("publish", "publish", {"domain": "reviewed", "replace": True}),
            ("suggest more", "suggest", {}),
        ]:
            revision = {"revision": client.get("revision").json()}
            answer = client.get(path) if body is None else client.post(path, json=body | revision)
            seconds[job] = answer.raise_for_status().elapsed.total_seconds()
    return seconds


def time_edit(page: Page, key: str, pause: int) -> float:
    """The pauses vary, so that some edits meet the counting of coverage."""
    page.wait_for_timeout(pause)
    page.evaluate(EDIT_CLOCK)
    page.keyboard.press(key)
    return float(page.evaluate("window.editTime")) / 1000


def time_key(page: Page, key: str, outcome: str) -> float:
    start = time.perf_counter()
    page.evaluate("document.getElementById('coverage').ariaBusy = 'true'")
    page.keyboard.press(key)
    page.locator(outcome).first.wait_for()
    return time.perf_counter() - start
