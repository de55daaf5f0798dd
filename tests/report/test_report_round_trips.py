"""The exported decisions, as labels for the commands that take them."""

import pytest
from selenium.webdriver import Keys

import hsprofile
import invented
from hsprofile.posts.training.examples import read_examples
from hsprofile.text.plain import plain

NAMES = ["@ana", "=1+1", "'-quoted", "007", "señor; o, no", "plain", "+34", "unsure"]
LABELS = "01010101"


@pytest.fixture
def posts(cli, tiny_model, tmp_path):
    """Authors with awkward ids and no labels, with their report beside them."""
    feeds, _ = invented.feeds(len(NAMES))
    rows = [(name, "en", f"@someone {text}") for name, feed in zip(NAMES, feeds, strict=True) for text in feed]
    path = invented.write_csv(tmp_path / "posts.csv", rows, ("author", "lang", "text"))
    assert cli("report", path, "-o", path.with_suffix(".html"), "--model", tiny_model).status == 0
    return path


def test_evaluate_and_train_take_the_authors_decisions(reviewer, cli, posts, tiny_model, tmp_path):
    for name, key in zip(NAMES, [*LABELS[:-1], "u"], strict=True):
        reviewer.open(posts.with_suffix(".html"), author=f"en/{name}")
        reviewer.press(key)
    decisions = reviewer.export("author")

    assert cli("score", posts, "--model", tiny_model, "-o", tmp_path / "scores.csv").status == 0
    evaluated = cli("evaluate", "-p", tmp_path / "scores.csv", "-t", decisions)
    assert evaluated.status == 0
    assert "left out: 1 author" in evaluated.err
    assert "1.000" in evaluated.out

    assert cli("train", "-i", posts, "--labels", decisions, "--recipe", "evidence", "-o", tmp_path / "own").status == 0
    assert hsprofile.load(tmp_path / "own").counts == {"en": {"0": 4, "1": 3}}


def test_the_post_classifiers_training_reads_the_posts_decisions(reviewer, posts):
    reviewer.open(posts.with_suffix(".html"), author="en/@ana")
    reviewer.press("wanhnxnm", "only a note", Keys.ESCAPE)
    shown = [text.removeprefix("@someone ") for text in reviewer.texts(".text")[:2]]
    examples = read_examples(reviewer.export("post"), source=1)
    assert [(example.text, example.hate) for example in examples] == [(plain(shown[0]), 1), (plain(shown[1]), 0)]
