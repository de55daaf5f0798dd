"""The shared task's score, as its evaluator computes it, without that program's faults."""

from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.predictions import read_prediction

MISSING = "(missing)"


@dataclass(frozen=True)
class Outcome:
    lang: str
    confusion: Counter[tuple[str, str]]  # authors by true and predicted label

    @property
    def n_correct(self) -> int:
        return sum(n for (true, predicted), n in self.confusion.items() if true == predicted)

    @property
    def accuracy(self) -> Decimal:
        return (Decimal(self.n_correct) / self.confusion.total()).quantize(Decimal("0.0001"), ROUND_HALF_UP)


def evaluate(predictions: Path, truths: dict[str, dict[str, str]]) -> list[Outcome]:
    """Spanish first, as the evaluator has it. Ids match exactly and labels in any case; a missing author is wrong."""
    folders = [lang for lang in LANGUAGES if (predictions / lang).is_dir()]
    if not folders:
        raise InputError(f"{predictions} has no en or es folder: predictions must lie in <folder>/<lang>/<id>.xml")
    if "" in truths and (len(folders) > 1 or len(truths) > 1):
        raise InputError("a truth.txt does not say which language it is for: put it in a folder named en or es")
    outcomes = []
    for lang, truth in sorted(truths.items(), reverse=True):
        if not truth:
            raise InputError(f"the truth for {lang or folders[0]} is empty")
        predicted = _read_folder(predictions / (lang or folders[0]))
        spelling = {label.lower(): label for label in truth.values()}
        pairs = ((label, predicted.get(author, MISSING)) for author, label in truth.items())
        confusion = Counter((spelling[true.lower()], spelling.get(guess.lower(), guess)) for true, guess in pairs)
        outcomes.append(Outcome(lang or folders[0], confusion))
    return outcomes


def prototext(outcomes: list[Outcome]) -> str:
    measures = (pair for outcome in outcomes for pair in (("lang", outcome.lang), ("type", outcome.accuracy)))
    return "".join(f'measure{{\n\tkey:"{key}" \n\tvalue:"{value}"\n}}\n' for key, value in measures)


def _read_folder(folder: Path) -> dict[str, str]:
    labels: dict[str, str] = {}
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        try:
            author, label = read_prediction(path)
        except InputError as error:
            raise InputError(f"{error}. The official evaluator would crash on it: remove it") from error
        if files.setdefault(author, path) != path:
            raise InputError(f"{files[author]} and {path} both predict {author}: remove one")
        labels[author] = label
    return labels
