"""Write mentions, links and tags as the PAN corpus does."""

import html
import re
import unicodedata
from itertools import groupby

MASK = r"#(?:USER|URL|HASHTAG)#"

_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
# The first branch steps over existing masks, so masked text is left as it is.
_RAW = re.compile(
    rf"{MASK}\w*"
    r"|(?P<URL>(?i:https?://|\bwww\.|\bpic\.twitter\.com/)\S+|\bhttps?\b)"
    r"|(?<!\w)(?:(?P<USER>[@＠]\w+)|(?P<HASHTAG>[#＃](?=\d*[^\W\d])\w+))"
)
# Part of every mask, mention, link and tag, and far quicker to look for.
RAW_HINT = re.compile(r"[#＃@＠]|[.:].|http")
_LONG_RUN = re.compile(r"[^\w\s\x00-\u02ff]{32,}")  # includes every long run of combining marks
_MARKUP = re.compile(rf"^\s*RT\b|{MASK}:?")


def unescape(text: str) -> str:
    """Resolve complete HTML escapes only: `html.unescape` would also read the `&not` of `this&nothing`."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def composed(text: str) -> str:
    """Unicode's NFC. Python orders combining marks in quadratic time, so long runs are handed to it in order."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _LONG_RUN.sub(_in_canonical_order, text))


def _in_canonical_order(run: re.Match[str]) -> str:
    decomposed = "".join(unicodedata.normalize("NFD", character) for character in run[0])
    stretches = groupby(decomposed, lambda character: unicodedata.combining(character) > 0)
    return "".join("".join(sorted(stretch, key=unicodedata.combining)) for _, stretch in stretches)


def mask(text: str) -> str:
    """Resolve HTML escapes, then replace mentions, links and tags. No rule reaches across white space.

    >>> mask("@ana R&amp;B tonight https://example.org #music")
    '#USER# R&B tonight #URL# #HASHTAG#'
    """
    text = composed(unescape(text))
    if not RAW_HINT.search(text):
        return text
    return _RAW.sub(lambda match: f"#{match.lastgroup}#" if match.lastgroup else match[0], text)


def prose(post: str) -> str:
    """What the post says, without masks or the retweet mark, which a sentence encoder would read as words."""
    return " ".join(_MARKUP.sub(" ", mask(post)).split())
