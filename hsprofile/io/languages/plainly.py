"""When a post or a feed is plainly in a language. docs/input.md says how often these rules lose a post."""

from collections.abc import Collection, Sequence

from hsprofile.io.author import LANGUAGES
from hsprofile.io.languages.identifying import Guess, identify

_GLANCE, _CENSUS = 5, 60  # how many of a feed's posts are read at first, and if those leave a doubt
_SURE_OF_FEED = 0.7
_FEED_WORDS = 12  # fewer distinct words than this never overturn a mark
# The probability that a post of at least so many words needs. Losing it costs more than taking English for Spanish.
_BARS, _FOREIGN_BARS = {3: 0.6}, {5: 0.95, 8: 0.6}
_LOOK_ALIKES = ("eo", "io", "gl")  # Esperanto, Ido and Galician: a post that seems so is far more often Spanish
_MINORITY = 0.2  # a language with less than this share of a feed's words is not the feed's
_TRACE = 0.05  # a probability that rules a language out


def own_language(guess: Guess, expected: str) -> str:
    """The language of one post: the expected one, unless it is plainly another."""
    if guess.lang in ("", expected, *_LOOK_ALIKES):
        return expected
    if not guess.is_latin:
        return guess.lang if guess.n_words >= 2 and guess.lang not in LANGUAGES else expected
    bars = _BARS if guess.lang in LANGUAGES else _FOREIGN_BARS
    is_likely = any(guess.n_words >= n_words and guess.of([guess.lang]) >= bar for n_words, bar in bars.items())
    rivals = {expected, *LANGUAGES} - {guess.lang}
    return guess.lang if is_likely and _is_throughout(guess, rivals) else expected


def is_as_marked(guess: Guess, mark: str) -> bool:
    """Whether a post's words bear out its mark, which is neither English nor Spanish."""
    if not guess.is_latin:
        return guess.n_words >= 1
    if guess.lang == mark:
        return guess.n_words >= 2 and guess.of([mark]) > 2 * guess.of(LANGUAGES)
    return guess.n_words >= min(_FOREIGN_BARS) and all(half.of(LANGUAGES) < _TRACE for half in guess.halves())


def _is_throughout(guess: Guess, rivals: Collection[str]) -> bool:
    """One word can make the identifier sure, as "im" does of German. So both halves must agree."""
    return all(half.of([guess.lang]) > max(_MINORITY, 2 * half.of(rivals)) for half in guess.halves())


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
