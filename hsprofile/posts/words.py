"""Which words make a post hateful."""

from collections.abc import Sequence

import numpy as np

from hsprofile.posts.classifier import PostClassifier
from hsprofile.posts.labels import HATE
from hsprofile.posts.screen import plain_words
from hsprofile.posts.windows import windows
from hsprofile.text.hashing import is_content
from hsprofile.text.plain import plain, plain_piece
from hsprofile.text.stopwords import STOP_WORDS

Pieces = list[tuple[str, float]]  # a post split at white space, with each piece's weight

_FUNCTION_WORDS = frozenset().union(*STOP_WORDS.values())


def content_words(piece: str) -> tuple[str, ...]:
    """The words and emoji in a piece of a post, without function words, mentions and links."""
    return tuple(word for word in plain_words(piece) if is_content(word) and word not in _FUNCTION_WORDS)


def by_deletion(classifier: PostClassifier, post: str) -> Pieces:
    """How far the hate logit of the post's most hateful window falls without each word. It costs a reading a word."""
    candidates = [plain(window) for window in windows(post)]
    window = candidates[classifier.logits(candidates)[:, HATE].argmax()].split()
    words = list(dict.fromkeys(filter(None, map(content_words, window))))
    without = [" ".join(part for part in window if content_words(part) != word) for word in words]
    whole, *reduced = classifier.reader.logits([" ".join(window), *without])[:, HATE].tolist()
    falls = {word: whole - logit for word, logit in zip(words, reduced, strict=True)}

    def weight(piece: str) -> float:
        return max((falls.get(content_words(part), 0.0) for part in plain_piece(piece).split()), default=0.0)

    return [(piece, weight(piece)) for piece in post.split()]


def by_screen(classifier: PostClassifier, posts: Sequence[str]) -> list[Pieces]:
    """What the screen makes of each word by itself. That is blind to context, but costs next to nothing."""
    pieces = [
        piece for piece in dict.fromkeys(piece for post in posts for piece in post.split()) if content_words(piece)
    ]
    logits: np.ndarray = classifier.screen.logits(pieces)[:, HATE] - classifier.screen.bias[HATE]
    weights = dict(zip(pieces, logits.tolist(), strict=True))
    return [[(piece, weights.get(piece, 0.0)) for piece in post.split()] for post in posts]
