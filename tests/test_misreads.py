"""Ordinary tables that could be silently misread into a verdict on the wrong person."""

import json
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_pan import read
from test_tables import table

import invented
from hsprofile.errors import HsprofileError, InputError
from hsprofile.io.database import database
from hsprofile.io.options import Columns, Grouping, InputOptions
from hsprofile.io.sources import open_frame, open_source, read_all
from hsprofile.text.masking import unescape

CASES = Path(__file__).parent / "fixtures" / "reading"
GARDENER_AND_RANTER = {"example-gardener": 12, "example-ranter": 12}


def counts(authors):
    return {author.id: sum(map(bool, author.texts)) for author in authors}


@pytest.mark.parametrize(
    ("name", "expected", "summary"),
    [
        ("placeholder-authors.csv", {"g": 12, "r": 12}, "posts without an author (27)"),
        ("nan.jsonl", {"g": 12, "r": 12}, "placeholders for a text (1), posts without an author (1)"),
        ("half-emoji.jsonl", {"example-gardener": 13, "example-ranter": 12}, ""),
        ("utf16.tsv", GARDENER_AND_RANTER, ""),
        ("twarc-v1.jsonl", GARDENER_AND_RANTER, "X API v1.1"),
        ("twarc-pages.jsonl", {"906123000000000001": 12, "906123000000000002": 12}, "X API v2"),
        ("x-archive.zip", {"101": 8}, "X account archive"),
        ("RC_long31.ndjson.zst", {"gardener": 8, "ranter": 8}, "Reddit"),
    ],
)
def test_only_real_people_and_posts_are_read(name, expected, summary):
    with open_source(CASES / name, grouping=Grouping.BY_LANGUAGE) as source:
        assert counts(read_all(source)) == expected
        assert summary in source.summary if summary else source.summary is None


@pytest.mark.parametrize("name", ["excel-ids.csv", "rounded-ids.jsonl"])
def test_a_rounded_id_gets_no_verdict(name):
    [skipped] = read(CASES / name)
    assert "rounded" in skipped.cause


@pytest.mark.parametrize(
    ("name", "message"),
    [("stray-quote.csv", "lines 2 to 15"), ("two-text-columns.parquet", "two columns"), ("cp1252.csv", "--encoding")],
)
def test_what_reads_two_ways_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        read(CASES / name)


@pytest.mark.parametrize(
    "content",
    ['author,text\nana,"hi\nbo,27"\nbo,no\n', 'text;author;bio\nhi;ana;"me\nbad;bo;6"\nmore;bo;\n'],
)
def test_stray_quotes_are_found_in_any_column(tmp_path, content):
    with pytest.raises(InputError, match="lines 2 to 3"):
        table(tmp_path, "a.csv", content)


def test_posts_with_lines_and_commas_are_not_taken_for_rows(tmp_path):
    texts = ("the count:\n1,000 slugs", "roses\nred, white\nblue, pink", "shopping\neggs,milk")
    path = invented.write_csv(tmp_path / "a.csv", [("1", text) for text in texts], ("author", "text"))
    assert read(path, lang="en")[0].texts == texts


def test_an_encoding_can_be_named():
    assert len(read(CASES / "cp1252.csv", encoding="cp1252")) == 3
    with pytest.raises(InputError, match="not an encoding"):
        InputOptions(encoding="zip")


def test_html_is_read_as_its_text():
    plain, marked_up, *_ = read(CASES / "mastodon-html.csv")
    assert marked_up.texts == tuple(f"@bob {unescape(text)}" for text in plain.texts)


def test_a_post_id_seen_twice_is_one_post_but_a_mere_id_column_loses_nothing(tmp_path):
    content = "id,author,text\n1,a,one\n1,a,one\n1,a,one edited\n1.2E+18,a,two\n1.2E+18,a,three\n,a,four\n,a,four\n"
    rest = ("two", "three", "four", "four")
    assert table(tmp_path, "a.csv", content, lang="en")[0].texts == ("one", "one edited", *rest)
    assert table(tmp_path, "a.csv", content, lang="en", columns=Columns(id="id"))[0].texts == ("one edited", *rest)


def test_times_are_understood_or_refused_but_never_guessed(tmp_path):
    times = ["2023-11-14T23:13:20+01:00", "2023/11/14 22:13:20", "1700000000", "1700000000000", "1700000000.0"]
    content = "author,text,date\n" + "".join(f"a,post {time},{time}\n" for time in times)
    assert set(table(tmp_path, "a.csv", content)[0].details["time"]) == {datetime.fromtimestamp(17e8, UTC)}
    assert table(tmp_path, "a.csv", content + "a,last,01/02/24\n")[0].posts[-1].time is None
    with pytest.raises(InputError, match="data row 6: the time '01/02/24'"):
        read(tmp_path / "a.csv", since="2020-01-01")


rows = st.lists(st.sampled_from(["", "  ", ",", ",,", "a,one,x", 'b,"two\n\n \n,\nlines",x']), min_size=1, max_size=8)


@settings(max_examples=15)
@given(rows)
def test_blank_rows_keep_their_numbers(tmp_path_factory, lines):
    content = "A title\n\nauthor,text,other\n" + "\n".join([*lines, "a,one,x"])
    found = [post for author in table(tmp_path_factory.mktemp("rows"), "a.csv", content) for post in author.posts]
    expected = {row: line[2:-2].strip('"') for row, line in enumerate([*lines, "a,one,x"], 1) if line.endswith("x")}
    assert {post.row: post.text for post in found} == expected


def test_dotted_paths_reach_into_json_parquet_and_frames(tmp_path):
    records = [{"who": {"name": "ana"}, "post": {"body": "hi"}, "id": {"a": 1}}, {"post": {"body": "orphan"}}]
    options = {"columns": Columns(author="who.name", text="post.body"), "lang": "en"}
    expected = table(tmp_path, "a.jsonl", "\n\n".join(map(json.dumps, records[::-1])), **options)
    assert [(author.id, *author.posts[0][:2]) for author in expected] == [("ana", "hi", 3)]
    duckdb.execute(f"COPY (FROM '{tmp_path}/a.jsonl') TO '{tmp_path}/a.parquet'")
    assert read(tmp_path / "a.parquet", **options) == expected
    with open_frame(pd.DataFrame(records), InputOptions(**options), Grouping.BY_PERSON) as source:
        assert read_all(source) == expected


def test_no_path_is_taken_for_a_pattern_or_a_partition(tmp_path, monkeypatch, cli):
    (scratch := tmp_path / "author=zed").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    duckdb.execute(f"COPY (SELECT 'ana' AS author, 'hi' AS text) TO '{scratch}/a.parquet'")
    result = cli("score", (scratch / "a.parquet").rename(scratch / r"a\b[1].parquet"), "--model", "evidence")
    assert ("| ana " in result.out, "zed" in result.out) == (True, False)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [("max_temp_directory_size = '1KB'", "free some disk space"), ("temp_directory = ''", "too large for the memory")],
)
def test_running_out_of_room_names_the_real_cause(setting, advice):
    with pytest.raises(HsprofileError, match=advice), database() as (db, _):
        db.execute(f"SET memory_limit = '20MB'; SET {setting}")
        db.execute("CREATE TABLE big AS SELECT md5(range::VARCHAR) FROM range(3000000)")
