"""Set the classifier's probabilities, its cut and its gates, on posts that it has not learned from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hsprofile.posts.classifier import PostClassifier, sigmoid
from hsprofile.posts.labels import HATE
from hsprofile.posts.training.examples import Example
from hsprofile.posts.training.teaching import Lesson

MIN_HATEFUL = 30  # with fewer held-out hateful posts, nothing below can be estimated
WANTED_PRECISION = 0.78
KEPT_BY_SCREEN, KEPT_BY_EARLY_HEAD = 0.97, 0.99  # of the posts that the whole network calls hateful


def can_calibrate(held_out: Sequence[Example]) -> bool:
    labels = [example.hate for example in held_out]
    return min(labels.count(0), labels.count(1)) >= MIN_HATEFUL


def calibrated(classifier: PostClassifier, held_out: Sequence[Example], answers: Lesson) -> PostClassifier:
    """`answers` are the whole network's, for the held-out examples."""
    labels = np.array([example.hate for example in held_out])
    # Whole feeds have hateful posts at their natural rate. Posts that were picked for labelling do not.
    in_feeds = np.array([bool(example.author) for example in held_out])
    natural = in_feeds if can_calibrate([example for example in held_out if example.author]) else ~np.isnan(labels)
    slope, offset = platt_scaling(answers.logits[natural, HATE], labels[natural])
    classifier = replace(classifier, slope=slope, offset=offset)

    probabilities = classifier.probabilities(answers.logits)
    clear = natural & np.isin(labels, (0, 1))
    cut = lowest_cut(probabilities[clear], labels[clear] == 1)
    found = probabilities >= cut
    if not found.any():
        return replace(classifier, cut=cut)
    screen_logits = classifier.screen.logits(answers.texts)[:, HATE]
    early_head = classifier.reader.early.head
    early_logits = answers.early_vectors[found] @ early_head.weights[HATE] + early_head.bias[HATE]
    cut_logit = (np.log(cut / (1 - cut)) - offset) / slope  # no shortcut may call a post hateful by itself
    reader = replace(classifier.reader, gate=float(min(np.quantile(early_logits, 1 - KEPT_BY_EARLY_HEAD), cut_logit)))
    gate = float(min(np.quantile(screen_logits[found], 1 - KEPT_BY_SCREEN), cut_logit))

    cleared = natural & (screen_logits < gate)
    n_expected = sigmoid(slope * screen_logits[cleared] + offset).sum()
    shift = min(0.0, float(np.log((labels[cleared].sum() + 1) / (n_expected + 1))))
    return replace(classifier, cut=cut, gate=gate, cleared_shift=shift, reader=reader)


def platt_scaling(logits: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The slope and offset for which sigmoid(slope * logit + offset) fits labels between 0 and 1 best."""
    from sklearn.linear_model import LogisticRegression

    twice, outcomes = np.tile(logits, 2)[:, None], np.repeat([1, 0], len(logits))
    fitted = LogisticRegression(C=100).fit(twice, outcomes, np.r_[labels, 1 - labels])
    return max(float(fitted.coef_[0, 0]), 1e-3), float(fitted.intercept_[0])


def lowest_cut(probabilities: np.ndarray, hateful: np.ndarray) -> float:
    """The lowest cut at which the posts called hateful have the wanted precision; one half if none has."""
    order = np.argsort(-probabilities)
    precisions = hateful[order].cumsum() / np.arange(1, len(order) + 1)
    good = np.flatnonzero(precisions >= WANTED_PRECISION)
    return float(probabilities[order[good[-1]]].clip(0.05, 0.95)) if len(good) else 0.5
