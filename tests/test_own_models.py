"""From one's own labels to a measured, saved, averaged and thresholded model."""

import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hsprofile
import invented
from hsprofile.authors.blocks.word_uses import WordUses
from hsprofile.authors.false_alarms import cut_for
from hsprofile.evaluation.crossval import Folds, OutOfFold
from hsprofile.evaluation.estimates import estimates
from hsprofile.io.label_table import read_labels

FEEDS, LABELS = invented.feeds(16, 10)
NAMES = [f"@author{n}" for n in range(16)]
UNIGRAMS = "--recipe", "evidence", "--features", "unigrams"


def fit(labels=LABELS, lang="en", **options):
    return hsprofile.recipe("evidence", lang, features=["unigrams"], **options).fit(FEEDS, labels)


@pytest.fixture
def posts(tmp_path):
    rows = [(name, "en", text) for name, feed in zip(NAMES, FEEDS, strict=True) for text in feed]
    return invented.write_csv(tmp_path / "posts.csv", rows, ("author", "lang", "text"))


@pytest.fixture
def decisions(tmp_path):
    """As the report writes them: ids guarded, two authors undecided and two not listed."""
    rows = [(f"'{name}", "en", label, "") for name, label in zip(NAMES, [*LABELS[:12], "", ""], strict=False)]
    return invented.write_csv(tmp_path / "decisions.csv", rows, ("author", "lang", "label", "note"))


def test_decisions_train_a_model_and_measure_its_scores(cli, posts, decisions, tmp_path):
    trained = cli("train", "-i", posts, "--labels", decisions, *UNIGRAMS, "-o", tmp_path / "model")
    assert "left out: 4 of 16 authors" in trained.err
    assert hsprofile.load(tmp_path / "model").counts == {"en": {"0": 6, "1": 6}}
    cli("score", posts, "--model", tmp_path / "model", "-o", tmp_path / "scores.csv", "--jobs", 1)
    evaluated = cli("evaluate", "-p", tmp_path / "scores.csv", "-t", decisions)
    assert "12 of 12" in evaluated.out
    assert "left out: 4 authors" in evaluated.err


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("author,label\nnobody,1", "labels none of the authors"),
        ("author,label\n@author0,\n", "gives no author a label"),
        ("author,label\n@author0,1\n'@author0,no", "both 1 and no"),
        ("author,lang,label\n@author0,es,1", "ids and languages must match"),
        ("author,label\n@author0,1\n@author1,0", "in en, training needs two labels"),
        ("author,verdict\n@author0,1", "label"),
    ],
)
def test_unusable_decisions_are_refused(cli, posts, tmp_path, table, message):
    (tmp_path / "labels.csv").write_text(table)
    result = cli("train", "-i", posts, "--labels", tmp_path / "labels.csv", *UNIGRAMS, "-o", tmp_path / "model")
    assert (result.status, message in result.err) == (1, True)


def test_na_is_a_missing_label_beside_0_and_1_and_a_label_beside_others(tmp_path):
    for other, expected in ("1", {"a": "1"}), ("EU", {"a": "EU", "b": "NA"}):
        path = invented.write_csv(tmp_path / "labels.csv", [("a", other), ("b", "NA")], ("author", "label"))
        assert read_labels(path) == {"": expected}


def test_cv_shows_progress_and_writes_what_evaluate_reads(cli, posts, decisions, tmp_path):
    command = "cv", "-i", posts, "--labels", decisions, *UNIGRAMS, "--folds", 3, "--repeats", 2, "--jobs", 1
    result = cli(*command, "-o", tmp_path / "folds.csv")
    assert "folds: 6 of 6" in result.err
    assert "average precision" in result.out
    assert "0.758 to 1.000" in result.out
    rows = invented.read_csv(tmp_path / "folds.csv")
    assert [(row["label"], row["truth"]) for row in rows] == [("1", "1")] * 6 + [("0", "0")] * 6
    assert "12 of 12" in cli("evaluate", "-p", tmp_path / "folds.csv", "-t", decisions).out
    assert "holds the labels" in cli(*command, "-o", decisions).err


def test_cross_validation_reads_the_text_no_more_often_than_one_fit(monkeypatch):
    calls, transform = [], WordUses._transform
    monkeypatch.setattr(
        WordUses, "_transform", lambda block, feeds: calls.append(len(feeds)) or transform(block, feeds)
    )
    profiler = fit()
    in_one_fit = sum(calls)
    Folds(repeats=2, n_folds=4, jobs=1).predict(profiler, FEEDS, LABELS)
    assert sum(calls) == 2 * in_one_fit


def test_the_intervals_hold_the_true_figures():
    rng = np.random.default_rng(0)

    def sample(n_authors):
        targets = (np.arange(n_authors) % 5 == 0).astype(int)
        p = 1 / (1 + np.exp(0.6 - 1.2 * targets - rng.normal(size=n_authors)))
        return estimates(OutOfFold(np.c_[1 - p, p][None], (p > 0.5)[None].astype(int)), targets, 1)

    truth, samples = sample(50_000), [sample(100) for _ in range(100)]
    for name in "accuracy", "AUC", "balanced accuracy", "average precision":
        low, high = np.transpose([each[name].interval for each in samples])
        assert np.mean((low < truth[name].by_repeat) & (truth[name].by_repeat < high)) > 0.9
        assert np.mean(high - low) < 6 * np.std([each[name].by_repeat for each in samples])


