"""A run is what one model said of some authors: `predict`'s folder, or the table of `score` or `cv`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.label_table import Verdict, read_verdicts
from hsprofile.io.predictions import read_prediction

Truths = dict[str, dict[str, str]]  # labels by language and id


@dataclass(frozen=True)
class Run:
    path: Path
    verdicts: dict[str, dict[str, Verdict]]  # by language and id
    is_table: bool

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        if not path.is_dir():
            return cls(path, read_verdicts(path), is_table=True)
        verdicts = {lang: _read_folder(path / lang) for lang in LANGUAGES if (path / lang).is_dir()}
        if not verdicts:
            raise InputError(f"{path} has no en or es folder: predictions must lie in <folder>/<lang>/<id>.xml")
        return cls(path, verdicts, is_table=False)

    def find(self, lang: str, author: str) -> Verdict | None:
        """A table may have one row for someone who posts in two languages, or name no language at all."""
        if author in self.verdicts.get(lang, ()):
            return self.verdicts[lang][author]
        elsewhere = [verdicts[author] for verdicts in self.verdicts.values() if author in verdicts]
        return elsewhere[0] if self.is_table and len(elsewhere) == 1 else None

    def n_unlabelled(self, truths: Truths) -> int:
        """How many of its authors the truth does not name."""
        labelled = {author for labels in truths.values() for author in labels}
        return sum(author not in labelled for verdicts in self.verdicts.values() for author in verdicts)


def placed(truths: Truths, runs: list[Run]) -> Truths:
    """The truth, with each author who has no language there put under the languages that the runs give them."""
    by_language = {lang: dict(labels) for lang, labels in truths.items() if lang}
    named = {author for labels in by_language.values() for author in labels}
    languages = {lang for run in runs for lang in run.verdicts if lang} or {"all"}
    for author, label in truths.get("", {}).items():
        if author in named:
            continue
        own = {lang for run in runs for lang in languages if author in run.verdicts.get(lang, ())}
        if not own and len(languages) > 1:
            raise InputError(
                f"{author[:60]!r} has no prediction, and the truth does not say which language that counts against: "
                "give it a lang column, put it in a folder named en or es, or pass --lang"
            )
        for lang in own or languages:
            by_language.setdefault(lang, {})[author] = label
    return by_language


def _read_folder(folder: Path) -> dict[str, Verdict]:
    verdicts: dict[str, Verdict] = {}
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        try:
            author, label = read_prediction(path)
        except InputError as error:
            raise InputError(f"{error}. The official evaluator would crash on it: remove it") from error
        if files.setdefault(author, path) != path:
            raise InputError(f"{files[author]} and {path} both predict {author}: remove one")
        verdicts[author] = Verdict(label)
    return verdicts
