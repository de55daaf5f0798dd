"""Authors' labels and weights, checked as scikit-learn checks them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from hsprofile.errors import InputError

MIN_AUTHORS_PER_LABEL = 2


def label_array(y: ArrayLike, n_feeds: int) -> np.ndarray:
    """One label for each feed. A single column is taken too, with scikit-learn's warning."""
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import column_or_1d

    if y is None:
        raise InputError("a profiler requires y to be passed, but the target y is None")
    try:
        # As objects, since numpy would turn a NaN among strings into the label "nan".
        given = column_or_1d(np.asarray(list(y) if isinstance(y, Iterator) else y, dtype=object), warn=True).tolist()
        if any(map(_is_missing, given)):
            raise ValueError("Input y contains NaN, None or infinity. Leave out the authors who have no label")
        labels = np.array(given)
        check_classification_targets(labels)
    except ValueError as error:
        raise InputError(f"y must hold one label for each feed: {error}") from error
    if len(labels) != n_feeds:
        raise InputError(f"there are {n_feeds} feeds but {len(labels)} labels")
    return labels


def weight_array(sample_weight: ArrayLike | None, n_feeds: int) -> np.ndarray:
    weights = np.ones(n_feeds) if sample_weight is None else np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_feeds,) or not np.isfinite(weights).all() or (weights < 0).any():
        raise InputError(f"sample_weight must hold a number from 0 up for each of the {n_feeds} feeds")
    if n_feeds and not weights.any():
        raise InputError("sample_weight must hold at least one weight above zero")
    return weights


def encode_labels(labels: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels, sorted, and each author's position among them."""
    classes, targets, counts = np.unique(labels, return_inverse=True, return_counts=True)
    if len(counts) < 2 or counts.min() < MIN_AUTHORS_PER_LABEL:
        found = ", ".join(f"{n} labelled {label}" for label, n in zip(classes[:10], counts, strict=False))
        raise InputError(
            f"training needs two labels or more, with {MIN_AUTHORS_PER_LABEL} authors in each class: "
            f"found {found or 'none'}"
        )
    return classes, targets


def _is_missing(label: object) -> bool:
    if isinstance(label, float | np.floating):
        return not np.isfinite(label)
    return label is None or type(label).__name__ == "NAType"  # pandas' NA, without importing pandas
