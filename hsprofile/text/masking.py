"""Write mentions, links and tags as the PAN corpus does."""

import html
import re
import unicodedata

MASK = r"#(?:USER|URL|HASHTAG)#"

_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
# The first branch steps over existing masks, so masked text is left as it is.
_RAW = re.compile(
    rf"{MASK}\w*"
    r"|(?P<URL>(?i:https?://|\bwww\.|\bpic\.twitter\.com/)\S+|\bhttps?\b)"
    r"|(?<!\w)(?:(?P<USER>[@＠]\w+)|(?P<HASHTAG>[#＃](?=\d*[^\W\d])\w+))"
)
_MARKUP = re.compile(rf"^\s*RT\b|{MASK}:?")


def unescape(text: str) -> str:
    """Resolve complete HTML escapes only: `html.unescape` would also read the `&not` of `this&nothing`."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def mask(text: str) -> str:
    """Resolve HTML escapes, then replace mentions, links and tags. No rule reaches across white space.

    >>> mask("@ana R&amp;B tonight https://example.org #music")
    '#USER# R&B tonight #URL# #HASHTAG#'
    """
    text = unicodedata.normalize("NFC", unescape(text))
    return _RAW.sub(lambda match: f"#{match.lastgroup}#" if match.lastgroup else match[0], text)


def prose(post: str) -> str:
    """What the post says, without masks or the retweet mark, which a sentence encoder would read as words."""
    return " ".join(_MARKUP.sub(" ", mask(post)).split())
