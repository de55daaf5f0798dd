"""What the post classifier is given to read: plain text, windows and runs of pieces."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hsprofile.posts.pieces import END, START, WINDOW, runs
from hsprofile.posts.screen import hashed
from hsprofile.posts.windows import MAX_WHOLE, WINDOW_WORDS, windows
from hsprofile.text.plain import plain

WORDS = st.lists(st.sampled_from(["rain", "falls.", "on", "the", "plain,", "why?", "mañana", "\n"]), max_size=400)


@pytest.mark.parametrize(
    "disguised",
    [
        "𝐨𝐩𝐞𝐧 𝘢𝘪𝘳",
        "ｏｐｅｎ ａｉｒ",
        "ᴏᴘᴇɴ ᴀɪʀ",
        "🅾🅿🅴🅽 ⓐⓘⓡ",
        "ореn аіr",
        "οpen αir",
        "o\u200bpe\u00adn a\u2060ir",
        "o̶p̶e̶n̶ äïr",
        "#OpenAir",
        "#open_air",
        "RT @ana: OPEN #URL# air https://example.org",
    ],
)
def test_disguises_are_seen_through(disguised):
    assert plain(disguised) == "open air"
    assert (hashed([disguised]).matrix() != hashed(["open air"]).matrix()).nnz == 0


def test_a_mention_after_many_emoji_is_still_dropped():
    assert plain("😂" * 12 + "@ana") == "😂😂😂"


def test_spanish_letters_and_real_russian_stay():
    assert plain("An\u0303o pingüino привет") == "año pingüino привет"


@given(st.text(st.characters(), max_size=60))
def test_plain_text_is_encodable_and_evenly_spaced(text):
    assert plain(text).encode().decode() == " ".join(plain(text).split())


@given(WORDS)
def test_windows_cover_a_post_from_its_first_word_to_its_last(words):
    post = " ".join(f"{number}{word}" for number, word in enumerate(words))
    parts = windows(post)
    assert {word for part in parts for word in part.split()} == set(post.split())
    assert len(plain(post)) <= MAX_WHOLE or max(len(part.split()) for part in parts) <= WINDOW_WORDS


def test_a_sentence_is_read_with_the_one_before_it():
    post = "The slugs ate every lettuce again. " * 9 + "He shouted this at me. Nobody likes you."
    assert windows(post)[-1].endswith("he shouted this at me. nobody likes you.")


def test_a_sentence_of_ordinary_length_is_not_cut():
    sentence = "the slugs came back in the night and ate every single lettuce that we had planted out last week."
    assert windows(f"{sentence} " * 4) == [sentence] * 4


@given(st.integers(0, 500))
def test_runs_hold_every_piece_and_fit_the_network(n_pieces):
    pieces = list(range(10, 10 + n_pieces))
    found = runs(pieces)
    assert {piece for run in found for piece in run} == {START, END, *pieces}
    assert max(map(len, found)) <= WINDOW + 2
