"""The command, with real models, and what it packs into the page."""

import re
from importlib.resources import files

import pages
import pytest
from hypothesis import given
from hypothesis import strategies as st

import invented
from hsprofile.report import shapes
from hsprofile.report.shelf import Shelf


@pytest.fixture
def report_on(cli, tmp_path):
    def run(rows, *options, status=0):
        source = invented.write_csv(tmp_path / "posts.csv", rows)
        assert cli("report", source, "-o", tmp_path / "report.html", *options).status == status
        return tmp_path / "report.html"

    return run


def test_a_task_model_marks_distinct_posts_and_says_that_its_label_is_not_hate(
    reviewer, report_on, tiny_model, tmp_path
):
    rows = invented.write_corpus(tmp_path / "pan", n_authors=8, seed=2)
    repeated = "the ocean and the harbour had waves, gulls, tide, anchor #USER#"
    rows += [("personen0001", "en", repeated + "!" * (n % 2), "1") for n in range(30)]
    reviewer.open(report_on(rows, "--model", tiny_model), author="en/personen0001")
    assert "not the same as posting hate" in reviewer.text("#question")
    assert reviewer.text("#checks-title").startswith("16 of 16 verdicts agree with your labels. That measures")
    assert reviewer.texts(".text") == []
    reviewer.press("a")
    assert len(set(reviewer.texts(".marked .text"))) == 5
    assert reviewer.texts(".marked .copies") == ["posted 30 times"]
    marks = set(reviewer.texts(".text mark"))
    assert "harbour" in marks
    assert not marks & {"the", "and", "had", "#USER#", "#URL#"}
    reviewer.open(tmp_path / "report.html", author="en/personen0000")
    assert ("Only the first 10 scores" in reviewer.text("#author")) == (int(reviewer.text("[aria-current] .rank")) > 10)


def test_trace_sets_how_many_scores_are_traced(report_on, tiny_model, tmp_path):
    page = report_on(invented.write_corpus(tmp_path / "pan"), "--model", tiny_model, "--trace", 3)
    assert [rank for rank, feed in pages.unpack(page, "chunk-0").items() if feed["remarks"]] == ["1", "2", "3"]


def test_the_models_own_training_authors_get_a_warning_and_no_figure(reviewer, cli, corpus, tiny_model, tmp_path):
    assert cli("report", corpus, "-o", tmp_path / "a.html", "--model", tiny_model).status == 0
    reviewer.open(tmp_path / "a.html")
    assert reviewer.text("#checks-title").startswith("These appear to be the model's own training authors")
    assert "24 of 24" not in reviewer.text("body")
    assert "By your labels" not in reviewer.text("body")


def test_a_model_with_other_labels_that_cannot_trace(reviewer, cli, report_on, tmp_path):
    topics = {"0": "garden", "1": "sea", "2": "music"}
    rows = [(*row[:3], topics[row[3]]) for row in invented.write_corpus(tmp_path / "pan", ["en"], labels="012")]
    training = invented.write_csv(tmp_path / "training.csv", rows)
    assert (
        cli("train", "-i", training, "--features", "bow", "--classifier", "forest", "-o", tmp_path / "model").status
        == 0
    )
    reviewer.open(report_on(rows, "--model", tmp_path / "model"), verdict="sea")
    assert (len(reviewer.names()), reviewer.texts("#cut, .flag")) == (4, [])
    reviewer.press("j2")
    assert reviewer.text("#authors .decided") == "Decided: music"
    assert "No score in this report is traced" in reviewer.text("#author")
    reviewer.open(report_on(rows, "--model", tmp_path / "model", "--positive", "sea"))
    assert "4 of 12 authors flagged as “sea”" in reviewer.text("#headline")


def test_labels_that_the_model_lacks_are_not_counted_as_mistakes(report_on, tiny_model, tmp_path):
    rows = [(*row[:3], f"class {row[3]}") for row in invented.write_corpus(tmp_path / "pan")]
    with pytest.warns(UserWarning, match="the model has 0, 1, and they have class 0, class 1"):
        page = report_on(rows, "--model", tiny_model)
    assert pages.unpack(page)["calibration"] == []


@given(st.lists(st.integers(1, 30)), st.integers(30, 90), st.randoms())
def test_the_shelf_keeps_the_first_feeds_that_fit_in_any_order(sizes, room, rng):
    shelf = Shelf(room)
    for rank in rng.sample(range(len(sizes)), len(sizes)):
        shelf.add(rank, b"x" * sizes[rank])
    assert list(shelf.contents()) == [rank for rank in range(len(sizes)) if sum(sizes[: rank + 1]) <= room]


@pytest.mark.parametrize("shape", [shapes.Remark, shapes.Feed, shapes.Row, shapes.Report])
def test_the_script_and_python_name_the_same_fields(shape):
    script = files("hsprofile.report").joinpath("web", "data.js").read_text("utf-8")
    typedef = re.search(rf"@typedef \{{\{{([^@]*)\}}\}} {shape.__name__}\n", script)[1]
    assert re.findall(r"(\w+):", typedef) == list(shape.__annotations__)
