import html
import unicodedata

import numpy as np
import pytest
import twokenize
from hypothesis import given
from hypothesis import strategies as st

from hsprofile.paper import tokens as twokens
from hsprofile.text import masking
from hsprofile.text.hashing import Hashed
from hsprofile.text.masking import composed, mask, prose
from hsprofile.text.pieces import are_ordinary
from hsprofile.text.plain import plain_piece
from hsprofile.text.tokens import split_words, tokenize

fragments = st.sampled_from([*"@#&;.:/ \n(^_)¿ñé😎'", "http://", "www.", "#USER#", "&amp;", "RT", "ana", "1"])
posts = st.one_of(st.text(), st.lists(fragments, max_size=15).map("".join))


@pytest.mark.parametrize(
    ("raw", "masked"),
    [
        ("RT @some_one: hi", "RT #USER#: hi"),
        ("#España (https://example.org/a?b=1#c", "#HASHTAG# (#URL#"),
        ("write to me@example.org", "write to me@example.org"),
        ("we are #1 in C#", "we are #1 in C#"),
        ("#USER##HASHTAG# #HASHTAG#2020", "#USER##HASHTAG# #HASHTAG#2020"),
        ("a &lt; b &#128526; R&not", "a < b 😎 R&not"),
        ("cafe\u0301", "café"),
    ],
)
def test_mask(raw, masked):
    assert mask(raw) == masked


def test_prose_has_no_masks():
    assert prose("RT @ana: look\nat this https://example.org #wow") == "look at this"


@given(posts.filter(lambda text: "&" not in text))
def test_escaped_text_reads_as_plain_text(post):
    assert mask(html.escape(post, quote=False)) == mask(post)


def test_twokens_keeps_what_twokenize_is_good_at():
    assert twokens.sentence("The U.S.A. opens 10:30 :-) isn’t (cheap)", "en") == (
        *("u.s.a.", "opens", "10:30", ":-)", "(", "cheap", ")"),
    )


@given(
    st.one_of(
        posts,
        st.builds(lambda start, unit: start + unit * 200, st.text("(<-", max_size=1), st.text("^_.-o", max_size=3)),
    )
)
def test_twokenize_is_given_only_short_spans(post):
    seen, real = [], twokenize.tokenize
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(twokenize, "tokenize", lambda text: seen.append(text) or real(text))
        tokens = [token for piece in post.split() for token in twokens.split_twokens.__wrapped__(piece)]
    assert max(map(len, seen), default=0) <= 2 * twokens.MAX_SPAN  # lower-casing can double a letter
    assert all(token and token.split() == [token] for token in tokens)


@given(posts)
def test_masking_skips_only_text_that_has_nothing_to_mask(post):
    assert masking.RAW_HINT.search(post) or not masking._RAW.search(post)


marks = st.text("\u0301\u0323\u0345\u0344\u0f73\u0bbe\u2126😎", min_size=25, max_size=60)


@given(st.lists(st.one_of(marks, st.text(max_size=3)), max_size=4).map("".join))
def test_composed_is_nfc(text):
    assert composed(text) == unicodedata.normalize("NFC", text)


def test_python_is_never_left_to_order_a_long_run_of_marks(monkeypatch):
    seen, real = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: seen.append(text) or real(form, text))
    mask("a" + "\u0301" * 500 + "\u0323\u0f73" * 500)
    classes = [unicodedata.combining(character) for character in max(seen, key=len)]
    assert classes == sorted(classes)


@given(st.lists(st.lists(st.sampled_from([*"aAéÑüßRTs.", "http", "ooo"]), min_size=1, max_size=5).map("".join)))
def test_every_tokenisation_reads_an_ordinary_word_as_itself(pieces):
    for piece, is_ordinary in zip(pieces, are_ordinary(pieces), strict=True):
        if is_ordinary:
            assert split_words(piece) == (plain_piece(piece),) == twokens.split_twokens(piece) == (piece.lower(),)


@given(st.lists(posts, max_size=6), st.sampled_from([split_words, twokens.split_twokens]))
def test_token_arrays_hold_each_posts_words(feed, split):
    tokens = tokenize(tuple(feed), split)
    for row, post in enumerate(feed):
        expected = [word for piece in post.split() for word in split(piece)]
        assert [tokens.types[i] for i in tokens.ids[tokens.posts == row]] == expected


@given(st.lists(posts, max_size=6))
def test_scoring_agrees_with_the_training_matrix_and_ignores_other_posts(feed):
    weights = np.random.default_rng(0).normal(size=(1 << 8, 3)).astype("f4")
    hashed = Hashed(tokenize(tuple(feed)), 8)
    scores = hashed.post_scores(weights)
    np.testing.assert_allclose(scores, hashed.matrix() @ weights, atol=1e-4)
    assert scores.tolist() == [Hashed(tokenize((post,)), 8).post_scores(weights)[0].tolist() for post in feed]
