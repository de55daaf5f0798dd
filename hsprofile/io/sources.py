"""The one way in: any supported input as authors, labelled posts or plain texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, MIXED, Columns, Source, clean_label, language_code
from hsprofile.io.files import list_files
from hsprofile.io.wanted import Wanted
from hsprofile.records import Author, Skipped

_DEFAULT_COLUMNS = Columns()


@contextmanager
def open_source(
    path: Path,
    *,
    columns: Columns = _DEFAULT_COLUMNS,
    lang: str | None = None,
    labels: bool = False,
    exclude: Path | None = None,
) -> Iterator[Source]:
    """A PAN folder, zip or XML file, or a table. `lang` serves authors who have none; `exclude` is not looked in."""
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if path.is_dir() or path.suffix.lower() in (".xml", ".zip"):
        files = list_files(path, exclude)
        if any(file.name.lower().endswith(".xml") for file in files):
            from hsprofile.io.pan import PanCorpus

            yield PanCorpus(files, lang=lang, labels=labels)
            return
        if path.is_dir() or len(files) != 1:
            raise InputError(f"{path} holds no authors: expected en/<id>.xml or es/<id>.xml in it, or a table's path")
    from hsprofile.io.database import database
    from hsprofile.io.rows import load_file
    from hsprofile.io.table import Table, author_columns

    with database() as (db, scratch):
        load_file(db, path, author_columns(columns), scratch)
        yield Table(db, str(path), lang=lang)


@contextmanager
def open_frame(frame: Any, *, columns: Columns, lang: str | None) -> Iterator[Source]:
    """A pandas or Polars data frame, read by the same rules as a file."""
    from hsprofile.io.database import database
    from hsprofile.io.rows import load_frame
    from hsprofile.io.table import Table, author_columns

    with database() as (db, _):
        load_frame(db, frame, author_columns(columns))
        yield Table(db, "the data frame", lang=lang)


def read_all(source: Source) -> list[Author]:
    """For training and measuring, where a missing author would silently change the result."""
    read = [author for shard in source.shards(1 << 24) for author in shard.read()]
    if skipped := [author for author in read if isinstance(author, Skipped)]:
        raise InputError("\n  ".join([f"{len(skipped)} authors cannot be read:", *map(str, skipped[:20])]))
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
    """A small table's non-empty rows, with "" for what is missing."""
    from hsprofile.io.database import database
    from hsprofile.io.rows import load_file

    if not path.is_file():
        raise InputError(f"{path} does not exist, or is not a file")
    with database() as (db, scratch):
        load_file(db, path, Wanted(names, required), scratch)
        rows = [[(value or "").strip() for value in row] for row in db.sql("FROM rows").fetchall()]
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
    from hsprofile.io.unpack import unpack

    try:
        return [line for line in b"".join(unpack(path, text=True)).decode("utf-8-sig").split("\n") if line.strip()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: save it as UTF-8") from error


def read_texts(path: Path, lang: str) -> list[str]:
    """Posts without authors: the lines of a `.txt`, a table's `text` column, or a PAN corpus's feeds in `lang`."""
    from hsprofile.io.unpack import inner_suffix

    if path.is_dir() or inner_suffix(path) in (".zip", ".xml"):
        with open_source(path, lang=lang) as source:
            return [post for author in read_all(source) if author.lang == lang for post in author.texts]
    if inner_suffix(path) == ".txt":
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
