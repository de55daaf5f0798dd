"""Cross-validation, audits and the paper's table."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import invented
from hsprofile.encoders.transformer import Transformer
from hsprofile.evaluation.crossval import Folds
from hsprofile.evaluation.metrics import calibration_error
from hsprofile.paper.elmo.encoder import Elmo
from hsprofile.paper.forest import Forest
from hsprofile.paper.reproduction import table
from hsprofile.paper.reproduction.leave_one_out import forest_left_out, forest_votes
from hsprofile.recipes import Builder


def cells(text):
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|"))
    return list(rows)


def test_folds_never_measure_a_training_author(options):
    feeds, _ = invented.feeds(40, labels="0")
    labels = ["0", "1"] * 20  # unrelated to the posts, so only a leak could predict them
    profiler = Builder("en", replace(options, features=["char3"], classifier="svm")).profiler("paper")
    feeds = [[*feed, *(f"w{n}x" for n in np.random.default_rng(i).choice(300, 60))] for i, feed in enumerate(feeds)]
    [measured] = Folds(repeats=2, n_folds=4, jobs=1).predict(profiler, feeds, labels)
    assert profiler.fit(feeds, labels).score(feeds, labels) == 1
    assert np.mean(measured.verdicts == [0, 1] * 20) < 0.7
    assert (
        Folds(repeats=2, n_folds=4, jobs=1).run(profiler, feeds, labels, lambda _, rows: rows).tolist()
        == [[*range(40)]] * 2
    )


def test_cv_reports_each_language_and_length(cli, corpus):
    arguments = ["--recipe", "evidence", "--repeats", 2, "--folds", 3, "--jobs", 1]
    rows = cells(cli("cv", "-i", corpus, *arguments, "--posts", "1,12").out)[2::2]
    assert [row[:2] for row in rows] == [["en", "1"], ["en", "12"], ["es", "1"], ["es", "12"]]
    assert rows[1][3] == "1.000 ± 0.000"


def test_calibration_error_is_the_mean_gap_over_five_bins():
    p = np.repeat([0.1, 0.3, 0.5, 0.7, 0.9], 10)
    outcomes = np.concatenate([np.arange(10) < n for n in (1, 3, 5, 7, 4)])
    assert calibration_error(np.c_[1 - p, p], outcomes.astype(int)) == pytest.approx(0.1)


@pytest.mark.parametrize("subject", ["--model", "--recipe"])
def test_audit_flips_on_what_the_model_reads_as_label_1(cli, corpus, tiny_model, tmp_path, subject):
    sea, garden = "ocean tide harbour anchor waves", "roses tulips hedge"
    invented.write_csv(tmp_path / "pool.en.csv", [(sea, 1), (garden, 0)], ("text", "label"))
    cases = [("threat_h", sea, "hateful", "sailors"), ("ident_pos_nh", garden, "non-hateful", "sailors")]
    invented.write_csv(tmp_path / "check.en.csv", cases, ("functionality", "test_case", "label_gold", "target_ident"))
    (tmp_path / "pairs.en.tsv").write_text(f"{sea}\t{garden}\n")
    files = ["--planted", tmp_path / "pool.en.csv", "--hatecheck", tmp_path / "check.en.csv"]
    files += ["--dialect", tmp_path / "pairs.en.tsv"]
    chosen = {"--model": [tiny_model], "--recipe": ["evidence"]}[subject]
    result = cli("audit", "-i", corpus, subject, *chosen, *files, "--repeats", 1, "--folds", 3, "--jobs", 1)
    flipped = {row[0]: row[1] for row in cells(result.out)}
    for name in (
        "hateful (pool.en.csv)",
        "hateful (HateCheck)",
        "threat_h",
        "sailors: hateful",
        "gap: first less second",
    ):
        assert flipped[name] == "100%"
    for name in "harmless (pool.en.csv)", "neutral or kind (HateCheck)", "ident_pos_nh", "second column":
        assert flipped[name] == "0%"


@pytest.fixture(scope="module")
def noisy():
    rng, targets = np.random.default_rng(0), np.arange(24) % 2
    return rng.normal(size=(24, 5)) + 0.6 * targets[:, None], targets


def test_shared_trees_give_the_probabilities_of_refitting_for_each_author(noisy):
    values, targets = noisy
    forest = Forest(n_trees=200)
    votes, unseen = forest_votes(forest, sparse.csr_array(values), targets)
    shared = (votes[:, :, 1] * unseen).sum(0) / unseen.sum(0)
    refitted = cross_val_predict(
        forest.grow(sparse.csr_array(values), targets), values, targets, cv=LeaveOneOut(), method="predict_proba"
    )
    assert unseen.sum(0).min() >= 200
    assert np.abs(shared - refitted[:, 1]).mean() < 0.05


def test_an_authors_own_label_moves_neither_their_verdict_nor_their_choice_of_setting(noisy):
    values, targets = noisy
    changed = np.r_[1 - targets[0], targets[1:]]
    before, after = (forest_left_out(Forest(n_trees=51), sparse.csr_array(values), y) for y in (targets, changed))
    assert before.correct[0] != after.correct[0]
    assert before.inner_score[0] == after.inner_score[0]


def test_the_paired_test_and_its_correction():
    right, wrong = np.ones((3, 8), bool), np.zeros((3, 8), bool)
    assert table.paired_test(right, wrong) == pytest.approx(2 / 2**8)
    assert table.paired_test(right, right) == 1
    assert table.holm({"a": 0.04, "b": 0.01, "c": 0.03}) == pytest.approx({"b": 0.03, "c": 0.06, "a": 0.06})


def test_reproduce_writes_the_table_and_encodes_only_once(cli, corpus, options, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "Forest", lambda seed: Forest(seed=seed, n_trees=10))
    command = ["reproduce", "-i", corpus, "-o", tmp_path, "--seeds", 2, "--jobs", 1, "--elmo", options.elmo]
    command += ["--bert", options.bert, "--fasttext", options.fasttext]
    assert cli(*command, "--inspect").status == 0
    rows = invented.read_csv(tmp_path / "table.csv")
    assert list(rows[0])[:4] == ["row", "accuracy", "spread", "paper"]
    assert [(row["row"], float(row["paper"])) for row in rows] == list(table.PUBLISHED.items())
    assert float(rows[0]["accuracy"]) > 0.9
    assert "tiny.vec" in (tmp_path / "table.md").read_text()
    assert "ocean" in (tmp_path / "topics.md").read_text()
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in ("table.png", "user2vec-bert.png"))

    for encoder in Elmo, Transformer:
        monkeypatch.setattr(encoder, "encode", lambda *_: pytest.fail("encoded again"))
    assert "chosen without the author" in cli(*command, "--rows", "avg-bert,user2vec-elmo", "--grid").out
    assert len(invented.read_csv(tmp_path / "grid.csv")) == 16
