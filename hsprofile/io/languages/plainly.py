"""When a post or a feed is plainly in a language. docs/input.md says how often these rules lose a post."""

from collections.abc import Sequence

from hsprofile.io.author import LANGUAGES
from hsprofile.io.languages.identifying import Guess, identify

_GLANCE, _CENSUS = 5, 60  # how many of a feed's posts are read at first, and if those leave a doubt
_SURE_OF_FEED = 0.7
_FEED_WORDS = 12
_MINORITY = 0.2  # a language with less than this share of a feed's words is not the feed's


def own_language(guess: Guess, expected: str) -> str:
    """The language of one post: the expected one, unless it is plainly another."""
    if not guess.is_latin and guess.n_words >= 2 and guess.lang not in LANGUAGES:
        return guess.lang
    probability = guess.of([guess.lang])
    if guess.lang in LANGUAGES and expected in LANGUAGES:
        is_plain = guess.n_words >= 3 and probability >= 0.6 and guess.of([expected]) < 0.1
    elif guess.lang in LANGUAGES:
        is_plain = guess.n_words >= 4 and probability >= 0.8
    else:
        is_plain = guess.n_words >= 4 and probability >= 0.85 and guess.of([expected]) < 0.02
    return guess.lang if is_plain else expected


def is_as_marked(guess: Guess, mark: str) -> bool:
    """Whether a post's words bear out its mark, which is neither English nor Spanish."""
    ours = guess.of(LANGUAGES)
    if not guess.is_latin:
        return guess.n_words >= 1
    agrees = guess.n_words >= 2 and guess.lang == mark and guess.of([mark]) > 2 * ours
    return agrees or (guess.n_words >= 5 and ours < 0.1)


def feed_language(texts: Sequence[str], expected: str | None) -> str:
    """The language of a feed: the expected one, or with None English or Spanish, unless it is plainly another."""
    candidates = [expected] if expected else list(LANGUAGES)
    glance = identify(*_sample(texts, _GLANCE))
    if glance.lang in candidates and glance.of([glance.lang]) >= _SURE_OF_FEED:
        return glance.lang
    sample = _sample(texts, _CENSUS)
    whole = identify(*sample)
    if whole.lang not in candidates and whole.n_words >= _FEED_WORDS and whole.of([whole.lang]) >= 0.5:
        guesses = list(map(identify, sample))
        n_words = sum(guess.n_words for guess in guesses)
        if sum(guess.n_words * guess.of(candidates) for guess in guesses) < _MINORITY * n_words:
            return whole.lang
    return expected or whole.leaning


def _sample(texts: Sequence[str], size: int) -> list[str]:
    """At most `size` posts, chosen whatever their order."""
    ordered = sorted(texts)
    step = -(-len(ordered) // size)
    return ordered[step // 2 :: step] if ordered else []
