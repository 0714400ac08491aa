"""One HTML page with the entities highlighted. It needs no script and no other file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from ..corpus.document import AnnotatedDocument, Entity
from .palette import colours
from .writer import Writer

# The articles, the mentions of each label, the number of documents.
type Part = tuple[bytes, Counter[str], int]


class Page(Writer):
    def encode(self, documents: Sequence[AnnotatedDocument]) -> Part:
        classes = {label: f"c{number}" for number, label in enumerate(self.labels)}
        html = []
        for document in documents:
            text, done = document.text, 0
            html.append(f'<article><h2>{_text(str(document.id))}</h2><p lang="{self.language}">')
            for entity in document.entities:
                html += (
                    _text(text[done : entity.start]),
                    f'<mark class="{classes[entity.label]}" data-label="{escape(entity.label)}"',
                    f' title="{escape(_tooltip(entity))}">{_text(text[entity.start : entity.end])}</mark>',
                )
                done = entity.end
            html.append(f"{_text(text[done:])}</p></article>\n")
        counts = Counter(entity.label for document in documents for entity in document.entities)
        return "".join(html).encode(), counts, len(documents)

    def joined(self, parts: Iterable[Part]) -> Iterator[bytes]:
        style = Path(__file__).with_name("page.css").read_text("utf-8") + "".join(
            f".c{number} {{ --colour: {colour} }}\n"
            f"body:has(#c{number}:not(:checked)) mark.c{number} {{ all: unset; --label: none }}\n"
            for number, colour in enumerate(colours(self.labels).values())
        )
        yield (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>Annotated documents</title>\n<style>\n{style}</style>\n<body>\n<main>\n"
        ).encode()
        counts: Counter[str] = Counter()
        documents = 0
        for articles, mentions, number in parts:
            yield articles
            counts += mentions
            documents += number
        # The legend comes last, when its counts are known. The style sheet shows it first.
        legend = "".join(
            f'<label class="c{number}"><input type="checkbox" id="c{number}" checked>'
            f"<span>{escape(label)}</span><small>{counts[label]:,}</small></label>\n"
            for number, label in enumerate(self.labels)
        )
        yield (
            f"</main>\n<aside>\n<h1>Annotated documents</h1>\n"
            f"<p>Documents: {documents:,} · Entities: {counts.total():,}</p>\n{legend}"
            '<label class="option"><input type="checkbox" id="labels" checked>Show labels</label>\n'
            "</aside>\n</body>\n</html>\n"
        ).encode()


def _text(text: str) -> str:
    """Escape a text. A browser would drop a bare carriage return or NUL, and shift what follows."""
    return escape(text, quote=False).replace("\r", "&#13;").replace("\0", "\ufffd")


def _tooltip(entity: Entity) -> str:
    confidence = None if entity.confidence is None else f"{entity.confidence:.0%}"
    return " · ".join(filter(None, (entity.label, entity.term, entity.source, confidence)))
