"""Saying in a line or two which of a folder's files were skipped."""

from collections import defaultdict
from pathlib import Path

from ..reading import suffix_of

NAMED = 5  # files, or kinds of file
# These would be missed, unlike the images and styles of a web site.
_WITH_TEXT = {
    *(".doc", ".docm", ".odt", ".rtf", ".pages", ".xls", ".ods", ".ppt", ".pptx", ".odp"),
    *(".eml", ".msg", ".epub", ".xml", ".rst", ".tex", ".zip"),
}


def summary(files: list[Path], folder: Path) -> str:
    """Name a few files. Of many, count each kind, and never leave out one that holds text."""
    if len(files) <= NAMED:
        return ", ".join(str(file.relative_to(folder)) for file in files)
    kinds: defaultdict[str, list[Path]] = defaultdict(list)
    for file in files:
        kinds[suffix_of(file)].append(file)
    ranked = sorted(kinds, key=lambda kind: (kind not in _WITH_TEXT, -len(kinds[kind])))
    shown = max(NAMED, len(kinds.keys() & _WITH_TEXT))
    parts = [
        f"{len(kinds[kind]):,} {kind or 'other'} files" if kinds[kind][1:] else summary(kinds[kind], folder)
        for kind in ranked[:shown]
    ]
    if rest := sum(len(kinds[kind]) for kind in ranked[shown:]):
        parts.append(f"{rest:,} more")
    return ", ".join(parts)
