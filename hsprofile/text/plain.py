"""A post as a person reads it, whatever its letters are dressed up as."""

import re
import unicodedata
from functools import lru_cache

from hsprofile.text.masking import MASK, RAW_HINT, unescape

_SPANISH_LETTERS = "áéíóúüñÁÉÍÓÚÜÑ"
# Cyrillic and Greek letters that pass for Latin ones.
_LOOK_ALIKES = str.maketrans(
    "авсԁеёһніїјкӏмпоԛргѕтиѵԝхуАВСЕНІЈКМОРЅТХУαβεηικνορτυχγωΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "abcdeehhiijklmnoqprstuvwxyABCEHIJKMOPSTXYabenikvoptuxywABEZHIKMNOPTYX",
)
_ROUGHLY_ALIKE = frozenset("вгёикмнптβγεηκτχω")  # these pass only among Latin letters
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # blank, though Unicode counts them as letters or symbols
_STYLED = re.compile(r"LATIN (?:SMALL |CAPITAL )?LETTER (?:SMALL CAPITAL |DOTLESS |SCRIPT )?([A-Z])\b")
_LETTERS = re.compile(r"[^\W\d_]+")
_STACKED = re.compile(r"(?<=[^\w\s]{8})[^\w\s@#]+")  # normalising a long run of accents takes quadratic time
_UNSAID = re.compile(rf"{MASK}:?|(?i:https?://|\bwww\.|\bpic\.twitter\.com/)\S+|\bhttps?\b|(?<!\w)@\w[\w.@-]*(?<!\.):?")
_HASHTAG = re.compile(r"#(\w+)")
_WORD_BREAK = re.compile(r"_+|(?<=[a-záéíóúñ])(?=[A-ZÁÉÍÓÚÑ\d])|(?<=[A-Z\d])(?=[A-Z][a-z])")
_DRAWN_OUT = re.compile(r"(.)\1{3,}")


class _Unstyled(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, point: int) -> str:
        self[point] = "".join(map(_unstyle, unicodedata.normalize("NFKC", chr(point))))
        return self[point]


def _unstyle(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Mn", "Me") or character in _FILLERS:
        return ""
    if character.isascii() or character in _SPANISH_LETTERS:
        return character
    if styled := _STYLED.search(name := unicodedata.name(character, "")):
        return styled[1].lower() if "SMALL" in name else styled[1]
    return {"’": "'", "‘": "'", "“": '"', "”": '"'}.get(character, character)


_UNSTYLED = _Unstyled()


def _as_latin(word: re.Match[str]) -> str:
    """Only a word that then is all Latin, so that real Russian or Greek stays what it is."""
    if min(word[0]) > "z" and not _ROUGHLY_ALIKE.isdisjoint(word[0]):
        return word[0]
    latin = word[0].translate(_LOOK_ALIKES)
    return latin if all(letter.isascii() or letter in _SPANISH_LETTERS for letter in latin) else word[0]


def undisguised(text: str) -> str:
    """With plain letters for styled, full-width and look-alike ones, and without invisible characters.

    >>> undisguised("𝐁𝐨𝐥𝐝 ｗｉｄｅ ꜱᴍᴀʟʟ sp\u0430\u200bm año")
    'Bold wide small spam año'
    """
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", _STACKED.sub("", text))
    unstyled = composed.translate(_UNSTYLED)
    return unstyled if max(unstyled, default="") < "\u0370" else _LETTERS.sub(_as_latin, unstyled)


@lru_cache(maxsize=1 << 16)
def plain_piece(piece: str) -> str:
    """`plain` for text that holds no white space."""
    text = undisguised(unescape(piece))
    if RAW_HINT.search(text):
        text = _UNSAID.sub(" ", text)
    if "#" in text:
        text = _HASHTAG.sub(lambda tag: " " + _WORD_BREAK.sub(" ", tag[1]), text)
    return "" if text == "RT" else " ".join(_DRAWN_OUT.sub(lambda run: run[1] * 3, text.lower()).split())


def plain(post: str) -> str:
    """What the post says, in lower case: without mentions, links or the retweet mark, and with its hashtags' words.

    >>> plain("RT @ana: Sooooo good &amp; 𝐟𝐫𝐞𝐞 #OpenAirCinema https://example.org")
    'sooo good & free open air cinema'
    """
    return " ".join(filter(None, map(plain_piece, post.split())))
