"""Several models as one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hsprofile.authors.explanation import Explanation
from hsprofile.authors.feed import Feed
from hsprofile.authors.label_model import LabelModel
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.encoders.base import Encoder
from hsprofile.errors import ModelError
from hsprofile.labels import meaning
from hsprofile.records import Score


class Average(LabelModel):
    """The mean of its members' probabilities, in the languages that all of them have. The first spells the labels."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.members = [model for model in models if isinstance(model, LabelModel)]
        if others := [model.recipe for model in models if not isinstance(model, LabelModel)]:
            raise ModelError(f"the {others[0]} model cannot be averaged: it does not predict a task's label")
        self.recipe = ",".join(model.recipe for model in models)
        first, *rest = models
        self._labels = {lang: labels for lang, labels in first.labels.items() if all(lang in m.labels for m in rest)}
        if not self._labels:
            raise ModelError(f"the models {self.recipe} cannot be averaged: they have no language in common")
        for lang, labels in self._labels.items():
            for model in rest:
                if sorted(map(meaning, model.labels[lang])) != sorted(map(meaning, labels)):
                    spelt = f"{', '.join(labels)} in one, and {', '.join(model.labels[lang])} in another"
                    raise ModelError(f"the models {self.recipe} cannot be averaged: the labels are {spelt}")

    @property
    def labels(self) -> dict[str, Sequence[str]]:
        return self._labels

    @property
    def is_neural(self) -> bool:
        return any(member.is_neural for member in self.members)

    @property
    def encoders(self) -> list[Encoder]:
        return [encoder for member in self.members for encoder in member.encoders]

    def probabilities(self, feeds: Sequence[Feed], lang: str) -> np.ndarray:
        each = [member.probabilities(feeds, lang)[:, self._columns(member, lang)] for member in self.members]
        return np.asarray(np.mean(each, axis=0))

    def shares(self, lang: str) -> dict[str, float]:
        each = [np.take(list(member.shares(lang).values()), self._columns(member, lang)) for member in self.members]
        return dict(zip(self.labels[lang], np.mean(each, axis=0).tolist(), strict=True))

    def cuts_evenly(self, lang: str) -> bool:
        return any(member.cuts_evenly(lang) for member in self.members)

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        raise ModelError("an average's score cannot be traced to posts: ask each of its models")

    def save(self, folder: str | Path) -> Path | None:
        raise ModelError("an average is not saved: save each model, and name them with commas between")

    def _columns(self, member: Model, lang: str) -> list[int]:
        """Where the member has each of the average's labels."""
        own = [meaning(label) for label in member.labels[lang]]
        return [own.index(meaning(label)) for label in self.labels[lang]]
