"""The files of an X account archive, which keeps the account, its posts and their long texts apart."""

import re
from collections.abc import Sequence
from pathlib import Path

from hsprofile.io.files import File

_POSTS = re.compile(r"(^|/)tweets?(-part\d+)?\.js$")


def post_files(files: Sequence[File]) -> list[File]:
    """Those that hold an archive's posts."""
    return [file for file in files if _POSTS.search(file.name)]


def top_folder(file: File) -> str:
    """The start of the name of every file in the same archive."""
    return _folder(file).removesuffix("data/")


def beside(file: File, neighbours: Sequence[File], stem: str) -> list[File]:
    """The archive's files of another kind, such as `account`, even where only its posts were named."""
    if not neighbours:
        neighbours = [File(file.root, path.name, path.stat().st_size) for path in Path(file.root).glob(f"{stem}*.js")]
    name = re.compile(rf"{re.escape(_folder(file))}{stem}(-part\d+)?\.js")
    return [neighbour for neighbour in neighbours if name.fullmatch(neighbour.name)]


def _folder(file: File) -> str:
    folder, slash, _ = file.name.rpartition("/")
    return folder + slash
