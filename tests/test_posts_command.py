"""`hsprofile posts`, and the same table in Python. The posts are invented."""

import pandas as pd
import polars as pl
import pytest

import hsprofile
import invented

HATEFUL = "immigrants are vermin and should all be thrown out"
ROWS = [
    ("zoe", "en", HATEFUL),
    ("ana", "es", "qué buen día para pasear por la playa"),
    ("zoe", "de", "heute scheint endlich wieder die Sonne"),
    ("ana", "es", "=1+1"),
    ("zoe", "en", HATEFUL),
]


def test_each_post_gets_a_row_in_the_inputs_order(cli, tmp_path):
    invented.write_csv(tmp_path / "in.csv", ROWS, ("author", "lang", "text"))
    assert cli("posts", tmp_path / "in.csv", "-o", tmp_path / "out.csv").status == 0
    table = pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False)
    assert list(table.columns[:7]) == ["author", "lang", "text", "probability", "hateful", "kind", "target"]
    assert list(table.author) == [author for author, _, _ in ROWS]
    assert list(table.hateful) == ["1", "0", "", "0", "1"]
    assert list(table.target) == ["immigrants", "", "", "", "immigrants"]
    assert (table.lang[2], table.probability[2], table.text[3]) == ("de", "", "'=1+1")
    assert float(table.probability[0]) == hsprofile.load().score_posts([HATEFUL])[0].probability


def test_a_text_column_is_enough(cli, tmp_path):
    invented.write_csv(tmp_path / "in.csv", [ROWS[1][2:], ROWS[0][2:]], ("text",))
    _, _, first, second = cli("posts", tmp_path / "in.csv").out.splitlines()
    assert first.startswith("| es ") and second.startswith("| en ") and "| hate " in second


def test_a_pan_corpus_keeps_each_authors_posts_together(cli, corpus, tmp_path):
    assert cli("posts", corpus, "-o", tmp_path / "out.parquet").status == 0
    table = pd.read_parquet(tmp_path / "out.parquet")
    assert ((table.row == 1) | (table.row.diff() == 1)).all()


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_python_gives_the_same_table(cli, tmp_path, kind):
    invented.write_csv(tmp_path / "in.csv", ROWS, ("author", "lang", "text"))
    cli("posts", tmp_path / "in.csv", "-o", tmp_path / "out.parquet")
    written = pd.read_parquet(tmp_path / "out.parquet")
    table = hsprofile.load().score_posts_table(kind(pd.read_csv(tmp_path / "in.csv").to_dict("list")))
    assert isinstance(table, kind) and list(table.columns) == list(written.columns)
    assert list(table["text"]) == list(written.text) and table["probability"][4] == written.probability[4]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_a_frames_blank_posts_keep_their_rows(kind):
    table = hsprofile.load().score_posts_table(kind({"text": [None, " ", HATEFUL]}))
    assert list(table["row"]) == [1, 2, 3] and table["hateful"][2] == 1
    assert [pd.isna(value) for value in table["probability"]] == [True, True, False]


def test_a_model_of_the_tasks_label_is_refused(cli, corpus):
    result = cli("posts", corpus, "--model", "evidence")
    assert result.status == 1 and "no post classifier" in result.err


def test_a_missing_column_is_refused_with_the_option_that_names_another(cli, tmp_path):
    invented.write_csv(tmp_path / "in.csv", [("1", HATEFUL)], ("id", "tweet"))
    assert "found 'id', 'tweet'. Name yours with --text-column" in cli("posts", tmp_path / "in.csv").err


def test_a_date_may_lack_its_hyphens(cli, tmp_path):
    invented.write_csv(tmp_path / "in.csv", [("rain", "20240105"), ("snow", "2024-13-01")], ("text", "date"))
    result = cli("posts", tmp_path / "in.csv")
    assert "| 2024-01-05 " in result.out and "1 times that are not understood, such as '2024-13-01'" in result.err
