"""What can be said of the input's own labels before the reviewer chooses a cut."""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np

from hsprofile.authors.task_model import TaskModel
from hsprofile.evaluation.metrics import Bin, reliability
from hsprofile.labels import meaning
from hsprofile.report.shapes import Row, Terms


def match_labels(rows: Sequence[Row], labels: Sequence[str]) -> None:
    """Spell the rows' true labels as the model does, and warn of those that it lacks."""
    spelling = {meaning(label): label for label in labels}
    for row in rows:
        row["truth"] = row["truth"] and spelling.get(meaning(row["truth"]), row["truth"])
    if unknown := Counter(row["truth"] for row in rows if row["truth"] and row["truth"] not in labels):
        warnings.warn(
            f"{unknown.total():,} authors' labels are not checked against the verdicts: the model has "
            f"{', '.join(labels)}, and they have {', '.join(label[:40] for label in sorted(unknown)[:5])}",
            stacklevel=2,
        )


def calibration(rows: Sequence[Row], terms: Terms) -> list[Bin]:
    """Over the authors who have a verdict and one of the model's labels."""
    checked = [row for row in rows if row["label"] is not None and row["truth"] in terms["labels"]]
    probabilities = np.array([row["probability"] for row in checked])
    outcomes = np.array([row["truth"] == (terms["positive"] or row["label"]) for row in checked])
    return reliability(probabilities, outcomes)


def look_like_training_authors(rows: Sequence[Row], models: Sequence[TaskModel]) -> bool:
    """Whether, in some language, each label has exactly as many authors as it had in training.

    A saved model holds no ids or posts, so these counts are all that there is to go by.
    """
    found = Counter((row["lang"], row["truth"]) for row in rows)
    trained_on = [(lang, counts) for model in models for lang, counts in model.counts.items()]
    return any(all(found[lang, label] == n for label, n in counts.items()) for lang, counts in trained_on)
