"""A model of a task's label: one profiler for each language."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from hsprofile.authors.card import card
from hsprofile.authors.explanation import Explanation, explain, is_explainable
from hsprofile.authors.feed import Feed
from hsprofile.authors.model import Model
from hsprofile.authors.profiler import Profiler
from hsprofile.authors.verdicts import TOO_LITTLE_TEXT, Decision, has_enough_text
from hsprofile.encoders.base import Encoder
from hsprofile.errors import ModelError
from hsprofile.records import Author, Score
from hsprofile.storage import parts as storage
from hsprofile.storage import shipped

HOLDS = "model"
_FEEDS_PER_CALL = 100


@dataclass(frozen=True, repr=False)
class TaskModel(Model):
    recipe: str
    profilers: dict[str, Profiler]
    counts: dict[str, dict[str, int]]  # training authors by language and label, in the order of `classes_`

    @classmethod
    def open(cls, model: str | Path) -> Self:
        """A shipped model by name, or a saved folder."""
        manifest, profilers = storage.load(shipped.locate(model), HOLDS)
        counts = {lang: dict(pairs) for lang, pairs in manifest["labels"].items()}
        return cls(manifest["recipe"], profilers, counts)

    def save(self, folder: str | Path) -> Path | None:
        """Returns where a model that was in `folder` has been moved to."""
        labels = {lang: [[label, n] for label, n in counts.items()] for lang, counts in self.counts.items()}
        text = card(self.recipe, self.profilers, self.counts)
        return storage.save(Path(folder), HOLDS, {"recipe": self.recipe, "labels": labels}, self.profilers, text)

    @property
    def labels(self) -> dict[str, list[str]]:
        return {lang: list(counts) for lang, counts in self.counts.items()}

    @property
    def is_neural(self) -> bool:
        return bool(self.encoders)

    @property
    def encoders(self) -> list[Encoder]:
        blocks = (block for profiler in self.profilers.values() for block in profiler.blocks.values())
        return [value for block in blocks for value in vars(block).values() if isinstance(value, Encoder)]

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        profiler, counts = self.profilers[score.lang], self.counts[score.lang]
        if not is_explainable(profiler):
            raise ModelError(f"the {self.recipe} model's score cannot be traced to posts: use evidence or deep")
        target = decision.target(list(counts))
        explanation = explain(profiler, posts, score, target, n_posts)
        if target is None:
            return explanation
        shift = math.log(decision.odds_factor(list(counts.values())[target] / sum(counts.values())))
        return replace(explanation, baseline=explanation.baseline + shift)

    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        """The authors' scores, in their order. With `abstain`, one with too little text gets no label."""
        scores: dict[int, Score] = {}
        for lang, profiler in self.profilers.items():
            rows = [row for row, author in enumerate(authors) if author.lang == lang]
            for start in range(0, len(rows), _FEEDS_PER_CALL):
                batch = rows[start : start + _FEEDS_PER_CALL]
                verdicts = decision.apply(
                    profiler.predict_proba(authors[row].texts for row in batch), self.counts[lang]
                )
                for row, probability, label in zip(batch, *verdicts, strict=True):
                    scores[row] = _score(authors[row], float(probability), label, abstain)
        return [scores[row] for row in range(len(authors))]


def _score(author: Author, probability: float, label: str, abstain: bool) -> Score:
    n_posts = len(list(filter(str.strip, author.texts)))
    if abstain and not has_enough_text(author.texts):
        return Score(author.id, author.lang, probability if n_posts else None, None, n_posts, TOO_LITTLE_TEXT)
    return Score(author.id, author.lang, probability, label, n_posts)
