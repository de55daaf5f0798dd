"""How probabilities become verdicts."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision


@Parameter(name="*", group="Deciding")
@dataclass(frozen=True, kw_only=True)
class Deciding:
    threshold: float | None = None
    """Flag authors from this probability up (default: the model's own cut)."""
    prevalence: float | None = None
    """The share of spreaders that you expect, such as 0.05."""
    positive: Annotated[str | None, Parameter(metavar="LABEL")] = None
    """The label that the probability is for (default: 1)."""

    def decision(self, model: Model) -> Decision:
        """Refuses settings that do not suit the model, before any author is read."""
        decision = Decision(threshold=self.threshold, prevalence=self.prevalence, positive=self.positive)
        for labels in model.labels.values():
            decision.target(labels)
        return decision
