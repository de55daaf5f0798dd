"""Where a trained model is run."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from cyclopts import Parameter

from hsprofile.authors.model import Model
from hsprofile.cli.options.encoding import Device
from hsprofile.cli.options.values import Jobs
from hsprofile.encoders.runtime import Runtime
from hsprofile.io.author import Source
from hsprofile.records import Skipped
from hsprofile.run.stream import results
from hsprofile.run.task import Task

T = TypeVar("T")


@Parameter(name="*", group="Where the model runs")
@dataclass(frozen=True, kw_only=True)
class Applying:
    jobs: Jobs = None
    scheduler: Annotated[str | None, Parameter(metavar="ADDRESS")] = None
    """Run on a Dask cluster, such as tcp://host:8786."""
    device: Device = None

    def load(self, model: str) -> Model:
        return Model.load(model, Runtime.chosen(device=self.device))

    def apply(self, model: Model, task: Task[T], source: Source) -> Iterable[T | Skipped]:
        """One result an author."""
        return results(model, task, source, jobs=self.jobs, scheduler=self.scheduler)
