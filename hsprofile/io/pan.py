"""A PAN corpus: one XML file an author, usually in a folder for each language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from hsprofile.errors import InputError
from hsprofile.io.author import batches
from hsprofile.io.feeds import MarkedFeed, chosen
from hsprofile.io.files import File
from hsprofile.io.options import Grouping, InputOptions
from hsprofile.io.pan_entries import Entry, list_entries
from hsprofile.io.pan_xml import read_documents
from hsprofile.io.truth import read_truths
from hsprofile.records import Author, Skipped

_RETWEET_MARKS = ("RT #USER#", "RT @")


@dataclass(frozen=True)
class PanShard:
    """Some people, each with their files: one, or one for each language where those are judged together."""

    people: list[list[Entry]]
    grouping: Grouping
    reposts: bool

    def read(self) -> list[Author | Skipped]:
        return [author for entries in self.people for author in self._read(entries)]

    def _read(self, entries: list[Entry]) -> list[Author | Skipped]:
        feeds, skipped = [], []
        for entry in entries:
            try:
                feeds.append(MarkedFeed(entry.id, str(entry.file), self._columns(entry), entry.lang, entry.label))
            except InputError as error:
                skipped.append(Skipped(entry.id, entry.lang, str(entry.file), str(error)))
        return [*(_joined(feeds).authors(self.grouping) if feeds else []), *skipped]

    def _columns(self, entry: Entry) -> dict[str, Sequence[Any]]:
        if entry.fault:
            raise InputError(entry.fault)
        texts = read_documents(entry.file, entry.lang)
        is_repost = [text.startswith(_RETWEET_MARKS) for text in texts]
        rows, files = range(1, len(texts) + 1), [entry.number] * len(texts)
        columns: dict[str, Sequence[Any]] = {"text": texts, "row": rows, "repost": is_repost, "file": files}
        return columns if self.reposts else chosen(columns, [not repost for repost in is_repost])


def _joined(feeds: list[MarkedFeed]) -> MarkedFeed:
    if len(feeds) == 1:
        return feeds[0]
    columns = {name: [value for feed in feeds for value in feed.columns[name]] for name in feeds[0].columns}
    columns["lang"] = [feed.lang for feed in feeds for _ in feed.columns["text"]]
    columns["label"] = [feed.label for feed in feeds for _ in feed.columns["text"]]
    return feeds[0]._replace(columns=columns)


class PanCorpus:
    """The authors in some folders or zips. With `labels`, their truth files are read too."""

    summary = None

    def __init__(self, files: list[File], options: InputOptions, grouping: Grouping, *, labels: bool) -> None:
        if options.has_period:
            raise InputError("a PAN corpus does not say when its posts were written, so no period can be chosen")
        self._grouping, self._reposts = grouping, options.reposts
        entries = list_entries(files, options.lang, read_truths(files) if labels else {})
        self.files = [str(entry.file) for entry in entries]
        people = defaultdict(list)
        for entry in sorted(entries):
            people[entry.id if grouping is Grouping.BY_PERSON else entry.number].append(entry)
        self._people = list(people.values())
        self.n_bytes = sum(entry.file.size for entry in entries)

    def __len__(self) -> int:
        return len(self._people)

    def ids(self) -> Iterator[str]:
        return (entries[0].id for entries in self._people)

    def keys(self) -> Iterator[tuple[str, str]]:
        entries = [entry for entries in self._people for entry in entries]
        if self._grouping is Grouping.AS_MARKED and all(entry.lang for entry in entries):
            return ((entry.lang, entry.id) for entry in entries)
        return ((author.lang, author.id) for shard in self.shards(1 << 22) for author in shard.read())

    def shards(self, n_bytes: int) -> Iterator[PanShard]:
        for batch in batches(self._people, lambda entries: sum(entry.file.size for entry in entries), n_bytes):
            yield PanShard(batch, self._grouping, self._reposts)
