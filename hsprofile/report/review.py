"""What the report shows of each author."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hsprofile.authors.explanation import is_explainable
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.records import Author, Score

N_POSTS, N_WORDS = 5, 8
MAX_PIECES = 150  # of one post, so that a few essays cannot swell the page
_CHECKPOINTS = (5, 10, 25, 50, 100, 200, 500, 1000, 2000, 5000)


class Review(NamedTuple):
    score: Score
    truth: str | None
    detail: dict[str, Any]


def review(model: Model, authors: Sequence[Author], decision: Decision) -> list[Review]:
    authors = [replace(author, texts=tuple(filter(str.strip, author.texts))) for author in authors]
    stages = [[n for n in _CHECKPOINTS if n < len(author.texts)] for author in authors]
    starts = [replace(author, texts=author.texts[:n]) for author, ns in zip(authors, stages, strict=True) for n in ns]
    early = iter(model.judge(starts, decision, abstain=False))
    reviews = []
    for author, score, lengths in zip(authors, model.judge(authors, decision), stages, strict=True):
        path = [*(next(early) for _ in lengths), score]
        detail: dict[str, Any] = {"path": [[step.n_posts, round(step.probability or 0, 3)] for step in path]}
        if score.label is not None and is_explainable(model.profilers[author.lang]):
            detail |= _evidence(model, author, score, decision)
        spelling = {label.lower(): label for label in model.counts[author.lang]}
        reviews.append(Review(score, author.label and spelling.get(author.label.lower(), author.label), detail))
    return reviews


def _evidence(model: Model, author: Author, score: Score, decision: Decision) -> dict[str, Any]:
    explanation = model.account_for(score, author.texts, decision, N_POSTS)
    posts = [
        {
            "number": post.index + 1,
            "weight": round(post.weight, 3),
            "text": " ".join(piece for piece, _ in post.pieces[:MAX_PIECES]) + " …" * (len(post.pieces) > MAX_PIECES),
            "marks": _marks([weight for _, weight in post.pieces[:MAX_PIECES]]),
        }
        for post in explanation.posts
        if post.weight > 0
    ]
    return {"posts": posts, "words": [word for word, weight in explanation.words[:N_WORDS] if weight > 0]}


def _marks(weights: list[float]) -> list[int]:
    """The positions of the pieces that raised the score at least a third as much as the post's strongest."""
    return [place for place, weight in enumerate(weights) if weight > 0 and weight >= max(weights) / 3]
