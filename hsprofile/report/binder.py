"""Gather the authors' reviews, and bind them into a page."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.report import checks, page, terms, tracing
from hsprofile.report.review import Review
from hsprofile.report.shapes import Report, Row
from hsprofile.report.shelf import Shelf

MAX_AUTHORS = 100_000
WHOLE_FEEDS_BYTES = 32_000_000
EXCERPTS_BYTES = 8_000_000
_CHUNK_BYTES = 500_000  # opening an author unpacks one chunk, and a search unpacks them all


class Binder:
    """Keeps each author's score, and the posts of as many of the first authors as a quick page has room for."""

    def __init__(self, model: Model, decision: Decision) -> None:
        self._model = model
        self._decision = decision
        self._terms = terms.terms_of(model, decision)
        self._reviews: list[Review] = []
        self._wholes = Shelf(WHOLE_FEEDS_BYTES)
        self._excerpts = Shelf(EXCERPTS_BYTES)

    def add(self, review: Review) -> None:
        self._wholes.add(review.score.rank, review.whole)
        self._excerpts.add(review.score.rank, review.excerpt)
        self._reviews.append(replace(review, whole=None, excerpt=None))

    def render(self, *, n_traced: int | None = None) -> str:
        """The page. If the model is a task's and can do so, its first `n_traced` scores are traced to posts."""
        ranked = sorted(self._reviews, key=lambda review: review.score.rank)
        n_traced = tracing.how_many(self._model, len(ranked), n_traced)
        wholes, excerpts = self._wholes.contents(), self._excerpts.contents()
        rows = list(map(_row, ranked))
        feeds: dict[int, bytes] = {}
        for place, score in enumerate(review.score for review in ranked):
            if score.rank in wholes:
                rows[place]["held"], feeds[place] = "whole", wholes[score.rank]
            elif score.rank in excerpts:
                rows[place]["held"], feeds[place] = "excerpt", excerpts[score.rank]
            if place < n_traced and place in feeds and score.label is not None:
                feeds[place] = tracing.traced(self._model, self._decision, score, feeds[place])
        chunks = _into_chunks(feeds, rows)
        checks.match_labels(rows, self._terms["labels"])
        report = Report(
            **self._terms,
            key=self._key(),
            n_traced=n_traced,
            on_training_authors=checks.look_like_training_authors(rows, terms.task_models(self._model)),
            calibration=checks.calibration(rows, self._terms),
            authors=rows,
        )
        return page.render(report, chunks)

    def _key(self) -> str:
        """The same for the same authors, posts and model, whatever the cut, the prevalence or the file's name."""
        authors = sorted((review.score.lang, review.score.author, review.digest) for review in self._reviews)
        digest = hashlib.sha256(repr((terms.fingerprint(self._model), authors)).encode())
        return f"r{digest.hexdigest()[:16]}"  # the letter keeps spreadsheets from reading it as a number


def _row(review: Review) -> Row:
    score = review.score
    return Row(
        id=score.author,
        lang=score.lang,
        handle=score.handle,
        probability=score.probability,
        label=score.label,
        note=score.note,
        truth=review.truth,
        n_posts=score.n_posts,
        n_hateful=score.hateful_posts,
        targets=review.targets,
        held=None,
        chunk=None,
    )


def _into_chunks(feeds: Mapping[int, bytes], rows: Sequence[Row]) -> list[bytes]:
    """JSON objects of feeds by rank, from 1. Each row is told which of them has its feed."""
    chunks: list[list[bytes]] = []
    room = 0
    for place, feed in feeds.items():
        if room <= 0:
            chunks.append([])
            room = _CHUNK_BYTES
        chunks[-1].append(b'"%d":%s' % (place + 1, feed))
        room -= len(feed)
        rows[place]["chunk"] = len(chunks) - 1
    return [b"{%s}" % b",".join(members) for members in chunks]
