"""A PAN corpus: one XML file an author, usually in a folder for each language."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, batches, language_code
from hsprofile.io.files import File
from hsprofile.io.truth import read_truths
from hsprofile.records import Author, Skipped


def parse_xml(data: bytes) -> etree._Element:
    """Nothing is fetched, and libxml2 itself caps entity expansion, and depth at 256."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)  # type: ignore[arg-type]
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"it is not well-formed XML: {error.msg}" if data else "it is empty") from error


class Entry(NamedTuple):
    lang: str
    id: str
    file: File
    label: str | None
    fault: str | None

    def read(self) -> Author | Skipped:
        try:
            return Author(self.id, self.lang, self._posts(), self.label)
        except InputError as error:
            return Skipped(self.id, self.lang, str(self.file), str(error))

    def _posts(self) -> tuple[str, ...]:
        if self.fault:
            raise InputError(self.fault)
        root = parse_xml(self.file.read())
        documents = root.iter("{*}document", "{*}Document", "{*}DOCUMENT")
        posts = tuple("".join(map(str, post.itertext())) if len(post) else post.text or "" for post in documents)
        if not posts and (_holds_something_else(root) or (len(root) == 0 and root.get("type"))):
            raise InputError("it is not an <author> with posts in <document> elements")
        if cause := limits.excess(len(posts), max(map(len, posts), default=0), 0):
            raise InputError(cause)
        if not self.lang:
            raise InputError("its language is unknown: put it in a folder named en or es, or pass --lang")
        if (declared := language_code(root.get("lang", ""))) not in ("", self.lang):
            raise InputError(f'it says lang="{declared}" but lies in the folder for {self.lang}')
        return posts


def _holds_something_else(root: etree._Element) -> bool:
    return not re.search(r"(?i)author$", root.tag) or any(text.strip() for text in root.itertext())


@dataclass(frozen=True)
class PanShard:
    entries: list[Entry]

    def read(self) -> list[Author | Skipped]:
        return [entry.read() for entry in self.entries]


class PanCorpus:
    def __init__(self, files: list[File], *, lang: str | None, labels: bool) -> None:
        truths = read_truths(files) if labels else {}
        self._entries: list[Entry] = []
        first: dict[tuple[str, str], File] = {}
        for file in files:
            if file.name.lower().endswith(".xml"):
                key = language, author = _language(file, lang), file.name.rpartition("/")[2][: -len(".xml")]
                fault = f"{first[key]} has the same id" if key in first else None
                first.setdefault(key, file)
                label = truths.get(language, truths.get("", {})).get(author)
                self._entries.append(Entry(language, author, file, label, fault))
        self._entries.sort(key=lambda entry: entry[:3])
        present = {language for language, _ in first}
        absent = [a for code in present for a in truths.get(code, truths.get("", {})) if (code, a) not in first]
        if absent and (len(present) == 1 or "" not in truths):
            warnings.warn(f"{len(absent)} authors in the truth have no XML file, such as {min(absent)}", stacklevel=2)

    def __len__(self) -> int:
        return len(self._entries)

    def keys(self) -> Iterator[tuple[str, str]]:
        return ((entry.lang, entry.id) for entry in self._entries)

    def shards(self, n_bytes: int) -> Iterator[PanShard]:
        return map(PanShard, batches(self._entries, lambda entry: entry.file.size, n_bytes))


def _language(file: File, default: str | None) -> str:
    """The folder's, or else the file's own, or else the default. That never covers a subfolder such as `fr`."""
    if (folder := language_code(file.folder)) in LANGUAGES:
        return folder
    with suppress(InputError):  # named when the author is read
        if declared := language_code(parse_xml(file.read()).get("lang", "")):
            return declared
    return folder if "/" in file.name and re.fullmatch("[a-z]{2}", folder) else default or ""
