"""What the commands that fit models share."""

from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from hsprofile.cli import say
from hsprofile.cli.common import source_of
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.sources import labelled_feeds, language_of, read_all
from hsprofile.recipes import Builder, Options


class Corpus(NamedTuple):
    lang: str
    feeds: list[tuple[str, ...]]
    labels: list[str]
    builder: Builder


def corpora(args: Namespace) -> list[Corpus]:
    """The labelled authors of each language that is wanted and present."""
    with source_of(args, args.input, labels=True) as source:
        authors = read_all(source)
    present = {author.lang for author in authors}
    wanted = sorted(present.intersection([args.lang] if args.lang else LANGUAGES))
    if not wanted:
        raise InputError(
            f"{args.input} has no authors in {args.lang or 'en or es'}, only in {', '.join(sorted(present))}"
        )
    if not args.lang and (others := present.difference(wanted)):
        say(f"left out: authors in {', '.join(sorted(others))}; hsprofile has only English and Spanish")
    by_language = labelled_feeds([author for author in authors if author.lang in wanted])
    return [
        Corpus(lang, feeds, labels, Builder(lang, _options(args, lang, len(wanted)), feeds))
        for lang, (feeds, labels) in sorted(by_language.items())
    ]


def given_options(args: Namespace) -> dict[str, Any]:
    return {field.name: value for field in fields(Options) if (value := vars(args).get(field.name)) not in (None, [])}


def _options(args: Namespace, lang: str, n_languages: int) -> Options:
    given = given_options(args)
    options = Options(**given)
    if n_languages > 1:
        # One set of word vectors is for one language: English, like the published ones, unless its name says otherwise.
        for name in ("elmo", "fasttext"):
            path: Path | None = given.get(name)
            if path and not (path / lang).is_dir() and (language_of(path) or "en") != lang:
                say(f"--{name} {path} is not taken to be for {lang}, which keeps its default")
                options = replace(options, **{name: None})  # type: ignore[arg-type]
    return options


def announce(what: str, folder: Path, backup: Path | None) -> None:
    say(f"saved {what} in {folder}" + (f"\nwhat was there is now in {backup}" if backup else ""))
