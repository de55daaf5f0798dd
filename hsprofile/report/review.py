"""The report's task: score some authors, and get their feeds ready for the page. It runs wherever scoring does."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from hsprofile.authors.hate import HateModel
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.records import Assessment, Author, Score
from hsprofile.report import remarks
from hsprofile.report.feeds import excerpt, whole_feed
from hsprofile.report.shapes import to_json


@dataclass(frozen=True, kw_only=True)
class Review:
    """An author's score, and what the page shows beside it."""

    score: Score
    truth: str | None = None  # the label that the input gave
    digest: bytes = b""  # of the posts
    targets: list[tuple[str, int]] = field(default_factory=list)
    whole: bytes | None = None  # a `Feed`, as JSON
    excerpt: bytes | None = None  # the same, with the hateful posts alone


def review(model: Model, authors: Sequence[Author], *, decision: Decision) -> list[Review]:
    """One review an author, in their order."""
    if not isinstance(model, HateModel):
        return list(map(_of_score, authors, model.judge(authors, decision)))
    assessments = model.assess(authors, decision)
    words = _strongest_words(model, authors, assessments)
    return [_of_assessment(author, each, words) for author, each in zip(authors, assessments, strict=True)]


def _of_score(author: Author, score: Score) -> Review:
    return Review(score=score, truth=author.label, digest=_digest(author), whole=to_json(whole_feed(author, {})))


def _of_assessment(author: Author, assessment: Assessment, words: dict[str, list[str]]) -> Review:
    said = remarks.of_findings(assessment.findings, [words.get(text, []) for text in author.texts])
    feed = whole_feed(author, said, assessment.originals)
    hateful_part = excerpt(feed)
    return Review(
        score=assessment.score,
        truth=author.label,
        digest=_digest(author),
        targets=_targets(assessment),
        whole=to_json(feed),
        excerpt=None if hateful_part is None else to_json(hateful_part),
    )


def _strongest_words(
    model: HateModel, authors: Sequence[Author], assessments: Sequence[Assessment]
) -> dict[str, list[str]]:
    """The words to mark in each hateful text."""
    languages = {
        text: author.lang
        for author, assessment in zip(authors, assessments, strict=True)
        for text, finding in zip(author.texts, assessment.findings, strict=True)
        if finding.hateful
    }
    weighed = zip(languages.items(), model.weigh_words(list(languages)), strict=True)
    return {text: remarks.strongest(pieces, lang) for (text, lang), pieces in weighed}


def _targets(assessment: Assessment) -> list[tuple[str, int]]:
    """How many hateful posts attack each target. A group of copies counts once, as its likeliest post."""
    grouped = zip(assessment.findings, assessment.originals, strict=True)
    hateful = [(finding, group) for finding, group in grouped if finding.hateful]
    by_group = {group: finding.target for finding, group in sorted(hateful, key=lambda pair: pair[0].probability)}
    return Counter(sorted(filter(None, by_group.values()))).most_common()


def _digest(author: Author) -> bytes:
    texts = [*author.texts, *(post.text for post in author.foreign)]
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).digest()
