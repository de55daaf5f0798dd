"""What the page says of single posts: which are marked, and which of their words."""

from collections.abc import Sequence

from hsprofile.authors.explanation import Explanation
from hsprofile.posts.labels import KINDS
from hsprofile.records import Finding
from hsprofile.report.shapes import Remark
from hsprofile.text.hashing import is_content
from hsprofile.text.masking import unescape
from hsprofile.text.stopwords import STOP_WORDS
from hsprofile.text.tokens import split_words

N_TRACED_POSTS = 5
_OFFENSIVE_KINDS = {KINDS[code] for code in "HGOR"}
_LIKELY_ABUSIVE = 0.3  # below even odds: hiding a harmless post costs only a click


def of_findings(findings: Sequence[Finding], words: Sequence[list[str]]) -> dict[int, Remark]:
    """A remark for each post that is not plainly neutral. `words` has those to mark in each post."""
    return {
        place: Remark(
            marked=finding.hateful,
            offensive=finding.hateful or finding.abusive >= _LIKELY_ABUSIVE or finding.kind in _OFFENSIVE_KINDS,
            kind=finding.kind,
            target=finding.target,
            probability=round(finding.probability, 3),
            words=words[place],
        )
        for place, finding in enumerate(findings)
        if finding.hateful or finding.abusive >= _LIKELY_ABUSIVE or finding.kind != KINDS["N"]
    }


def of_explanation(explanation: Explanation, originals: Sequence[int], lang: str) -> dict[int, Remark]:
    """A remark for each copy of the few distinct posts that raised a task model's score most."""
    words: dict[int, list[str]] = {}
    for post in explanation.posts:
        if post.weight > 0 and len(words) < N_TRACED_POSTS:
            words.setdefault(originals[post.index], strongest(post.pieces, lang))
    return {
        place: Remark(marked=True, offensive=True, kind=None, target=None, probability=None, words=words[group])
        for place, group in enumerate(originals)
        if group in words
    }


def strongest(pieces: Sequence[tuple[str, float]], lang: str) -> list[str]:
    """The pieces that weigh at least a third as much as the heaviest. Function words and masks never count.

    >>> strongest([("the", 9.0), ("#USER#", 9.0), ("tide,", 3.0), ("turned", 0.5), ("R&amp;B", 1.0)], "en")
    ['tide,', 'R&B']
    """
    telling = [(piece, weight) for piece, weight in pieces if weight > 0 and _is_telling(piece, lang)]
    heaviest = max((weight for _, weight in telling), default=0.0)
    return list(dict.fromkeys(unescape(piece) for piece, weight in telling if weight >= heaviest / 3))


def _is_telling(piece: str, lang: str) -> bool:
    return any(is_content(word) and word not in STOP_WORDS[lang] for word in split_words(piece))
