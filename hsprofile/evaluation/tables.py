"""The tables that `evaluate` prints."""

import math

import numpy as np

from hsprofile import markdown
from hsprofile.errors import InputError
from hsprofile.evaluation import figures
from hsprofile.evaluation.official import Outcome
from hsprofile.labels import meaning
from hsprofile.uncertainty import wilson


def accuracy(outcomes: list[Outcome]) -> str:
    rows: list[list[object]] = []
    for outcome in outcomes:
        n_right, n_authors = int(outcome.right.sum()), len(outcome.right)
        low, high = wilson(n_right / n_authors, n_authors)
        rows.append([outcome.lang, outcome.accuracy, f"{low:.3f} to {high:.3f}", f"{n_right} of {n_authors}"])
    mean = sum(outcome.accuracy for outcome in outcomes) / len(outcomes)
    return markdown.table(["lang", "accuracy", "95% interval", "right"], [*rows, ["mean", f"{mean:.4f}", "", ""]])


def retrieval(outcomes: list[Outcome], positive: str | None) -> str:
    """A row for the positive label in each language, or for each label where none is positive."""
    known = {meaning(label) for outcome in outcomes for label in outcome.labels}
    if positive is not None and meaning(positive) not in known:
        raise InputError(f"--positive must be one of the labels: {', '.join(sorted(known))}")
    wanted = meaning(positive or "1") if positive or known <= {"0", "1"} else None
    has_auc = wanted is not None and not all(np.isnan(outcome.probabilities).all() for outcome in outcomes)
    rows = []
    for outcome in outcomes:
        spelling = {meaning(label): label for label in outcome.labels}
        overall = [figures.balanced_accuracy(outcome), figures.majority_baseline(outcome)]
        for label in [spelling.get(wanted, wanted)] if wanted else outcome.labels:
            ranking = [figures.auc(outcome, label)] if has_auc else []
            values = [*figures.retrieval(outcome, label), *overall, *ranking]
            rows.append([outcome.lang, label, *("" if math.isnan(value) else f"{value:.3f}" for value in values)])
    header = ["lang", "label", "precision", "recall", "F1", "balanced accuracy", "majority baseline"]
    return markdown.table([*header, "AUC"] if has_auc else header, rows)


def confusion(outcome: Outcome) -> str:
    true = sorted({label for label, _ in outcome.confusion})
    predicted = [*true, *sorted({label for _, label in outcome.confusion}.difference(true))]
    rows = ([f"true {row}", *(outcome.confusion[row, column] for column in predicted)] for row in true)
    return markdown.table([outcome.lang, *(f"predicted {label}" for label in predicted)], rows)


def comparison(firsts: list[Outcome], seconds: list[Outcome]) -> str:
    """Two runs' outcomes against the same truth, in each language and in all together."""
    pairs = {first.lang: (first.right, second.right) for first, second in zip(firsts, seconds, strict=True)}
    if len(pairs) > 1:
        pairs["all"] = np.concatenate([each.right for each in firsts]), np.concatenate([each.right for each in seconds])
    rows = []
    for lang, (first, second) in pairs.items():
        found = figures.compare(first, second)
        gain = f"{second.mean() - first.mean():+.4f}"
        rows.append([lang, gain, found.only_first, found.only_second, f"{found.p_value:.3g}"])
    header = ["lang", "accuracy: second less first", "only first right", "only second right", "p (McNemar)"]
    return markdown.table(header, rows)
