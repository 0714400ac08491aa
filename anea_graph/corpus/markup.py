"""The text of HTML and Markdown, without the markup."""

import re
from collections.abc import Mapping

lazy from lxml import etree

_UNSEEN = {
    *("script", "style", "template", "svg", "nav", "noscript", "title", "select"),
    *("iframe", "noframes", "noembed"),  # the parser passes on their markup as text
}
# libxml2 ignores these end tags while a <div> or a table is open within, and the rest of the page is lost.
_WEAK_END = re.compile(r"(?i)</(nav|noscript|template)\s*>")
_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "img"),
    *("ins", "kbd", "mark", "nobr", "o:p", "q", "s", "samp", "small", "span", "strike", "strong", "sub"),
    *("sup", "time", "tt", "u", "var", "wbr"),
}
_LINK_TARGET = r'\((?:[^()\s]|\([^()\s]*\)){0,2000}(?: "[^"\n]{0,500}")?\)'
# Only what is markup for certain: a full parser would also take the stars of Kund*innen and 2*3*4.
_MARKDOWN = [
    (r"\A---[ \t]*\n(?=[\w-]+:)(?s:.{0,10000}?)\n---[ \t]*\n", ""),  # front matter
    (r"<!--(?s:(?!<!--).)*?-->", ""),
    (r"(?m)^(?:#{1,6}[ \t]+|(?:> ?)+|(?:```|~~~)[\w`~+-]*$|\[[^\]\n]+\]: \S+$)", ""),
    (rf"!\[([^\[\]]*)\]{_LINK_TARGET}", r"\1"),
    (rf"\[([^\[\]]*)\]{_LINK_TARGET}", r"\1"),
    (r"(?<![\w*\\])(\*{1,3})(?!\s)([^*\n]+)(?<![\s\\])\1(?![\w*])", r"\2"),
    (r"(?<![\w\\])(_{1,3})(?!\s)([^_\n]+)(?<![\s\\])\1(?!\w)", r"\2"),
    (r"`([^`\n]+)`", r"\1"),
]


def markdown_text(markdown: str) -> str:
    """The text with its lines as written, less headings' marks, emphasis, links' targets and front matter."""
    markdown = markdown.replace("\r\n", "\n").replace("\r", "\n")
    for pattern, kept in _MARKDOWN:
        markdown = re.sub(pattern, kept, markdown)
    return markdown


def html_text(html: str) -> str:
    """What a browser shows, less navigation, with an empty line between paragraphs, items and cells."""
    parser = etree.HTMLParser(target=_Text(), encoding="utf-8", huge_tree=True)
    marked = _WEAK_END.sub(r"<img closes=\1>\g<0>", html)
    text = etree.fromstring(marked.encode() or b" ", parser)
    lines = (re.sub(r"[ \t\f]+", " ", line).strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _Text:
    """Collects the text from the parser's events."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.unseen: list[tuple[str, int]] = []  # the open elements that hide their text, with their depth
        self.depth = self.preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if tag in _UNSEEN:
            self.unseen.append((tag, self.depth))
        elif self.unseen and self.unseen[-1][0] == attributes.get("closes", "").lower():
            self.unseen.pop()
        self._border(tag, 1)

    def end(self, tag: str) -> None:
        if self.unseen and self.unseen[-1][1] == self.depth:
            self.unseen.pop()
        self.depth -= 1
        if tag != "br":
            self._border(tag, -1)

    def data(self, data: str) -> None:
        if not self.unseen:
            self.parts.append(data if self.preformatted else data.replace("\n", " "))

    def close(self) -> str:
        return "".join(self.parts)

    def _border(self, tag: str, step: int) -> None:
        self.preformatted += step * (tag == "pre")
        if tag not in _INLINE and tag not in _UNSEEN:
            self.parts.append("\n" if tag == "br" else "\n\n")
