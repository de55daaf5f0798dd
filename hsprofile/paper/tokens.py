"""The paper's tokens: lower case, Twokenize, no stop words. The only module that calls Twokenize."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hsprofile.text.masking import MASK, mask
from hsprofile.text.stopwords import STOP_WORDS
from hsprofile.text.tokens import Sentence

# Twokenize backtracks exponentially on runs of emoticon characters, so it only ever sees short spans.
MAX_SPAN = 24
_SYMBOL = r"¿¡\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_JOINERS = r"\u200d\ufe0e\ufe0f"
# Masks, emoji and inverted marks are set apart first: Twokenize splits the former and leaves the rest stuck to words.
_SPANS = re.compile(rf"({MASK}|[{_SYMBOL}])|((?:(?!{MASK})[^{_SYMBOL}{_JOINERS}\s]){{1,{MAX_SPAN}}})")


@lru_cache(maxsize=1 << 16)
def split_twokens(piece: str) -> Sentence:
    """Tokenise text that holds no white space."""
    if piece.isascii() and piece.isalpha() and not piece.startswith("http"):
        return (piece.lower(),)
    from twokenize import tokenize

    tokens: list[str] = []
    for whole, span in _SPANS.findall(mask(piece).replace("’", "'")):
        tokens += [(whole or span).lower()] if whole or span.isalpha() else tokenize(span.lower())
    return tuple(tokens)


@lru_cache(maxsize=1 << 16)  # each of a recipe's blocks asks for the same posts
def sentence(post: str, lang: str) -> Sentence:
    """One post's tokens.

    >>> sentence("RT @ana: ¿Vienes a la playa?😎", "es")
    ('rt', '#user#', ':', '¿', 'vienes', 'playa', '?', '😎')
    """
    stop_words = STOP_WORDS.get(lang, frozenset())
    return tuple(token for piece in post.split() for token in split_twokens(piece) if token not in stop_words)


def sentences(feed: Iterable[str], lang: str) -> list[Sentence]:
    """The tokens of each post that has any, sorted so that nothing downstream can depend on post order."""
    return sorted(filter(None, (sentence(post, lang) for post in feed)))
