"""What the commands that fit models share."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile.authors.targets import encode_labels
from hsprofile.cli import say
from hsprofile.cli.options.reading import Reading
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.label_table import plain_id, read_labels, with_labels
from hsprofile.io.sources import labelled_feeds, language_of, read_all
from hsprofile.labels import meaning
from hsprofile.recipes import Builder, Options
from hsprofile.records import Author, Skipped

LabelsFile = Annotated[
    Path | None,
    Parameter(metavar="FILE", help="A table of author and label, such as the report's decisions. Others are left out."),
]


@dataclass(frozen=True)
class Corpus:
    lang: str
    ids: list[str]
    feeds: list[tuple[str, ...]]
    labels: list[str]
    builder: Builder

    def check_trainable(self) -> None:
        """Refuse labels that are too few, before any language's long fit."""
        try:
            encode_labels(self.labels)
        except InputError as error:
            raise InputError(f"in {self.lang}, {error}. Label more authors, or pass --lang for the other") from error


def corpora(input: Path, reading: Reading, options: Options, labels: Path | None = None) -> list[Corpus]:
    """The labelled authors of each language that is wanted and present."""
    if labels:
        authors = _decided(input, reading, labels)
    else:
        with reading.open(input, labels=True) as source:
            authors = read_all(source)
    present = {author.lang for author in authors}
    wanted = sorted(present.intersection([reading.lang] if reading.lang else LANGUAGES))
    if not wanted:
        others = ", ".join(sorted(present))
        raise InputError(f"{input} has no authors in {reading.lang or 'en or es'}, only in {others}")
    if not reading.lang and (unwanted := present.difference(wanted)):
        say(f"left out: authors in {', '.join(sorted(unwanted))}; hsprofile has only English and Spanish")

    found = []
    spellings: dict[str, str] = {}
    for lang, (feeds, given) in sorted(labelled_feeds([each for each in authors if each.lang in wanted]).items()):
        ids = [author.id for author in authors if author.lang == lang]
        spelt_alike = [spellings.setdefault(meaning(label), label) for label in given]
        builder = Builder(lang, _options(options, lang, len(wanted)), feeds)
        found.append(Corpus(lang, ids, feeds, spelt_alike, builder))
    return found


def _decided(input: Path, reading: Reading, path: Path) -> list[Author]:
    """The authors whom the file labels. A large input is not held whole."""
    labels = read_labels(path)
    named = {author for by_author in labels.values() for author in by_author}
    with reading.open(input, labels=False) as source:
        read = [author for shard in source.shards(1 << 24) for author in shard.read() if plain_id(author.id) in named]
        n_authors = len(source)
    for author in read:
        if isinstance(author, Skipped):
            say(f"left out: {author}")
    decided = with_labels([author for author in read if isinstance(author, Author)], labels)
    if not decided:
        raise InputError(f"{path} labels none of the authors in {input}: its ids and languages must match theirs")
    if (n_undecided := n_authors - len(decided) - sum(isinstance(author, Skipped) for author in read)) > 0:
        say(f"left out: {n_undecided:,} of {n_authors:,} authors, who have no label in {path}")
    if absent := named - {plain_id(author.id) for author in read}:
        say(f"warning: {len(absent):,} of the authors in {path} are not in {input}, such as {min(absent)[:60]!r}")
    return decided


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
