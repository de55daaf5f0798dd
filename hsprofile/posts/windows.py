"""A long post as overlapping windows, each about as long as the posts that the classifier learned from."""

import re
from collections.abc import Iterator

from hsprofile.text.plain import plain

MAX_WHOLE = 280  # characters of plain text that are read in one piece
WINDOW_WORDS = 32
_STEP_WORDS = 12
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")


def windows(post: str) -> list[str]:
    """The post itself if it is short. Otherwise a window ends at each sentence, and holds the sentences before it too.

    A quotation is mostly introduced before it starts, so that context keeps it from reading as the author's own words.
    """
    if len(post) <= MAX_WHOLE or len(plain(post)) <= MAX_WHOLE:
        return [post]
    found: list[str] = []
    recent: list[list[str]] = []
    for step in _steps(post):
        recent.append(step)
        while sum(map(len, recent)) > WINDOW_WORDS:
            del recent[0]
        found.append(" ".join(word for words in recent for word in words))
    return found


def _steps(post: str) -> Iterator[list[str]]:
    """The words of each sentence. One that has no end in sight comes in equal parts."""
    for line in post.splitlines():
        for sentence in _SENTENCE_END.split(plain(line)):
            words = sentence.split()
            n_parts = 1 if len(words) <= 2 * _STEP_WORDS else -(-len(words) // _STEP_WORDS)
            for part in range(n_parts if words else 0):
                yield words[len(words) * part // n_parts : len(words) * (part + 1) // n_parts]
