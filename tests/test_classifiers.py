"""What every profiler promises as a scikit-learn classifier."""

import functools
import pickle
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import DataConversionWarning, NotFittedError
from sklearn.utils import estimator_checks

import hsprofile
import invented
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator, learned

FEEDS, LABELS = invented.feeds(16, 8)
NEW, NEW_LABELS = invented.feeds(6, 8, seed=1)


@pytest.fixture(scope="module", params=["logistic", "svm", "forest"])
def unfitted(request):
    recipe = hsprofile.recipe("evidence", "en", features=["unigrams"], classifier=request.param)
    return recipe.set_params(classifier__n_trees=25) if request.param == "forest" else recipe


@pytest.fixture(scope="module")
def fitted(unfitted):
    return clone(unfitted).fit(FEEDS, y=LABELS)


@dataclass(kw_only=True, eq=False)
class OnNumbers(Estimator):
    """Most of scikit-learn's checks pass rows of numbers. This spells each row as a feed, and changes nothing else."""

    profiler: object
    classes_: np.ndarray = learned()

    def fit(self, X, y, sample_weight=None):
        self.fitted_ = clone(self.profiler).fit(spelt(X), y, sample_weight)
        self.classes_ = self.fitted_.classes_
        return self

    def predict(self, X):
        return getattr(self, "fitted_", self.profiler).predict(spelt(X))

    def predict_proba(self, X):
        return getattr(self, "fitted_", self.profiler).predict_proba(spelt(X))

    def score(self, X, y):
        return self.fitted_.score(spelt(X), y)


def spelt(rows):
    return [
        [f"word c{column}v{np.floor(2 * value):.0f}" for column, value in enumerate(row)] for row in np.asarray(rows)
    ]


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_valid_tag_types",
        "check_get_params_invariance",
        "check_estimator_tags_renamed",
    ],
)
def test_scikit_learns_checks_of_settings(unfitted, check):
    getattr(estimator_checks, check)(type(unfitted).__name__, unfitted)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "check",
    [
        "check_classifiers_one_label",
        "check_classifiers_regression_target",
        "check_estimators_fit_returns_self",
        "check_estimators_pickle",
        "check_estimators_unfitted",
        "check_fit_check_is_fitted",
        "check_fit_idempotent",
        "check_fit_score_takes_y",
        "check_methods_sample_order_invariance",
        "check_methods_subset_invariance",
        "check_requires_y_none",
        "check_sample_weights_list",
        "check_sample_weights_not_overwritten",
        "check_sample_weights_pandas_series",
        "check_sample_weights_shape",
        "check_supervised_y_2d",
        "check_supervised_y_no_nan",
    ],
)
def test_scikit_learns_checks_of_fitting(unfitted, check):
    getattr(estimator_checks, check)(type(unfitted).__name__, OnNumbers(profiler=unfitted))


def test_it_is_a_classifier_whose_probabilities_sum_to_one(fitted):
    assert is_classifier(fitted)
    assert fitted.predict(NEW).tolist() == NEW_LABELS
    np.testing.assert_allclose(fitted.predict_proba([*NEW, [], ["😎"]]).sum(1), 1)
    assert fitted.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize("kind", [int, float, lambda label: label == "1"])
def test_labels_keep_their_type_and_score_by_meaning(unfitted, fitted, kind):
    labels, new_labels = [kind(label) for label in LABELS], [kind(label) for label in NEW_LABELS]
    predicted = clone(unfitted).fit(pd.Series(FEEDS), pd.Series(labels)).predict(NEW).tolist()
    assert (predicted, type(predicted[0])) == (new_labels, type(new_labels[0]))
    assert fitted.score(NEW, new_labels) == 1


def test_score_takes_a_column_and_weights_and_refuses_other_labels(fitted):
    with pytest.warns(DataConversionWarning):
        assert fitted.score(NEW, np.array(NEW_LABELS)[:, None]) == 1
    assert fitted.score(NEW[:2], ["0", "0"], sample_weight=[3, 1]) == 0.75
    with pytest.raises(InputError, match="none of this profiler's labels"):
        fitted.score(NEW[:2], ["human", "bot"])


@pytest.mark.parametrize("missing", [np.nan, None, pd.NA])
@pytest.mark.parametrize("kind", [str, int])
def test_a_missing_label_is_no_class(unfitted, missing, kind):
    with pytest.raises(InputError, match="NaN"):
        clone(unfitted).fit(FEEDS, [missing, missing, *map(kind, LABELS[2:])])


def test_unfitted_use_is_named(unfitted, tmp_path):
    for use in unfitted.predict, unfitted.predict_proba, functools.partial(unfitted.score, y=NEW_LABELS):
        with pytest.raises(NotFittedError, match="not fitted"):
            use(NEW)
    with pytest.raises(hsprofile.HsprofileError, match="not fitted"):
        unfitted.save(tmp_path / "model")


def test_an_author_of_no_weight_is_not_there(unfitted, fitted):
    weighted = clone(unfitted).fit([*FEEDS, *NEW], LABELS + NEW_LABELS[::-1], [1] * len(FEEDS) + [0] * len(NEW))
    assert np.array_equal(weighted.predict_proba(NEW), fitted.predict_proba(NEW))


def test_weights_settle_a_conflict(unfitted):
    feeds, labels = FEEDS * 2, LABELS + LABELS[::-1]  # every feed under both labels
    for weights, accuracy in ([1] * 16 + [0.01] * 16, 1), ([0.01] * 16 + [1] * 16, 0):
        assert clone(unfitted).fit(feeds, labels, sample_weight=weights).score(NEW, NEW_LABELS) == accuracy


def test_order_and_company_change_nothing(fitted):
    alone = np.concatenate([fitted.predict_proba([feed[::-1]]) for feed in NEW])
    np.testing.assert_allclose(alone, fitted.predict_proba(NEW), atol=1e-12)


def test_it_survives_saving_and_pickling(fitted, tmp_path):
    fitted.save(tmp_path / "model")
    scores = hsprofile.load(tmp_path / "model").score(NEW, "en")
    assert [score.probability for score in scores] == pytest.approx(fitted.predict_proba(NEW)[:, 1])
    assert np.array_equal(pickle.loads(pickle.dumps(fitted)).predict_proba(NEW), fitted.predict_proba(NEW))


def test_a_shipped_profiler_scores_against_whole_numbers():
    shipped = hsprofile.load("evidence").profilers["en"]
    assert shipped.score(NEW, shipped.predict(NEW).astype(int)) == 1
