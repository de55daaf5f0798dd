"""How the input is read."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter

from hsprofile.cli.options.values import Language
from hsprofile.io.author import Columns, Source
from hsprofile.io.sources import open_source


@Parameter(name="*", group="Reading the input")
@dataclass(frozen=True, kw_only=True)
class Reading:
    lang: Language | None = None
    """The language of authors who have none. Commands that fit models use only this language."""
    author_column: str = "author"
    """A table's column of author ids."""
    text_column: str = "text"
    """A table's column of posts."""
    lang_column: str | None = None
    """A table's column of languages (default: lang)."""
    label_column: str | None = None
    """A table's column of labels (default: label)."""

    @property
    def columns(self) -> Columns:
        return Columns(author=self.author_column, text=self.text_column, lang=self.lang_column, label=self.label_column)

    def open(self, path: Path, *, labels: bool, exclude: Path | None = None) -> AbstractContextManager[Source]:
        return open_source(path, columns=self.columns, lang=self.lang, labels=labels, exclude=exclude)
