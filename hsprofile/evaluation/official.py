"""The shared task's score, as its evaluator computes it, without that program's faults."""

from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

import numpy as np

from hsprofile.errors import InputError
from hsprofile.evaluation.runs import Run, Truths
from hsprofile.io.author import clean_label
from hsprofile.labels import meaning

MISSING, NO_VERDICT = "(missing)", "(no verdict)"


@dataclass(frozen=True)
class Outcome:
    """One run against the truth in one language. Each array has an entry for each author of the truth."""

    lang: str
    true: np.ndarray
    predicted: np.ndarray  # spelt as the truth spells them
    probabilities: np.ndarray  # NaN where the run gives none

    @cached_property
    def right(self) -> np.ndarray:
        return np.asarray(self.true == self.predicted)

    @cached_property
    def confusion(self) -> Counter[tuple[str, str]]:
        """Authors by true and predicted label."""
        return Counter(zip(self.true.tolist(), self.predicted.tolist(), strict=True))

    @property
    def labels(self) -> list[str]:
        return sorted({*self.true.tolist(), *self.predicted.tolist()} - {MISSING, NO_VERDICT})

    @property
    def accuracy(self) -> Decimal:
        return (Decimal(int(self.right.sum())) / len(self.right)).quantize(Decimal("0.0001"), ROUND_HALF_UP)


def evaluate(run: Run, truths: Truths) -> list[Outcome]:
    """Spanish first, as the evaluator has it. Ids match exactly and labels by meaning; a missing author is wrong."""
    return [_outcome(run, lang, truth) for lang, truth in sorted(truths.items(), reverse=True)]


def prototext(outcomes: list[Outcome]) -> str:
    measures = (pair for outcome in outcomes for pair in (("lang", outcome.lang), ("type", outcome.accuracy)))
    return "".join(f'measure{{\n\tkey:"{key}" \n\tvalue:"{value}"\n}}\n' for key, value in measures)


def _outcome(run: Run, lang: str, truth: dict[str, str]) -> Outcome:
    verdicts = [run.find(lang, author) for author in truth]
    _check_labels_match(run, set(truth.values()), {verdict.label for verdict in verdicts if verdict and verdict.label})
    spelling = {meaning(label): label for label in truth.values()}
    true = [spelling[meaning(label)] for label in truth.values()]
    guesses = [MISSING if verdict is None else verdict.label or NO_VERDICT for verdict in verdicts]
    predicted = [spelling.get(meaning(guess), guess) for guess in guesses]
    probabilities = [verdict and verdict.probability for verdict in verdicts]
    return Outcome(lang, np.array(true), np.array(predicted), np.array(probabilities, dtype=float))


def _check_labels_match(run: Run, true: set[str], predicted: set[str]) -> None:
    """Where each side has a label that the other lacks, they are probably two names for one thing."""
    of_truth, of_run = ({meaning(clean_label(label)) for label in labels} for labels in (true, predicted))
    if of_truth - of_run and of_run - of_truth and of_truth | of_run != {"0", "1"}:
        raise InputError(
            f"the truth has the labels {', '.join(sorted(true)[:10])}, but {run.path} has "
            f"{', '.join(sorted(predicted)[:10])}: use the same labels in both"
        )
