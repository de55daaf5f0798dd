"""An explanation must point at the right posts and words, with the right sign and size."""

import math

import pytest

import hsprofile
import invented

FEEDS, LABELS = invented.feeds(24, 20)
POSTS = ["", " roses, tulips ", "@ana the ocean tide", "@bo the ocean tide", "ocean lovely zebra"]


def fit(feeds, labels):
    """Two blocks, so that each must be given its own weights."""
    blocks = {
        "few": hsprofile.block("unigrams", "en").set_params(max_terms=25),
        "all": hsprofile.block("unigrams", "en"),
    }
    return hsprofile.recipe("evidence", "en", features=["unigrams"]).set_params(blocks=blocks).fit(feeds, labels)


@pytest.fixture(scope="module")
def fitted():
    return fit(FEEDS[:-6] + FEEDS[-6::2], LABELS[:-6] + LABELS[-6::2])


def log_odds(why):
    return why.baseline + sum(post.weight for post in why.posts)


def test_words_weigh_for_the_label_that_uses_them(fitted):
    why = fitted.explain(POSTS)
    words = dict(why.words)
    assert list(words) == sorted(words, key=words.get, reverse=True)
    assert set(words) == {"ocean", "tide", "lovely", "zebra", "roses", "tulips"}
    assert words["ocean"] > words["tide"] > words["zebra"] == 0 > words["roses"]
    pieces = [pair for post in why.posts for pair in post.pieces]
    assert sum(weight for piece, weight in pieces if piece == "ocean") == pytest.approx(words["ocean"])
    assert dict(pieces)["roses,"] == pytest.approx(words["roses"])
    for post in why.posts:
        assert sum(weight for _, weight in post.pieces) == pytest.approx(post.weight)


def test_posts_come_heaviest_first_as_given_and_without_repeats(fitted):
    why = fitted.explain(POSTS)
    assert [(post.index, post.text) for post in why.posts] == [(place, POSTS[place]) for place in (2, 4, 1)]
    assert fitted.explain(POSTS, n_posts=2).posts == why.posts[:2]
    assert why.probability == pytest.approx(fitted.predict_proba([POSTS])[0, 1])
    assert log_odds(why) == pytest.approx(math.log(why.probability / (1 - why.probability)))
    assert fitted.explain(FEEDS[1]).label == "1"


def test_equal_weights_keep_the_order_of_the_feed(fitted):
    assert [post.index for post in fitted.explain(["zebra", "yak", "zebra", "gnu"]).posts] == [0, 1, 3]


def test_the_other_labels_explanation_is_the_mirror_image(fitted):
    assert log_odds(fitted.explain(POSTS, positive="0")) == pytest.approx(-log_odds(fitted.explain(POSTS)))


def test_an_empty_feed_has_nothing_to_show(fitted):
    why = fitted.explain(["", " "])
    assert (why.probability, why.label, why.posts, why.words) == (None, None, [], [])


def test_among_three_labels_the_rival_is_the_likeliest_other_one():
    fitted = fit(*invented.feeds(24, 20, labels="012"))
    posts = ["violin concert melody piano choir", "roses tulips"]
    garden, sea, music = fitted.predict_proba([posts])[0]
    assert music > garden > sea
    assert log_odds(fitted.explain(posts)) == pytest.approx(math.log(music / garden))
    assert log_odds(fitted.explain(posts, positive="1")) == pytest.approx(math.log(sea / music))
