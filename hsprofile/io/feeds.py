"""From one person's posts, as an input marks them, to the authors that a model is given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import compress
from typing import Any, NamedTuple

from hsprofile.io.author import LANGUAGES, MIXED, clean_label, language_code
from hsprofile.io.languages.settling import settle, settle_singly
from hsprofile.io.options import Grouping
from hsprofile.records import Author, Post, Skipped

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class MarkedFeed(NamedTuple):
    """One person's posts, in plain values that can be sent anywhere."""

    id: str
    where: str
    # `text`, and any other fields of `Post`, with times as microseconds since 1970. May hold each post's `label`.
    columns: Mapping[str, Sequence[Any]]
    lang: str = ""  # like `label`, serves every post unless `columns` has it
    label: str | None = None
    handle: str | None = None

    def authors(self, grouping: Grouping, default_lang: str | None = None) -> list[Author | Skipped]:
        """One author, or one for each language. A feed with nothing to judge is skipped, which is no failure."""
        texts = self.columns["text"]
        marks = self._marks(default_lang or "")
        if self.id or grouping is not Grouping.POSTS:
            langs, objection = settle(texts, marks, grouping)
        else:
            langs, objection = settle_singly(texts, marks), None
        counts = Counter(langs)
        known = sorted(counts.keys() & LANGUAGES.keys(), key=lambda lang: (-counts[lang], lang))
        if not texts:
            return [Author(self.id, self._only_lang(default_lang), (), self.label, self.handle)]
        if grouping is Grouping.POSTS:
            return [self._author(langs, known or [next(iter(LANGUAGES))], with_foreign=True)]
        if objection or not known:
            [(main, _)] = counts.most_common(1)
            cause = objection or f"its posts are in {main[:40]!r}, and hsprofile reads only {' and '.join(LANGUAGES)}"
            n_foreign = len(langs) - sum(counts[lang] for lang in known)
            return [Skipped(self.id, main, self.where, cause, False, self.handle, n_foreign)]
        if grouping is Grouping.BY_PERSON:
            return [self._author(langs, known, with_foreign=True)]
        return [self._author(langs, [lang], with_foreign=lang == known[0]) for lang in sorted(known)]

    def _only_lang(self, default: str | None) -> str:
        return language_code(self.lang) or default or next(iter(LANGUAGES))

    def _marks(self, default: str) -> list[str]:
        tags = self.columns.get("lang")
        if tags is None:
            return [language_code(self.lang) or default] * len(self.columns["text"])
        codes = {tag: language_code(tag or "") or default for tag in set(tags)}
        return [codes[tag] for tag in tags]

    def _author(self, langs: Sequence[str], wanted: Sequence[str], *, with_foreign: bool) -> Author:
        """The posts in the `wanted` languages, the first of which is the author's."""
        columns = {**self.columns, "lang": langs}
        if "time" in columns:
            columns["time"] = [
                None if time is None else _EPOCH + timedelta(microseconds=time) for time in columns["time"]
            ]
        foreign: tuple[Post, ...] = ()
        if not set(langs) <= set(wanted):
            columns.setdefault("row", range(1, len(langs) + 1))
            if with_foreign:
                others = chosen(columns, [lang not in LANGUAGES for lang in langs])
                foreign = tuple(Author(self.id, "", tuple(others["text"]), details=others).posts)
            columns = chosen(columns, [lang in wanted for lang in langs])
        label = _one_label(columns.pop("label", [self.label]))
        if len(wanted) == 1:
            del columns["lang"]
        return Author(self.id, wanted[0], tuple(columns.pop("text")), label, self.handle, columns, foreign)


@dataclass(frozen=True)
class FeedShard:
    """Some of a table's people."""

    feeds: list[MarkedFeed | Skipped]
    grouping: Grouping
    default_lang: str | None

    def read(self) -> list[Author | Skipped]:
        read: list[Author | Skipped] = []
        for feed in self.feeds:
            read += [feed] if isinstance(feed, Skipped) else feed.authors(self.grouping, self.default_lang)
        return read


def chosen(columns: Mapping[str, Sequence[Any]], keep: Sequence[bool]) -> dict[str, Sequence[Any]]:
    """The same columns, with only the posts to `keep`."""
    return {name: list(compress(values, keep)) for name, values in columns.items()}


def _one_label(labels: Sequence[str | None]) -> str | None:
    spellings = sorted(clean_label(label) for label in set(labels) if label)
    if len({spelling.lower() for spelling in spellings}) > 1:
        return MIXED
    return spellings[0] if spellings else None
