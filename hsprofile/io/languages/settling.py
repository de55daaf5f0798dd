"""Each post's language, from its mark, its words and the rest of its feed.

One post says little: slang, names and jokes pass for any language. So a post is in its feed's language unless it is
plainly in another.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hsprofile.io.author import LANGUAGES
from hsprofile.io.languages.identifying import Guess, identify
from hsprofile.io.languages.plainly import feed_language, is_as_marked, own_language
from hsprofile.io.options import Grouping

# A post with one of these words needs no second look in a feed of that language, which spares most of the work.
_COMMONEST_WORDS = {
    "en": re.compile(r" (?:the|to|and|you|of|is|for|that|my|it|this|with|are|be|was|have|just|not) "),
    "es": re.compile(r" (?:y|el|los|las|con|una|del|pero|muy|hay|yo|qué|más|lo) "),
}
_SPOT_CHECKS = 4


class Settled(NamedTuple):
    """The languages of one person's posts."""

    langs: list[str]
    objection: str | None  # why the feed should get no verdict


def settle(texts: Sequence[str], marks: Sequence[str], grouping: Grouping) -> Settled:
    """`marks` holds each post's language as the input gives it, or "" where it gives none.

    >>> settle(["what a lovely morning it is", "jaja", "👍"], ["en", "tl", ""], Grouping.BY_PERSON).langs
    ['en', 'en', 'en']
    """
    counts = Counter(marks)
    langs, objection = list(marks), None
    is_checked = grouping is not Grouping.AS_MARKED
    for mark in [mark for mark, n_posts in counts.items() if mark and is_checked]:
        is_main = 2 * counts[mark] > len(marks) - counts[""]
        if not (is_main or mark in LANGUAGES):
            continue  # judged post by post below
        found = feed_language([text for text, own in zip(texts, marks, strict=True) if own == mark], mark)
        if found != mark and (found in LANGUAGES or mark in LANGUAGES):
            langs = [found if own == mark else lang for own, lang in zip(marks, langs, strict=True)]
            if 2 * counts[mark] > len(marks):  # a few wrong marks among unmarked posts are only put right
                objection = f"its posts are marked {mark[:40]!r}, but are in {found!r}"
    if counts.keys() <= LANGUAGES.keys():
        return Settled(langs, objection)
    home = _home(texts, langs)
    unmarked = [place for place, mark in enumerate(marks) if not mark]
    found_langs = _unmarked([texts[place] for place in unmarked], home, thorough=grouping is not Grouping.BY_LANGUAGE)
    for place, lang in zip(unmarked, found_langs, strict=True):
        langs[place] = lang
    for place, mark in enumerate(marks):
        if is_checked and mark and mark not in LANGUAGES and langs[place] == mark:
            langs[place] = _marked_foreign(identify(texts[place]), mark, home)
    return Settled(langs, objection)


def settle_singly(texts: Sequence[str], marks: Sequence[str]) -> list[str]:
    """For posts that share no author. Each leans to English or Spanish, unless it is plainly in neither."""
    return [
        mark if mark in LANGUAGES else _alone(identify(text), mark) for text, mark in zip(texts, marks, strict=True)
    ]


def _alone(guess: Guess, mark: str) -> str:
    return _marked_foreign(guess, mark, guess.leaning) if mark else own_language(guess, guess.leaning)


def _home(texts: Sequence[str], langs: Sequence[str]) -> str:
    """The feed's main language: by its marks if most posts have one, or else by the words of those that have none."""
    counts = Counter(langs)
    n_unmarked = counts.pop("", 0)
    if 2 * n_unmarked <= len(langs):
        return max(sorted(counts), key=lambda lang: (counts[lang], lang in LANGUAGES))
    unmarked = [text for text, lang in zip(texts, langs, strict=True) if not lang]
    return feed_language(unmarked, max(sorted(counts), key=counts.__getitem__, default=None))


def _unmarked(texts: Sequence[str], home: str, *, thorough: bool) -> list[str]:
    """Unless `thorough`, the doubtful posts are all looked at only if one of the longest is in another language."""
    commonest = _COMMONEST_WORDS.get(home)
    doubtful = [text for text in texts if not commonest.search(text)] if commonest else texts
    longest = sorted(doubtful, key=lambda text: (text.count(" "), text))[-_SPOT_CHECKS:]
    is_small = len(doubtful) <= 3 * _SPOT_CHECKS
    if not (thorough or is_small) and all(own_language(identify(text), home) == home for text in longest):
        return [home] * len(texts)
    found = {text: own_language(identify(text), home) for text in doubtful}
    return [found.get(text, home) for text in texts]


def _marked_foreign(guess: Guess, mark: str, home: str) -> str:
    """Platforms mark short and slangy posts with any language, so the words must bear a mark out."""
    if home in LANGUAGES:
        return mark if is_as_marked(guess, mark) else own_language(guess, home)
    found = own_language(guess, mark)
    return found if found in LANGUAGES else mark
