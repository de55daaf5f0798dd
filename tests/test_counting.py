"""The rule that turns findings into a verdict, tried on findings that are simply given."""

from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hsprofile.authors.copies import originals
from hsprofile.authors.counting import Counting
from hsprofile.records import Finding

COUNTING = Counting()
TEXTS = ["".join(letters) for letters in islice(product("bcdfghjklm", "aeiou", "npqrstvwxz", "aeiouy", "bcd"), 9000)]


def finding(probability, kind="neutral"):
    return Finding(probability, probability >= 0.5, probability, kind, None)


def probability(n_hateful, n_posts, *, strength=0.8, others="neutral", prevalence=None):
    findings = [finding(strength)] * n_hateful + [finding(0.01, others)] * (n_posts - n_hateful)
    return COUNTING.probability(COUNTING.tally(TEXTS[:n_posts], findings), prevalence)


@pytest.mark.parametrize(("n_hateful", "n_posts"), [(3, 10), (3, 100), (6, 200), (30, 3000)])
def test_repeated_hate_is_found_in_short_feeds_and_long(n_hateful, n_posts):
    assert probability(n_hateful, n_posts) > 0.5


@pytest.mark.parametrize(("n_hateful", "n_posts"), [(0, 100), (3, 1000), (8, 3000), (25, 9000)])
def test_a_long_feed_does_not_collect_a_flag_from_stray_hits(n_hateful, n_posts):
    assert probability(n_hateful, n_posts) < 0.5


@given(st.integers(1, 300), st.floats(0.01, 0.99))
def test_one_post_never_raises_an_author_above_the_prevalence(n_posts, prevalence):
    assert probability(1, n_posts, strength=1.0, prevalence=prevalence) <= prevalence + 1e-9


@given(st.integers(0, 20), st.integers(25, 300))
def test_more_hate_never_lowers_the_probability_and_more_harmless_posts_never_raise_it(n_hateful, n_posts):
    here = probability(n_hateful, n_posts)
    assert probability(n_hateful + 1, n_posts) >= here - 1e-12
    assert probability(n_hateful, n_posts + 50) <= here + 1e-12


def test_surer_posts_count_for_more_but_only_so_much():
    assert probability(3, 100, strength=0.5) < probability(3, 100, strength=0.6)
    assert COUNTING.hit(COUNTING.no_hit) == COUNTING.hit(0) == 0
    assert COUNTING.hit(COUNTING.full_hit) == pytest.approx(1)
    assert COUNTING.hit(1) == COUNTING.heaviest_hit


@pytest.mark.parametrize("kind", ["counter-speech", "in-group slang"])
def test_a_few_hits_among_posts_that_draw_errors_are_taken_for_errors(kind):
    assert probability(3, 50, others=kind) < 0.5 < probability(3, 50)
    assert probability(20, 50, others=kind) > 0.5


def test_the_prevalence_acts_by_bayes_rule():
    even, rare = (probability(3, 150, prevalence=share) for share in (0.5, 0.01))
    assert rare / (1 - rare) == pytest.approx(even / (1 - even) / 99)
    assert probability(3, 150) == probability(3, 150, prevalence=COUNTING.prevalence)


def test_even_a_short_feed_needs_more_than_two_middling_hits():
    assert probability(2, 8, strength=0.6) < 0.5 < probability(3, 8)


def test_near_copies_count_once_as_the_likeliest_of_them():
    post = "those people ruin every town they come to"
    texts = ["", post, f"RT @ana: {post} 2", f"{post} honestly", post.replace("town", "city"), "chips for dinner"]
    tally = COUNTING.tally(texts, list(map(finding, (0, 0.6, 0.6, 0.7, 0.6, 0))))
    assert (tally.hateful, tally.n_posts, tally.originals) == ([3], 2, [0, 1, 1, 1, 1, 5])
    assert tally.n_hits == COUNTING.hit(0.7)


def test_joining_posts_leaves_about_as_many_chances_of_a_false_hit():
    assert COUNTING.tally([" ".join(TEXTS[:1001])], [finding(0)]).n_posts == 40


def test_the_same_attack_on_another_group_is_no_copy():
    texts = [
        f"{group} ruin every town they come to" for group in ("those people", "these people", "honestly those people")
    ]
    assert originals(texts, targets={0: "women", 1: "religion", 2: "immigrants"}) == [0, 1, 0]
    assert originals(texts, targets={0: "religion", 1: "women", 2: "religion"}) == [0, 1, 0]


def test_different_things_said_in_similar_words_are_not_copies():
    texts = ["I hate rain", "I hate snow", "I hate rain more than any other thing that falls from the sky"]
    assert originals(texts, targets=dict.fromkeys(range(3))) == [0, 1, 2]


@given(st.lists(st.lists(st.sampled_from("abcdefgh"), max_size=7).map(" ".join), max_size=12), st.randoms())
def test_the_order_of_posts_does_not_change_their_groups(texts, random):
    def groups(posts):
        firsts = originals(posts, targets=dict.fromkeys(range(len(posts))))
        return sorted(
            sorted(post for post, own in zip(posts, firsts, strict=True) if own == first) for first in {*firsts}
        )

    assert groups(texts) == groups(random.sample(texts, len(texts)))
