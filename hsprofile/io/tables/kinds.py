"""Which reader a file needs."""

import re
from enum import Enum, auto
from pathlib import PurePosixPath

from hsprofile.errors import InputError
from hsprofile.io.files import File
from hsprofile.io.unpack import COMPRESSED, inner_suffix, read_text


class Kind(Enum):
    """The ways in which a table is stored."""

    DELIMITED = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


_KINDS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), Kind.DELIMITED),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), Kind.JSON),
    **dict.fromkeys((".parquet", ".pq"), Kind.PARQUET),
    ".xlsx": Kind.WORKBOOK,
}
SCRIPT_PREFIX = r"window\.[\w.]+\s*="  # X's archive wraps its JSON in an assignment
_JSON_START = re.compile(rf'\s*({SCRIPT_PREFIX}|[\s\[]*\{{\s*["}}])')


def is_table(name: str) -> bool:
    """Whether a file in a folder is taken for a table. Dumps are often named only for their compression.

    >>> is_table("posts.csv"), is_table("RC_2023-01.zst"), is_table("README.txt"), is_table("photos.tar.gz")
    (True, True, False, False)
    """
    suffix = inner_suffix(name)
    return suffix in _KINDS or (PurePosixPath(name.lower()).suffix in COMPRESSED and not suffix[1:].isalpha())


def kind_of(file: File, encoding: str) -> Kind:
    """By the file's name, or else by how its text begins."""
    suffix = inner_suffix(file.name)
    if suffix in _KINDS:
        return _KINDS[suffix]
    could_be_text = suffix in ("", ".txt")
    try:
        if _JSON_START.match(next(read_text(file, encoding))):
            return Kind.JSON
    except InputError:
        if could_be_text:
            raise
    if could_be_text:
        return Kind.DELIMITED
    raise InputError("it is not a table: its name must end in .csv, .tsv, .jsonl, .json, .parquet or .xlsx")
