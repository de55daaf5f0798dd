import gzip
import json
import zipfile

import invented_exports as exports
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented_exports import EXPORTS
from test_pan import read

import invented
from hsprofile.errors import InputError
from hsprofile.io.options import Columns
from hsprofile.io.sources import open_source, read_all

MADE = exports.posts()


def write(folder, name, made=MADE):
    (folder / name).write_bytes(EXPORTS[name][0](made))
    return folder / name


def posts_in(path, content=None, **options):
    if content is not None:
        path.write_bytes(content)
    return [post for author in read(path, **options) for post in author.posts]


@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_gives_the_whole_posts_and_nothing_else(tmp_path, name):
    with open_source(write(tmp_path, name)) as source:
        authors = read_all(source)
        assert EXPORTS[name][1] in source.summary
    found = sorted(((post, author) for author in authors for post in author.posts), key=lambda pair: pair[0].id[-19:])
    assert [(post.text, post.time, post.id[-19:]) for post, _ in found] == [(m.text, m.time, m.id) for m in MADE]
    assert [post.repost for post, _ in found] == [m.repost and name not in exports.WITHOUT_REPOSTS for m in MADE]
    for (post, author), made in zip(found, MADE, strict=True):
        assert author.id == (made.handle if name.startswith("RC") else made.author)
        assert "jetstream" in name or author.handle.removesuffix("@example.org") == made.handle
        assert name == "statuses.json" or (post.link.startswith("https://") and made.id in post.link)


def test_each_export_scores_exactly_as_a_plain_table(tmp_path, cli):
    def scores(path):
        assert cli("score", path, "--model", "evidence", "-o", tmp_path / "out.csv").status == 0
        return sorted((row["probability"], row["n_posts"]) for row in invented.read_csv(tmp_path / "out.csv"))

    made = [post._replace(text=f"{post.text} says {post.handle}") for post in MADE]
    plain = invented.write_csv(tmp_path / "a.csv", [(post.author, post.text) for post in made], ("author", "text"))
    assert {name: scores(write(tmp_path, name, made)) for name in EXPORTS} == dict.fromkeys(EXPORTS, scores(plain))


def test_what_is_passed_over_is_counted_in_one_message(tmp_path, cli):
    result = cli("score", write(tmp_path, "stream.json"), write(tmp_path, "pages.jsonl"), "--model", "evidence")
    assert (result.status, "example_ana" in result.out) == (0, True)
    assert result.err == (
        "read the input as X API v1.1 and X API v2: 12 posts; passed over records that hold no post (5), "
        "half-written last lines (1), repeats of a post's id (13)\n"
    )


def test_a_period_and_reposts_choose_posts(tmp_path):
    path = write(tmp_path, "pages.jsonl")
    assert [post.time.day for post in posts_in(path, since="2023-05-03", until="2023-05-04")] == [3, 4, 3, 4]
    assert [post.time.day for post in posts_in(path, until="2023-05-02T01:00+02:00")] == [1, 1]
    assert len(posts_in(path, reposts=False)) == len(MADE) - 1
    with pytest.raises(InputError, match=r"no posts left: .*outside the period"):
        read(path, since="2024-01-01")


def test_an_option_overrides_one_field_of_an_export(tmp_path):
    authors = read(write(tmp_path, "stream.json"), columns=Columns(author="user.screen_name"))
    assert [(author.id, author.texts[2]) for author in authors] == [(m.handle, m.text) for m in MADE[2::6]]


def test_an_archive_is_read_as_a_folder_and_by_its_file_of_posts(tmp_path):
    zipfile.ZipFile(write(tmp_path, "archives.zip")).extractall(tmp_path)
    [whole] = read(tmp_path / "example_ana")
    [part] = read(tmp_path / "example_ana" / "data" / "tweets-part1.js")
    assert sorted(whole.texts) == sorted(exports.TEXTS)
    assert (part.id, part.texts) == (whole.id, tuple(exports.TEXTS[2:]))


def test_a_retweet_whose_original_is_missing_keeps_its_cut_text(tmp_path):
    page = {"data": [exports.v2_tweet(MADE[8])], "includes": {"users": None}}
    [post] = posts_in(tmp_path / "a.json.gz", gzip.compress(json.dumps(page).encode()))
    assert (post.text[:17], post.repost, post.link) == (
        "RT @example_other",
        True,
        f"https://x.com/i/web/status/{post.id}",
    )


def test_reddit_numbers_comments_and_submissions_apart(tmp_path):
    shared = {"author": "ana", "id": "a1", "subreddit": "example", "created_utc": "1700000000"}
    comment = shared | {"body": "&gt;!a spoiler!&lt;", "link_id": "t3_b2"}
    submission = shared | {"title": "Slugs", "selftext": "Help", "permalink": "/r/example/comments/a1/slugs/"}
    assert [
        (post.text, post.link) for post in posts_in(tmp_path / "a.ndjson", exports.lines([comment, submission]))
    ] == [
        (">!a spoiler!<", "https://www.reddit.com/r/example/comments/b2/_/a1/"),
        ("Slugs\n\nHelp", "https://www.reddit.com/r/example/comments/a1/slugs/"),
    ]


def test_a_content_warning_is_the_authors_text(tmp_path):
    status = {"account": {"acct": "ana"}, "content": "<p>one</p><p>two &amp;lt;</p>", "spoiler_text": "food"}
    assert posts_in(tmp_path / "a.json", json.dumps(status).encode())[0].text == "food\n\none\ntwo &lt;"


# Without what a format cannot hold: twarc-csv's backslashes and quotes, Reddit's quoting, and space at either end.
words = st.lists(
    st.sampled_from(["a", "ñu", "🌱", "&", "&lt;", "<b>", "1>0", "it's", "a,b;", "a\nb", "{x}"]), min_size=1
)


@settings(max_examples=25)
@given(st.sampled_from(list(EXPORTS)), st.lists(words.map(" ".join), min_size=4, max_size=5))
def test_any_texts_read_back(tmp_path_factory, name, texts):
    path = write(tmp_path_factory.mktemp("export"), name, exports.posts(texts))
    assert [sorted(author.texts) for author in read(path, lang="en")] == [sorted(texts)] * 2


def with_odd_values(value, rng):
    if rng.random() < 0.04:
        return rng.choice([None, 7, 1.5e18, "", "text", True, [], {}, [None], {"id": []}])
    if isinstance(value, dict):
        return {key: with_odd_values(inner, rng) for key, inner in value.items() if rng.random() > 0.04}
    return [with_odd_values(inner, rng) for inner in value] if isinstance(value, list) else value


@settings(max_examples=15)
@given(
    st.sampled_from([name for name in EXPORTS if name.endswith(("jsonl", "ndjson"))]), st.randoms(use_true_random=True)
)
def test_missing_and_oddly_typed_fields_cost_no_other_post(tmp_path_factory, name, rng):
    records = [json.loads(line) for line in EXPORTS[name][0](MADE).split(b"\n")[:-1]]
    odd = [with_odd_values(record, rng) for record in records]
    found = posts_in(tmp_path_factory.mktemp("odd") / name, exports.lines([*records, *odd]), reposts=False)
    assert {post.text for post in found} >= set(exports.TEXTS)


@settings(max_examples=25)
@given(st.sampled_from(list(EXPORTS)), st.data())
def test_damaged_exports_are_read_or_refused_clearly(tmp_path_factory, name, data):
    path = tmp_path_factory.mktemp("fuzz") / name
    path.write_bytes(data.draw(invented.damaged(EXPORTS[name][0](MADE))))
    try:
        assert read(path)
    except InputError as error:
        assert name in str(error)
