"""The one way in: any supported input as authors, labelled posts or plain texts.

DuckDB is imported only for tables, so that a PAN corpus does not wait for it.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, MIXED, Source, clean_label, language_code
from hsprofile.io.files import list_files
from hsprofile.io.inputs import find_inputs
from hsprofile.io.options import Grouping, InputOptions
from hsprofile.io.unpack import inner_suffix, read_text
from hsprofile.records import Author, Skipped

_DEFAULTS = InputOptions()


@contextmanager
def open_source(
    paths: Path | Sequence[Path],
    options: InputOptions = _DEFAULTS,
    *,
    grouping: Grouping = Grouping.AS_MARKED,
    labels: bool = False,
    trust_folders: bool = False,
    exclude: Path | None = None,
) -> Iterator[Source]:
    """PAN folders, zips or XML files; or tables and exports, folders of them, and `-` for standard input.

    With `labels`, a PAN corpus's truth is read. With `trust_folders`, each of its files is one author in its folder's
    language, whatever `grouping` says. `exclude` is not looked at.
    """
    with find_inputs([paths] if isinstance(paths, Path) else paths, exclude) as found:
        if found.corpus:
            from hsprofile.io.pan import PanCorpus

            yield PanCorpus(found.corpus, options, Grouping.AS_MARKED if trust_folders else grouping, labels=labels)
            return
        from hsprofile.io.table import open_table

        with open_table(lambda loader: loader.load_files(found.tables), options, grouping) as table:
            yield table


@contextmanager
def open_frame(frame: Any, options: InputOptions, grouping: Grouping) -> Iterator[Source]:
    """A pandas or Polars data frame, read by the same rules as a file."""
    from hsprofile.io.table import open_table

    with open_table(lambda loader: loader.load_frame(frame), options, grouping) as table:
        yield table


def read_all(source: Source) -> list[Author]:
    """For training and measuring, where a missing author would silently change the result."""
    read = [author for shard in source.shards(1 << 24) for author in shard.read()]
    skipped = [author for author in read if isinstance(author, Skipped)]
    if failed := [author for author in skipped if author.failed]:
        raise InputError("\n  ".join([f"{len(failed)} authors cannot be read:", *map(str, failed[:20])]))
    if others := ", ".join(sorted({author.lang for author in skipped})):
        if len(skipped) == len(read):
            raise InputError(f"the input has no authors in {' or '.join(LANGUAGES)}, only in {others}")
        warnings.warn(f"left out: authors in {others}; hsprofile has only English and Spanish", stacklevel=2)
    return [author for author in read if isinstance(author, Author)]


def labelled_feeds(authors: Sequence[Author]) -> dict[str, tuple[list[tuple[str, ...]], list[str]]]:
    """Feeds and labels by language. Labels that differ only in letter case are one label, as PAN's evaluator has it."""
    if unlabelled := [author.id for author in authors if author.label in (None, MIXED)]:
        raise InputError(
            f"{len(unlabelled)} of {len(authors)} authors have no single label, such as {unlabelled[0]}: "
            "each needs a line in truth.txt, or the same value in every row of the label column"
        )
    spellings: dict[str, str] = {}
    corpus: dict[str, tuple[list[tuple[str, ...]], list[str]]] = defaultdict(lambda: ([], []))
    for author in authors:
        corpus[author.lang][0].append(author.texts)
        corpus[author.lang][1].append(spellings.setdefault(str(author.label).lower(), str(author.label)))
    return dict(corpus)


def read_columns(path: Path, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> list[dict[str, str]]:
    """A small table's non-empty rows, with "" for what is missing. `names` lists what each column may be called."""
    from hsprofile.io.tables.columns import ColumnFinder
    from hsprofile.io.tables.opening import read_table

    if not path.is_file():
        raise InputError(f"{path} does not exist, or is not a file")
    rows = ([(value or "").strip() for value in row] for row in read_table(path, ColumnFinder(names, required)))
    return [dict(zip(names, row, strict=True)) for row in rows if any(row)]


def read_posts(path: Path) -> tuple[list[str], list[int]]:
    """A `text,label` table, where the label is 1 for a hateful post and 0 for any other."""
    rows = [row for row in read_columns(path, {"text": ["text"], "label": ["label"]}, ["text", "label"]) if row["text"]]
    labels = [clean_label(row["label"]) for row in rows]
    if other := set(labels) - {"0", "1"}:
        raise InputError(f"{path}: a post's label must be 0 or 1, not {min(other)!r}")
    if len(set(labels)) < 2:
        raise InputError(f"{path} needs posts of both labels, 0 and 1")
    return [row["text"] for row in rows], list(map(int, labels))


def read_lines(path: Path) -> list[str]:
    """The lines of a text file that are not blank."""
    with find_inputs([path]) as found:
        try:
            text = "\n".join("".join(read_text(each.file, "utf-8")) for each in found.tables)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    return [line for line in text.split("\n") if line.strip()]


def read_texts(path: Path, lang: str) -> list[str]:
    """Posts without authors: the lines of a `.txt`, a table's `text` column, or a PAN corpus's feeds in `lang`."""
    if (
        path.is_dir()
        or inner_suffix(path.name) == ".xml"
        or (path.suffix.lower() == ".zip" and len(list_files(path)) > 1)
    ):
        with open_source(path, InputOptions(lang=lang)) as source:
            return [post for author in read_all(source) if author.lang == lang for post in author.texts]
    if inner_suffix(list_files(path)[0].name) == ".txt":
        return read_lines(path)
    rows = read_columns(path, {"text": ["text"], "lang": ["lang", "language"]}, ["text"])
    return [row["text"] for row in rows if language_code(row["lang"]) in ("", lang)]


def language_of(path: Path) -> str | None:
    """The language that a file's name gives, between dots.

    >>> language_of(Path("founta.en.csv.gz")), language_of(Path("es.txt")), language_of(Path("posts.csv"))
    ('en', 'es', None)
    """
    return next((part for part in path.name.lower().split(".") if part in LANGUAGES), None)


def for_language(paths: Iterable[str | Path], lang: str) -> list[Path]:
    """The files named for this language or for none."""
    return [Path(path) for path in paths if language_of(Path(path)) in (lang, None)]
