"""What the learning code is for: honest probabilities, rare labels found, and planting that teaches."""

import random

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

import hsprofile
import invented
from hsprofile.authors.calibration import fit_scaling, inner_folds, softmax
from hsprofile.authors.planting import Pool
from hsprofile.authors.verdicts import Decision


def recipe(**options):
    return hsprofile.recipe("evidence", "en", features=["unigrams"], **options)


def noisy_feeds(labels, *, lean, seed, n_posts=30):
    """Words from a list of 400. Label 1 draws the share `lean` of its words from the first 20."""
    rng = np.random.default_rng(seed)
    shape = n_posts, 5

    def feed(label):
        words = np.where(rng.random(shape) < lean * label, rng.integers(0, 20, shape), rng.integers(0, 400, shape))
        return [" ".join(f"w{word}" for word in post) for post in words]

    return [feed(label) for label in labels]


@pytest.mark.parametrize("classifier", ["logistic", "svm"])
def test_labels_that_can_only_be_memorised_give_no_confidence(classifier):
    labels = [0, 1] * 50
    feeds = noisy_feeds(labels, lean=0, seed=2)
    probabilities = recipe(classifier=classifier).fit(feeds, labels).predict_proba(noisy_feeds(labels, lean=0, seed=1))
    assert probabilities[:, 1].std() < 0.1


@pytest.fixture(scope="module")
def rare():
    labels = np.arange(150) % 10 == 0
    return recipe().fit(noisy_feeds(labels, lean=0.1, seed=0), labels.astype(int))


def test_a_rare_label_is_found_while_its_probability_stays_true_at_every_length(rare):
    labels = (np.arange(500) % 10 == 0).astype(int)
    feeds = noisy_feeds(labels, lean=0.1, seed=1)
    assert balanced_accuracy_score(labels, rare.predict(feeds)) > 0.8
    spreads = []
    for n_posts in 1, 7, 30:
        probabilities = rare.predict_proba(feed[:n_posts] for feed in feeds)[:, 1]
        assert probabilities.mean() == pytest.approx(0.1, abs=0.03)
        spreads.append(probabilities.std())
    assert 2 * spreads[0] < 1.4 * spreads[1] < spreads[2]
    assert labels[probabilities > 0.5].mean() == pytest.approx(probabilities[probabilities > 0.5].mean(), abs=0.2)


def test_a_model_cuts_at_the_training_share_unless_told_otherwise(rare, tmp_path):
    rare.save(tmp_path / "model")
    model, feeds = hsprofile.load(tmp_path / "model"), noisy_feeds([0, 1] * 40, lean=0.05, seed=2)
    for settings, cut in ({}, 0.1), ({"threshold": 0.3}, 0.3), ({"prevalence": 0.2}, 0.5):
        scores = model.score(feeds, "en", **settings)
        assert any(0.1 < score.probability < 0.3 for score in scores)
        assert [score.label for score in scores] == [str(int(score.probability > cut)) for score in scores]


def test_without_a_positive_label_the_probability_is_that_of_the_verdict():
    probabilities, counts = np.array([[0.6, 0.3, 0.1]]), {"a": 80, "b": 10, "c": 10}
    assert Decision().apply(probabilities, counts, evenly=True) == ([0.3], ["b"])
    assert Decision().apply(probabilities, counts) == ([0.6], ["a"])


def test_scaling_recovers_the_slope_and_offset_that_made_the_labels():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(8000, 3))
    probabilities = softmax(2 * scores + [1, 0, -1])
    targets = (rng.random((8000, 1)) > probabilities.cumsum(1)).sum(1)
    slope, offsets = fit_scaling(scores, targets)
    assert [slope, *(offsets - offsets[1])] == pytest.approx([2, 1, 0, -1], abs=0.12)
    assert 0 < fit_scaling(-scores, targets)[0] < 0.01


def test_a_few_separable_authors_give_platts_targets_and_not_certainty():
    targets = np.repeat([0, 1], [8, 3])
    scores = np.eye(2)[targets]
    slope, offsets = fit_scaling(scores, targets)
    assert softmax(slope * np.eye(2) + offsets).diagonal() == pytest.approx([9 / 10, 4 / 5], abs=1e-3)


def test_scaling_follows_the_authors_weights():
    targets = np.arange(2000) % 2
    _, offsets = fit_scaling(np.zeros((2000, 2)), targets, np.where(targets, 3.0, 1.0))
    assert softmax(offsets[None] + 1000)[0] == pytest.approx([0.25, 0.75], abs=0.01)


@pytest.mark.parametrize(("n_rare", "n_folds"), [(3, 3), (199, 10), (200, 5)])
def test_inner_folds_are_seeded_and_each_holds_out_both_labels(n_rare, n_folds):
    targets = np.repeat([0, 1], [300, n_rare])
    first, again, other = ([test.tolist() for _, test in inner_folds(targets, seed)] for seed in (0, 0, 1))
    assert first == again != other
    assert [set(targets[test]) for test in first] == [{0, 1}] * n_folds


def test_planting_teaches_the_hateful_posts_and_not_the_mention_that_they_share():
    """Music stands for the name of a group, and the sea for what makes a post about it hateful."""
    rng = random.Random(0)

    def mention(*more):
        return " ".join([*rng.sample(invented.WORDS["en"]["2"].split(), 3), *more])

    def hateful():
        return mention(rng.choice(invented.WORDS["en"]["1"].split()))

    others, _ = invented.feeds(40, 30, labels="0")
    feeds = others[:15] + [[*feed[4:], *(hateful() for _ in range(4))] for feed in others[15:30]]
    labels = [0] * 15 + [1] * 15

    def rise(profiler, make):
        planted = [[*feed[4:], *(make() for _ in range(4))] for feed in others[30:]]
        return (profiler.predict_proba(planted) - profiler.predict_proba(others[30:]))[:, 1].mean()

    pool = Pool(tuple(hateful() for _ in range(50)), tuple(mention() for _ in range(50)))
    plain, taught = (recipe().set_params(pool=each, planted_weight=1).fit(feeds, labels) for each in (None, pool))
    assert rise(plain, mention) > 0.3
    assert rise(taught, mention) < 0.6 * rise(plain, mention)
    assert rise(taught, hateful) > 0.5


def test_planting_is_opt_in_and_teaches_what_the_labels_do_not(post_files):
    feeds, labels = invented.feeds(20, 40)
    feeds = [[*feed, invented.WORDS["en"]["2"]] for feed in feeds]  # everyone has talked of music once
    rng, (cleared, _) = random.Random(1), invented.feeds(10, 40, seed=1, labels="0")
    planted = [[*feed[8:], *(invented.post(rng, "en", "2") for _ in range(8))] for feed in cleared]

    def rise(profiler):
        profiler.set_params(hateful_share=0.2, planted_weight=2).fit(feeds, labels)
        return (profiler.predict_proba(planted) - profiler.predict_proba(cleared))[:, 1].mean()

    assert rise(recipe(plant=post_files)) > max(2 * rise(recipe()), 0.1)
    with pytest.raises(hsprofile.HsprofileError, match="labels 0 and 1"):
        recipe(plant=post_files).fit(feeds, ["I", "NI"] * 10)


def test_a_long_feed_does_not_drift():
    feeds, labels = invented.feeds(20, 40)
    profiler = recipe().fit(feeds, labels)
    usual, long = (
        profiler.predict_proba(invented.feeds(10, n, seed=1, labels="0")[0])[:, 1].mean() for n in (40, 1000)
    )
    assert long == pytest.approx(usual, abs=0.03)
