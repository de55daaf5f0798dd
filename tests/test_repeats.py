"""Neither saying something again, nor the way that words are split into posts, decides a verdict."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hsprofile
import invented
from hsprofile.authors.batch import Batch
from hsprofile.authors.verdicts import has_enough_text

FEEDS, LABELS = invented.feeds(20, 40)
MIXED = FEEDS[0][:9] + FEEDS[1][:11]
POSTS = st.lists(st.lists(st.sampled_from(["a", "b", "c", "@x", "@y", "B"]), max_size=6).map(" ".join), max_size=6)


def cases(name):
    feeds = defaultdict(list)
    for row in invented.read_csv(Path(__file__).parent / "fixtures" / "repeats" / f"{name}.csv"):
        feeds[row["author"]].append(row["text"])
    return feeds


@pytest.fixture(scope="module")
def probability():
    profiler = hsprofile.recipe("evidence", "en", features=["unigrams"]).fit(FEEDS, LABELS)
    return lambda feed: profiler.predict_proba([feed])[0, 1]


@pytest.mark.parametrize(
    ("name", "enough"),
    [("repeated", set()), ("emoji-only", {"hearts", "hostile"}), ("long-posts", {"short", "same-words-joined"})],
)
def test_who_has_enough_text(name, enough):
    assert {author for author, feed in cases(name).items() if has_enough_text(feed)} == enough


def test_the_limits_of_enough_text():
    words = [f"w{n}" for n in range(50)]
    posts = [" ".join(words[start : start + 4]) for start in range(0, 20, 4)]
    assert has_enough_text(posts)
    assert not has_enough_text([*posts[:4], "w16 w17 w18 @ana #tag https://example.org !"])
    assert not has_enough_text([*posts[:3], " ".join(words[12:40])])
    assert not has_enough_text([*posts[:4], "@ana " + posts[0].upper()])
    assert has_enough_text([" ".join(words)])
    assert not has_enough_text([" ".join(words[:49] * 9)])


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧‍👦", "🇲🇽", "👍🏿", "🏳️‍🌈", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🤷🏽‍♀️"])
def test_an_emoji_sequence_is_one_word(emoji):
    assert has_enough_text([f"w{n} {emoji * 3}" for n in range(5)])
    assert not has_enough_text([f"w{n} {emoji * 2}" for n in range(5)])


@given(st.lists(POSTS, min_size=1, max_size=4))
def test_fresh_uses_are_the_distinct_contexts_of_the_distinct_posts(feeds):
    def words(post):
        return tuple("#user#" if word[0] == "@" else word.lower() for word in post.split())

    batch = Batch.of(feeds).without_repeats()
    for row, feed in enumerate(feeds):
        posts = set(map(words, feed)) - {()}
        contexts = {(post, post, *post)[i : i + 3] for post in posts for i in range(len(post))}
        assert sorted(map(words, batch[row])) == sorted(posts)
        used = [batch.tokens.types[word] for word in batch.uses.words[batch.uses.feeds == row]]
        assert sorted(used) == sorted(context[2] for context in contexts)
    again = Batch(batch).tokens
    assert np.array_equal(batch.tokens.posts, again.posts)
    assert np.array_equal(np.take(batch.tokens.types, batch.tokens.ids), np.take(again.types, again.ids))


def test_a_repeated_post_counts_once(probability):
    assert 0.3 < probability(MIXED) < 0.8
    copies = [f"@user{n} ocean tide harbour" for n in range(200)]
    assert probability(MIXED + copies) == probability(MIXED + copies[:1])


def test_a_word_repeated_in_one_post_counts_little(probability):
    assert probability([*MIXED, "ocean " * 2000]) == pytest.approx(probability([*MIXED, "ocean " * 3]), abs=1e-9)
    assert probability([*MIXED, "the " * 2000]) == pytest.approx(probability(MIXED), abs=0.02)


@pytest.mark.parametrize("size", [2, 5, 20])
def test_joining_posts_changes_next_to_nothing(probability, size):
    joined = [" ".join(MIXED[start : start + size]) for start in range(0, len(MIXED), size)]
    assert probability(joined) == pytest.approx(probability(MIXED), abs=0.01)


def test_the_hard_cases_do_not_move_a_model_of_real_authors(data):
    from hsprofile.io.sources import labelled_feeds, open_source, read_all

    with open_source(data / "pan21-train" / "en", labels=True) as source:
        feeds, labels = labelled_feeds(read_all(source))["en"]
    profiler = hsprofile.recipe("evidence", "en", features=["unigrams"]).fit(feeds, labels)
    for name in "one-post", "long-posts":
        one, other = profiler.predict_proba(cases(name).values())[:, 1]
        assert one == pytest.approx(other, abs=0.03)


@pytest.mark.parametrize("name", ["evidence", "deep"])
def test_the_shipped_models_flag_nobody_for_length_or_repeats(name):
    for case in "one-post", "long-posts":
        one, other = hsprofile.load(name).score(cases(case), "en")
        assert one.label == other.label == "0"
        assert one.probability == pytest.approx(other.probability, abs=0.15)


@pytest.mark.parametrize("name", ["ngram-evidence", "encoder-evidence"])
def test_the_rates_rise_with_abuse_and_not_with_its_repetition(name):
    abuse = "stupid filthy immigrants are vermin."
    calm = [*FEEDS[0], "the garden looks lovely"]
    block = hsprofile.block(name, "en").fit([[*feed, abuse] if n % 2 else feed for n, feed in enumerate(FEEDS)])
    rows = block.transform([calm, [*calm, abuse], [*calm, f"{abuse} " * 50], [*calm, f"{abuse} " * 500]])
    assert (rows[1] > rows[0]).all()
    assert np.allclose(rows[2], rows[3])
    assert block.shares([*calm, abuse], np.ones(2)).posts.argmax() == len(calm)
