"""How the input is read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile.cli import say
from hsprofile.cli.options.values import Language
from hsprofile.io.author import Source
from hsprofile.io.options import Columns, Grouping, InputOptions
from hsprofile.io.sources import open_source

_Column = Annotated[str | None, Parameter(metavar="NAME")]
_Date = Annotated[str | None, Parameter(metavar="DATE")]


@Parameter(name="*", group="Reading the input")
@dataclass(frozen=True, kw_only=True)
class Reading:
    lang: Language | None = None
    """The language of posts marked with none (default: identified). Commands that fit models use only this one."""
    author_column: _Column = None
    """A table's column of author ids, or a dotted path such as user.name (default: author)."""
    text_column: _Column = None
    """A table's column of posts (default: text)."""
    lang_column: _Column = None
    """A table's column of languages (default: lang)."""
    label_column: _Column = None
    """A table's column of labels (default: label)."""
    id_column: _Column = None
    """A table's column of post ids (default: id)."""
    time_column: _Column = None
    """A table's column of times (default: time)."""
    link_column: _Column = None
    """A table's column of links to the posts (default: link)."""
    encoding: Annotated[str, Parameter(metavar="NAME")] = "utf-8"
    """The encoding of text that has no byte-order mark, such as cp1252."""
    since: _Date = None
    """Leave out posts from before this date or time, such as 2024-01-31 (in UTC)."""
    until: _Date = None
    """Leave out posts from after this date or time."""
    no_reposts: bool = False
    """Leave out retweets, boosts and other reposts."""

    @property
    def columns(self) -> Columns:
        return Columns(
            author=self.author_column,
            text=self.text_column,
            lang=self.lang_column,
            label=self.label_column,
            id=self.id_column,
            time=self.time_column,
            link=self.link_column,
        )

    @property
    def options(self) -> InputOptions:
        return InputOptions(
            columns=self.columns,
            lang=self.lang,
            encoding=self.encoding,
            since=self.since,
            until=self.until,
            reposts=not self.no_reposts,
        )

    @contextmanager
    def open(
        self,
        paths: Path | Sequence[Path],
        grouping: Grouping = Grouping.AS_MARKED,
        *,
        labels: bool = False,
        trust_folders: bool = False,
        exclude: Path | None = None,
    ) -> Iterator[Source]:
        """As `open_source`, and says at the end what was read and passed over."""
        with open_source(
            paths, self.options, grouping=grouping, labels=labels, trust_folders=trust_folders, exclude=exclude
        ) as source:
            yield source
            if source.summary:
                say(source.summary)
