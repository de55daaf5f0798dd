"""The authors' files in a PAN corpus, each with its language and label."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, language_code
from hsprofile.io.files import File
from hsprofile.io.pan_xml import is_prediction, parse_xml


class Entry(NamedTuple):
    """One XML file."""

    lang: str
    id: str
    file: File
    number: int  # among the corpus's authors' files
    label: str | None
    fault: str | None


def list_entries(files: Sequence[File], lang: str | None, truths: Mapping[str, Mapping[str, str]]) -> list[Entry]:
    """`lang` serves files that give none. `truths` holds labels by language and id."""
    entries: list[Entry] = []
    first: dict[tuple[str, str], File] = {}
    for number, file in enumerate(_authors_files(files)):
        key = language, author = _language(file, lang), file.name.rpartition("/")[2][: -len(".xml")]
        fault = f"{first[key]} has the same id" if key in first else None
        first.setdefault(key, file)
        label = truths.get(language, truths.get("", {})).get(author)
        entries.append(Entry(language, author, file, number, label, fault))
    present = {language for language, _ in first}
    absent = [a for code in present for a in truths.get(code, truths.get("", {})) if (code, a) not in first]
    if absent and (len(present) == 1 or "" not in truths):
        warnings.warn(f"{len(absent)} authors in the truth have no XML file, such as {min(absent)}", stacklevel=2)
    return entries


def _authors_files(files: Sequence[File]) -> list[File]:
    """The XML files, less any folders of predictions that an earlier run wrote beside them."""
    folders = defaultdict(list)
    for file in files:
        if file.name.lower().endswith(".xml"):
            folders[os.path.dirname(str(file))].append(file)
    with_posts = [members for members in folders.values() if not all(map(is_prediction, members))]
    return [file for members in with_posts or folders.values() for file in members]


def _language(file: File, default: str | None) -> str:
    """The folder's, or else the file's own, or else the default. That never covers a subfolder such as `fr`."""
    if (folder := language_code(file.folder)) in LANGUAGES:
        return folder
    with suppress(InputError):  # named when the author is read
        if declared := language_code(parse_xml(file.read()).get("lang", "")):
            return declared
    return folder if "/" in file.name and re.fullmatch("[a-z]{2}", folder) else default or ""
