"""Tables that give authors a label: a reviewer's decisions, the truth, or the verdicts of `score`."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, clean_label, language_code
from hsprofile.io.options import Columns
from hsprofile.io.sources import read_columns
from hsprofile.labels import meaning
from hsprofile.records import Author

_GUARD = re.compile(r"^'+(?=\s*[-=+@]|[\t\r])")  # what our CSV writers put before a cell that looks like a formula
_USUAL_COLUMNS = Columns()
_NOTHING = {"", "na", "n/a", "#n/a", "nan", "null", "\\n"}  # an empty cell, as R, spreadsheets and databases write it


class Verdict(NamedTuple):
    label: str | None
    probability: float | None = None


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from running it."""
    return _GUARD.sub("", cell)


def plain_id(author: str) -> str:
    """An id in the form in which two files' ids are compared.

    >>> plain_id("'@ana"), plain_id("'tis")
    ('@ana', "'tis")
    """
    return unicodedata.normalize("NFC", unguarded(author.strip()).strip())


def read_labels(path: Path, columns: Columns = _USUAL_COLUMNS) -> dict[str, dict[str, str]]:
    """Labels by language and id. Where a row names no language, it is "". Rows with no label are passed over."""
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for row in _rows(path, columns):
        if not row["label"]:
            continue
        earlier = labels[row["lang"]].setdefault(row["author"], row["label"])
        if meaning(earlier) != meaning(row["label"]):
            raise InputError(f"{path} labels {row['author'][:60]!r} both {earlier} and {row['label']}: keep one")
    if not labels:
        raise InputError(f"{path} gives no author a label")
    # In a table of posts, some of an English or Spanish author's rows may have another language, or none.
    placed = {author for lang in LANGUAGES for author in labels.get(lang, ())}
    for lang in labels.keys() - {*LANGUAGES, ""}:
        labels[lang] = {author: label for author, label in labels[lang].items() if author not in placed}
    return {lang: by_author for lang, by_author in labels.items() if by_author}


def with_labels(authors: list[Author], labels: dict[str, dict[str, str]]) -> list[Author]:
    """The authors whom `labels` names, with those labels in place of their own."""
    decided = []
    for author in authors:
        name = plain_id(author.id)
        if label := labels.get(author.lang, {}).get(name) or labels.get("", {}).get(name):
            decided.append(replace(author, label=label))
    return decided


def read_verdicts(path: Path) -> dict[str, dict[str, Verdict]]:
    """The table that `score` or `cv` wrote, by language and id."""
    verdicts: dict[str, dict[str, Verdict]] = defaultdict(dict)
    for row in _rows(path, _USUAL_COLUMNS):
        verdict = Verdict(row["label"] or None, _probability(row["probability"], path))
        if verdicts[row["lang"]].setdefault(row["author"], verdict) != verdict:
            raise InputError(f"{path} has two different rows for {row['author'][:60]!r}: remove one")
    if not verdicts:
        raise InputError(f"{path} has no rows")
    return dict(verdicts)


def _rows(path: Path, columns: Columns) -> list[dict[str, str]]:
    names = {
        "author": [columns.author or "author"],
        "lang": [columns.lang] if columns.lang else ["lang", "language"],
        "label": [columns.label or "label"],
        "probability": ["probability"],
    }
    rows = read_columns(path, names, ["author", "label", *(["lang"] if columns.lang else [])])
    for row in rows:
        row["author"] = plain_id(row["author"])
        row["lang"] = language_code(row["lang"])
        row["label"] = clean_label(unguarded(row["label"]))
    # Among other labels, NA may be a real one.
    if {meaning(row["label"]) for row in rows} <= {"0", "1", *_NOTHING}:
        rows = [row | {"label": ""} if row["label"].lower() in _NOTHING else row for row in rows]
    return [row for row in rows if row["author"]]


def _probability(cell: str, path: Path) -> float | None:
    if cell.lower() in _NOTHING:
        return None
    try:
        if 0 <= (probability := float(cell.replace(",", "."))) <= 1:
            return probability
    except ValueError:
        pass
    raise InputError(f"{path}: a probability must be a number from 0 to 1, not {cell[:30]!r}")
