"""What the commands that fit models share."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hsprofile.cli import say
from hsprofile.cli.options.reading import Reading
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.sources import labelled_feeds, language_of, read_all
from hsprofile.recipes import Builder, Options


class Corpus(NamedTuple):
    lang: str
    feeds: list[tuple[str, ...]]
    labels: list[str]
    builder: Builder


def corpora(input: Path, reading: Reading, options: Options) -> list[Corpus]:
    """The labelled authors of each language that is wanted and present."""
    with reading.open(input, labels=True) as source:
        authors = read_all(source)
    present = {author.lang for author in authors}
    wanted = sorted(present.intersection([reading.lang] if reading.lang else LANGUAGES))
    if not wanted:
        raise InputError(
            f"{input} has no authors in {reading.lang or 'en or es'}, only in {', '.join(sorted(present))}"
        )
    if not reading.lang and (others := present.difference(wanted)):
        say(f"left out: authors in {', '.join(sorted(others))}; hsprofile has only English and Spanish")
    by_language = labelled_feeds([author for author in authors if author.lang in wanted])
    return [
        Corpus(lang, feeds, labels, Builder(lang, _options(options, lang, len(wanted)), feeds))
        for lang, (feeds, labels) in sorted(by_language.items())
    ]


def _options(options: Options, lang: str, n_languages: int) -> Options:
    if n_languages > 1:
        # One set of word vectors is for one language: English, like the published ones, unless its name says otherwise.
        for name in ("elmo", "fasttext"):
            path: Path | None = getattr(options, name)
            if path and not (path / lang).is_dir() and (language_of(path) or "en") != lang:
                say(f"--{name} {path} is not taken to be for {lang}, which keeps its default")
                options = replace(options, **{name: None})  # type: ignore[arg-type]
    return options


def announce(what: str, folder: Path, backup: Path | None) -> None:
    say(f"saved {what} in {folder}" + (f"\nwhat was there is now in {backup}" if backup else ""))
