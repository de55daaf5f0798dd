"""From the paths that a user gave to the files that hold posts."""

import re
import shutil
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from hsprofile.errors import InputError
from hsprofile.io.exports import archive
from hsprofile.io.files import File, list_files
from hsprofile.io.tables.kinds import is_table

STANDARD_INPUT = Path("-")
# A stream has no name to say what it holds, so its first bytes do.
_SIGNATURES = {
    rb"\x1f\x8b": ".gz",
    rb"BZh\d1AY": ".bz2",
    rb"\xfd7zXZ": ".xz",
    rb"\x28\xb5\x2f\xfd": ".zst",
    rb"PAR1": ".parquet",
    rb"PK\x03\x04": ".zip",
}


class Input(NamedTuple):
    """One file of posts."""

    name: str  # as the user knows it
    file: File
    neighbours: Sequence[File] = ()  # all that its folder or zip holds, if it was found in one


class Found(NamedTuple):
    """What the paths hold: the files of PAN corpora, or else tables and exports."""

    corpus: list[File]
    tables: list[Input]


@contextmanager
def find_inputs(paths: Sequence[Path], exclude: Path | None = None) -> Iterator[Found]:
    """Each file once, in the order given. `exclude` is not looked at, and streams are kept until the block ends."""
    corpus: list[File] = []
    tables: dict[File, Input] = {}
    with ExitStack() as stack:
        for given in dict.fromkeys(paths):
            path = stack.enter_context(_as_file(given))
            name = "standard input" if given == STANDARD_INPUT else str(given)
            files = list_files(path, exclude)
            if any(file.name.lower().endswith(".xml") for file in files) and not archive.post_files(files):
                corpus += files
                continue
            is_container = path.is_dir() or path.suffix.lower() == ".zip"
            found = list(_tables_among(files, name)) if is_container else [Input(name, files[0])]
            if not found:
                raise InputError(f"{name} holds no authors: expected en/<id>.xml, es/<id>.xml, tables or exports in it")
            tables |= {each.file: each for each in found}
        if corpus and tables:
            raise InputError("a PAN corpus cannot be read together with tables or exports: give one kind at a time")
        yield Found(list(dict.fromkeys(corpus)), list(tables.values()))


def _tables_among(files: Sequence[File], container: str) -> Iterator[Input]:
    archived = set(archive.post_files(files))
    archives = tuple(archive.top_folder(file) for file in archived)
    for file in files:
        name = f"{container}/{file.name}"
        if file.name.startswith(archives) and file not in archived and "/" in file.name:
            continue  # an archive's media, and the page that shows it
        if file.name.lower().endswith(".zip") and not file.zipped:
            yield from _tables_among(list_files(Path(str(file))), name)
        elif file in archived or is_table(file.name) or (file.zipped and len(files) == 1):
            yield Input(name, file, files)


@contextmanager
def _as_file(path: Path) -> Iterator[Path]:
    """The path itself, or a copy of what a pipe holds, because readers look at a file more than once."""
    if path != STANDARD_INPUT and not path.exists():
        raise InputError(f"{path} does not exist")
    if path != STANDARD_INPUT and (path.is_dir() or path.is_file()):
        yield path
        return
    with TemporaryDirectory(prefix="hsprofile-") as scratch:
        copy = Path(scratch, "stream")
        if path == STANDARD_INPUT:
            _save(sys.stdin.buffer, copy)
        else:
            with path.open("rb") as pipe:
                _save(pipe, copy)
        yield copy.rename(copy.with_suffix(_suffix_for(copy)))


def _save(stream: IO[bytes], path: Path) -> None:
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file)


def _suffix_for(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(8)
    suffix = next((suffix for signature, suffix in _SIGNATURES.items() if re.match(signature, head)), "")
    is_workbook = suffix == ".zip" and zipfile.is_zipfile(path) and zipfile.Path(path, "xl/workbook.xml").exists()
    return ".xlsx" if is_workbook else suffix
