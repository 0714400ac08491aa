"""Reading a Wiktionary dump, beside merely unpacking it; and loading OpenThesaurus."""

import bz2
import random
import re
from html import escape
from pathlib import Path

from harness import ANEA, PYTHON, Bench

PAGES = 20_000  # a sixtieth of the real dump
NOUN_SHARE = 1 / 7  # most pages are inflected forms, other word classes and other languages

_UNPACK = "import bz2, sys\nwith bz2.open(sys.argv[1]) as file:\n    while file.read(1 << 18): pass"
_READ = """import sys
from anea_graph.lexicon.dump import read_dump
from anea_graph.reading import open_bytes
with open_bytes(sys.argv[1]) as file:
    assert sum(1 for _ in read_dump(file, "dump"))
"""


def run(bench: Bench) -> None:
    pages = PAGES * bench.scale
    dump = write_dump(bench.data / "wiktionary" / "pages", bench.folder / "dump.xml.bz2", pages)
    unpacking = bench.time(PYTHON, "-c", _UNPACK, dump, repeats=1)
    reading = bench.time(PYTHON, "-c", _READ, dump, repeats=1)
    bench.report(f"read a dump of {pages:,} pages", reading, unpacking, "unpacking it")
    if bench.scale > 1:
        return
    thesaurus = bench.data / "lexicon" / "openthesaurus_dump.tar.bz2"
    for engine, empty_graph in bench.engines.items():
        timing = bench.time(ANEA, "ingest", thesaurus, "--graph", empty_graph(), repeats=1)
        bench.report(f"`ingest` OpenThesaurus, {engine}", timing)


def write_dump(samples: Path, path: Path, pages: int) -> Path:
    """Repeat real pages under new titles. Short pages are drawn more often, as the samples run long."""
    texts = [file.read_text(encoding="utf-8") for file in sorted(samples.iterdir())]
    nouns = [text for text in texts if re.search(r"Wortart\|Substantiv\|Deutsch", text)]
    others = [text for text in texts if text not in nouns]
    draw = random.Random(0)
    with bz2.open(path, "wt", encoding="utf-8") as file:
        file.write("<mediawiki>\n")
        for number in range(pages):
            pool = nouns if draw.random() < NOUN_SHARE else others
            [text] = draw.choices(pool, [1 / len(text) for text in pool])
            file.write(
                f"<page>\n<title>Wort{number}</title>\n<ns>0</ns>\n<revision>\n<id>{number}</id>\n"
                f"<text>{escape(text, quote=False)}</text>\n<sha1>{draw.getrandbits(160):x}</sha1>\n"
                "</revision>\n</page>\n"
            )
        file.write("</mediawiki>\n")
    return path
