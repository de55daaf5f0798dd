"""What models of a task's label share: verdicts from one probability for each label."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hsprofile.authors.feed import Feed
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import TOO_LITTLE_TEXT, Decision, has_enough_text
from hsprofile.records import Author, Score


class LabelModel(Model):
    @abstractmethod
    def probabilities(self, feeds: Sequence[Feed], lang: str) -> np.ndarray:
        """Feeds by labels."""

    @abstractmethod
    def shares(self, lang: str) -> dict[str, float]:
        """Each label's share of the training authors."""

    @abstractmethod
    def cuts_evenly(self, lang: str) -> bool:
        """Whether a verdict weighs the labels evenly, and does not just take the likeliest."""

    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        scores: dict[int, Score] = {}
        for lang in self.labels:
            rows = [row for row, author in enumerate(authors) if author.lang == lang]
            if not rows:
                continue
            probabilities = self.probabilities([authors[row].texts for row in rows], lang)
            reported, labels = decision.apply(probabilities, self.shares(lang), evenly=self.cuts_evenly(lang))
            for row, probability, label in zip(rows, reported.tolist(), labels, strict=True):
                scores[row] = _score(authors[row], probability, label, abstain)
        return [scores[row] for row in range(len(authors))]


def _score(author: Author, probability: float, label: str, abstain: bool) -> Score:
    n_posts = len(list(filter(str.strip, author.texts)))
    n_foreign = len(author.foreign) or None
    score = Score(author.id, author.lang, probability, label, n_posts, handle=author.handle, foreign_posts=n_foreign)
    if abstain and not has_enough_text(author.texts):
        return replace(score, probability=probability if n_posts else None, label=None, note=TOO_LITTLE_TEXT)
    return score
