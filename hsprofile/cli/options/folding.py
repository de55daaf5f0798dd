"""How a recipe is cross-validated."""

from dataclasses import dataclass

from cyclopts import Parameter

from hsprofile.cli.options.values import Count, Jobs
from hsprofile.evaluation.crossval import Folds


@Parameter(name="*", group="Cross-validation")
@dataclass(frozen=True, kw_only=True)
class Folding:
    repeats: Count = 5
    """How many times the authors are dealt into folds."""
    folds: Count = 10
    """How many folds they are dealt into."""
    jobs: Jobs = None

    def plan(self, seed: int) -> Folds:
        return Folds(repeats=self.repeats, n_folds=self.folds, seed=seed, jobs=self.jobs)
