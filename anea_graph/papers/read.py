"""The papers to learn from: each once, with an abstract, and without its publisher's notice."""

import os
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import sha1
from pathlib import Path

from msgspec.structs import replace

from ..atomic import StrPath
from ..corpus.exports import is_export, read_export
from ..corpus.ids import DistinctIds
from ..corpus.paper import Paper
from ..progress import log
from ..reading import files_in

type Papers = StrPath | Iterable[StrPath | Paper]

_NOTICE = re.compile(
    r"(?:^|(?<=[.!?)\]\"”’'])\s*|\s+(?=©))"
    r"(?:(?:Crown )?Copyright:? ?(?:©|\([cC]\)|\d{4}\b)|©|\([cC]\) ?(?:(?:19|20)\d\d\b|The Author)"
    r"|Published by [A-Z]|All rights reserved|This article is protected by copyright)"
)
_NOTICE_LENGTH = 500  # as a Creative Commons notice; a sign further from the end is part of the text
_ONLY_NOTICE = 100  # characters; a text that opens with a notice and is shorter holds nothing else
_SIGNS = (string.punctuation + string.whitespace).encode()
_NO_WORD = re.compile(r"[\W_]+")


def read_papers(inputs: Papers) -> Iterator[Paper]:
    """Return the papers in files and folders that have an abstract, each once, and log what was left out."""
    records = without = 0
    papers = DistinctPapers()
    for paper in _records(inputs):
        records += 1
        if abstract := without_notice(paper.abstract):
            papers.add(replace(paper, abstract=abstract))
        else:
            without += 1
    log.info(
        "Records: %s. Papers: %s, of which %s have author keywords. Duplicates: %s. No abstract: %s.",
        f"{records:,}",
        f"{len(papers.kept):,}",
        f"{sum(bool(paper.keywords) for paper in papers.kept):,}",
        f"{records - without - len(papers.kept):,}",
        f"{without:,}",
    )
    return iter(papers.kept)


def without_notice(abstract: str) -> str:
    """Cut the copyright notice from the end of an abstract."""
    if _NOTICE.match(abstract):  # older Scopus records put it first, and run it into the text
        return abstract if len(abstract) >= _ONLY_NOTICE else ""
    start = max(0, len(abstract) - _NOTICE_LENGTH)
    tail = abstract[start:]
    signs = "©", "opyright", "(c)", "(C)", "Published by", "rights reserved"  # far quicker than the pattern
    if any(sign in tail for sign in signs) and (notice := _NOTICE.search(abstract, start)):
        return abstract[: notice.start()].rstrip()
    return abstract if abstract.strip() else ""


class DistinctPapers:
    """Papers in the order met. One that shares a DOI, or its title and opening words, is a duplicate."""

    def __init__(self) -> None:
        self.kept: list[Paper] = []
        self._positions: dict[str, int] = {}
        self._ids = DistinctIds()

    def add(self, paper: Paper) -> bool:
        """Keep a new paper, under an id of its own, and return True; or fill the gaps of its first record."""
        marks = list(_marks(paper))
        position = next((self._positions[mark] for mark in marks if mark in self._positions), len(self.kept))
        for mark in marks:
            self._positions.setdefault(mark, position)
        if position < len(self.kept):
            first = self.kept[position]
            self.kept[position] = replace(
                first, keywords=first.keywords or paper.keywords, year=first.year or paper.year
            )
            return False
        self.kept.append(self._ids.numbered(paper))  # reference managers number each export from 1
        return True


def _marks(paper: Paper) -> Iterator[str]:
    if paper.doi:
        yield paper.doi.lower()
    # A title alone is not enough ("Editorial"), and databases spell an abstract's formulas differently.
    title = _letters(paper.title)
    if title:
        yield f"{title} {_letters(paper.abstract[:120])[:40]}"
    if len(title) >= 40 and paper.year:
        yield f"{title} {paper.year}"
    if not title or len(paper.abstract) > 200:
        yield sha1(paper.abstract.encode(errors="replace").lower().translate(None, _SIGNS)).hexdigest()


def _letters(text: str) -> str:
    return _NO_WORD.sub("", unicodedata.normalize("NFKD", text).casefold())


def _records(inputs: Papers) -> Iterator[Paper]:
    for item in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        if isinstance(item, Paper):
            yield item
        elif (path := Path(item)).is_dir():
            for file in files_in(path):
                if is_export(file):
                    yield from read_export(file, file.relative_to(path).as_posix())
                else:
                    log.warning("Skipped %s, which holds no papers.", file)
        else:
            yield from read_export(path, path.name)
