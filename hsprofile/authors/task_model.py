"""A model of a task's label: one profiler for each language."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from hsprofile.authors.card import card
from hsprofile.authors.explanation import Explanation, explain, is_explainable
from hsprofile.authors.feed import Feed
from hsprofile.authors.label_model import LabelModel
from hsprofile.authors.profiler import Profiler
from hsprofile.authors.verdicts import Decision
from hsprofile.encoders.base import Encoder
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import InputError, ModelError
from hsprofile.records import Score
from hsprofile.storage import parts as storage
from hsprofile.storage import shipped

HOLDS = "model"


@dataclass(frozen=True, repr=False)
class TaskModel(LabelModel):
    recipe: str
    profilers: dict[str, Profiler]
    counts: dict[str, dict[str, float]]  # training authors by language and label, in the order of `classes_`

    @classmethod
    def of(cls, *profilers: Profiler) -> Self:
        """From fitted profilers, one for each language."""
        by_language = {str(profiler.lang): profiler for profiler in profilers if profiler.lang}
        if not profilers or len(by_language) < len(profilers):
            raise InputError("a model is made of fitted results of hsprofile.recipe, one for each language")
        counts = {lang: profiler.label_counts() for lang, profiler in by_language.items()}
        names = {str(profiler.name) for profiler in profilers}
        return cls(names.pop() if len(names) == 1 else "custom", by_language, counts)

    @classmethod
    def open(cls, model: str | Path, runtime: Runtime = Runtime()) -> Self:
        """A shipped model by name, or a saved folder."""
        manifest, profilers = storage.load(shipped.locate(model), HOLDS, runtime)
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
        blocks = (block for profiler in self.profilers.values() for block in profiler.blocks.values())
        return bool(self.encoders) or any(hasattr(block, "classifier") for block in blocks)

    @property
    def encoders(self) -> list[Encoder]:
        blocks = (block for profiler in self.profilers.values() for block in profiler.blocks.values())
        return [value for block in blocks for value in vars(block).values() if isinstance(value, Encoder)]

    def probabilities(self, feeds: Sequence[Feed], lang: str) -> np.ndarray:
        return self.profilers[lang].predict_proba(feeds)

    def shares(self, lang: str) -> dict[str, float]:
        total = sum(self.counts[lang].values())
        return {label: count / total for label, count in self.counts[lang].items()}

    def cuts_evenly(self, lang: str) -> bool:
        return self.profilers[lang].counts_ is not None

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        profiler, shares = self.profilers[score.lang], self.shares(score.lang)
        if not is_explainable(profiler):
            raise ModelError(f"the {self.recipe} model's score cannot be traced to posts: use evidence or deep")
        target = decision.target(list(shares))
        explanation = explain(profiler, posts, score, target, n_posts)
        if target is None:
            return explanation
        shift = math.log(decision.odds_factor(list(shares.values())[target]))
        return replace(explanation, baseline=explanation.baseline + shift)