def test_a_fitted_recipe_predicts_from_the_command_line(cli, posts, tmp_path):
    fit([label == "1" for label in LABELS]).save(tmp_path / "model")
    cli("predict", "-i", posts, "-o", tmp_path / "out", "--model", tmp_path / "model", "--jobs", 1)
    assert invented.predictions(tmp_path / "out") == dict(zip(NAMES, ["False", "True"] * 8, strict=True))


def test_a_model_takes_one_recipe_for_each_language():
    assert list(hsprofile.Model.of(fit(), fit(lang="es")).labels) == ["en", "es"]
    with pytest.raises(hsprofile.HsprofileError, match="one for each language"):
        hsprofile.Model.of(fit(), fit())


def test_models_with_commas_between_are_averaged(cli, posts, tmp_path):
    first, second = fit(), fit(["no", "Yes"] * 8, classifier="svm")  # whose labels sort the other way
    first.save(tmp_path / "a")
    second.save(tmp_path / "b,c")
    second.save(tmp_path / "b")
    mean = (first.predict_proba(FEEDS)[:, 1] + second.predict_proba(FEEDS)[:, 0]) / 2
    scores = hsprofile.load([tmp_path / "a", str(tmp_path / "b,c")]).score(FEEDS, "en")
    assert [score.probability for score in scores] == pytest.approx(mean)
    assert hsprofile.load(str(tmp_path / "b,c")).labels == {"en": ["Yes", "no"]}
    both = f"{tmp_path / 'a'},{tmp_path / 'b'}"
    cli("predict", "-i", posts, "-o", tmp_path / "out", "--model", both, "--jobs", 1)
    assert invented.predictions(tmp_path / "out") == dict(zip(NAMES, LABELS, strict=True))
    assert cli("report", posts, "-o", tmp_path / "report.html", "--model", both, "--jobs", 1).status == 0


@pytest.mark.parametrize(
    ("other", "message"), [({"labels": ["x", "y"] * 8}, "the labels are"), ({"lang": "es"}, "no language in common")]
)
def test_unlike_models_are_not_averaged(tmp_path, other, message):
    fit().save(tmp_path / "a")
    fit(**other).save(tmp_path / "b")
    with pytest.raises(hsprofile.HsprofileError, match=message):
        hsprofile.load([tmp_path / "a", tmp_path / "b"])


def test_errors_name_the_arguments_of_whoever_is_asking(cli, posts, tmp_path):
    fit(["human", "bot"] * 8).save(tmp_path / "model")
    assert "--positive" in cli("score", posts, "--model", tmp_path / "model", "--threshold", 0.5).err
    with pytest.raises(hsprofile.HsprofileError, match="`positive`"):
        hsprofile.load(tmp_path / "model").score(FEEDS, "en", threshold=0.5)


def test_public_signatures_name_their_keywords():
    methods = [member for name, member in vars(hsprofile.Model).items() if callable(member) and name[0] != "_"]
    for function in hsprofile.load, hsprofile.recipe, hsprofile.block, *methods:
        assert inspect.getfullargspec(inspect.unwrap(function)).varkw is None


@given(st.lists(st.sampled_from([0.0, 0.5]) | st.floats(0, 0.999), min_size=19, max_size=80), st.floats(0.05, 0.9))
def test_a_cut_flags_no_more_than_was_asked_even_as_printed(probabilities, rate):
    cut = cut_for(probabilities, rate)
    assert cut.n_flagged == sum(p >= float(f"{cut.threshold:g}") for p in probabilities) <= rate * len(probabilities)
    assert cut.interval[0] <= cut.threshold <= cut.interval[1]


def test_a_cut_holds_for_new_authors():
    cuts = [cut_for(sample, 0.05) for sample in np.random.default_rng(0).random((200, 199))]
    assert np.mean([1 - cut.threshold for cut in cuts]) == pytest.approx(0.05, abs=0.003)
    assert np.mean([cut.interval[0] < 0.95 < cut.interval[1] for cut in cuts]) > 0.9
    assert np.mean([cut.rate_interval[0] < 1 - cut.threshold < cut.rate_interval[1] for cut in cuts]) > 0.9


def test_the_threshold_command_leaves_out_spreaders_and_agrees_with_python(cli, tmp_path):
    fit().save(tmp_path / "model")
    rows = invented.write_corpus(tmp_path / "new", ["en"], n_authors=40, seed=1)
    command = "threshold", invented.write_csv(tmp_path / "new.csv", rows), "--model", tmp_path / "model", "--jobs", 1
    cut = hsprofile.load(tmp_path / "model").cut(invented.feeds(40, seed=1)[0][::2], "en", false_alarms=0.1)
    result = cli(*command, "--false-alarms", 0.1)
    assert f"| {cut.threshold:g} " in result.out
    assert "1 of 20" in result.out
    invented.write_csv(tmp_path / "new.csv", [(*row[:3], row[3].replace("1", "hate")) for row in rows])
    assert "its label 'hate' is not one of the model's" in cli(*command, "--false-alarms", 0.1).err
    assert "needs 99 authors" in cli(*command).err
    assert "--false-alarms must be a fraction" in cli(*command, "--false-alarms", 5).err
