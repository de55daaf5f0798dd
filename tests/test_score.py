import json
import random

import duckdb
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import invented
from hsprofile.authors.verdicts import Decision
from hsprofile.errors import InputError

[SEA], _ = invented.feeds(1, labels="1", seed=3)


@pytest.fixture
def score(cli, tiny_model, tmp_path):
    def run(source, *arguments, out="scores.csv"):
        if isinstance(source, list):
            source = invented.write_csv(tmp_path / "in.csv", source, ("author", "lang", "text"))
        return cli("score", source, "--model", tiny_model, *(["-o", tmp_path / out] if out else []), *arguments)

    return run


def test_the_same_posts_score_the_same_as_xml_and_as_a_shuffled_raw_table(score, tmp_path):
    rows = invented.write_corpus(tmp_path / "pan", seed=1)
    rows = [
        (a, lang, text.replace("#USER#", "@bo").replace("#URL#", "https://example.org")) for a, lang, text, _ in rows
    ]
    score(tmp_path / "pan", out="xml.csv")
    score(random.Random(0).sample(rows, len(rows)))
    expected, found = invented.read_csv(tmp_path / "xml.csv"), invented.read_csv(tmp_path / "scores.csv")
    assert found == expected
    assert list(found[0])[:6] == ["author", "lang", "probability", "label", "n_posts", "note"]
    assert [row["label"] for row in found] == ["1"] * 12 + ["0"] * 12


def test_every_output_format_keeps_ids_as_text(score, tmp_path):
    rows = [("007", "en", post) for post in SEA]
    for name in "a.csv", "a.jsonl", "a.parquet":
        score(rows, out=name)
    record = json.loads((tmp_path / "a.jsonl").read_text())
    assert (record["author"], record["label"], record["n_posts"]) == ("007", "1", 12)
    assert duckdb.sql(f"FROM '{tmp_path}/a.parquet'").fetchall() == [tuple(record.values())]
    assert float(invented.read_csv(tmp_path / "a.csv")[0]["probability"]) == record["probability"]
    assert f"{record['probability']:.3f}" in score(rows, out=None).out


def test_formulas_and_terminal_codes_stay_text(score, tmp_path):
    rows = [(name, "en", "tide") for name in ("=1+1", "+1", "-1", "@ana", "a=b", "\x1b[2J")]
    score(rows)
    authors = {row["author"] for row in invented.read_csv(tmp_path / "scores.csv")}
    assert authors == {"'=1+1", "'+1", "'-1", "'@ana", "a=b", "\x1b[2J"}
    assert "\x1b" not in score(rows, out=None).out


def test_no_verdict_on_too_little_text_or_another_language(score, tmp_path):
    rows = [("few", "en", "ocean tide"), ("none", "en", ""), *[("links", "en", "@a https://example.org")] * 30]
    result = score([*rows, *[("french", "fr", post) for post in SEA]])
    found = {row["author"]: row for row in invented.read_csv(tmp_path / "scores.csv")}
    assert {row["label"] for row in found.values()} == {""}
    assert [found[name]["note"] for name in ("few", "none", "links")] == ["too little text"] * 3
    assert found["french"]["probability"] == found["none"]["probability"] == ""
    assert (result.status, "marked 'fr'" in result.err) == (0, True)


def test_a_failed_run_keeps_the_earlier_table_and_the_input(score, tmp_path):
    (tmp_path / "scores.csv").write_text("earlier")
    assert score([]).status == 1
    assert (tmp_path / "scores.csv").read_text() == "earlier"
    assert "is the input" in score([("a", "en", "tide")], out="in.csv").err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "scores.csv"]


@given(st.floats(0.01, 0.99), st.floats(0.001, 0.999))
def test_prevalence_follows_bayes_rule(p, prevalence):
    [adjusted], [label] = Decision(prevalence=prevalence).apply(np.array([[1 - p, p]]), {"0": 150, "1": 50})
    spreader, other = p / 0.25 * prevalence, (1 - p) / 0.75 * (1 - prevalence)
    assert adjusted == pytest.approx(spreader / (spreader + other))
    assert label == "01"[int(adjusted > 0.5)] or adjusted == pytest.approx(0.5)


def test_thresholds_and_other_labels():
    probabilities, counts = np.array([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]]), {"a": 1, "b": 1, "c": 1}
    assert Decision().apply(probabilities, counts)[0].tolist() == [0.5, 0.7]
    assert Decision(threshold=0.25, positive="B").apply(probabilities, counts)[1] == ["b", "c"]
    for decision in Decision(threshold=0.25), Decision(prevalence=5, positive="a"), Decision(positive="d"):
        with pytest.raises(InputError):
            decision.apply(probabilities, counts)
