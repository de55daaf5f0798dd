"""The one function that scores a shard, wherever it runs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.io.author import Shard
from hsprofile.records import Author, Score, Skipped

T = TypeVar("T")
Task: TypeAlias = Callable[[Model, Sequence[Author]], Sequence[T]]


class Workers(NamedTuple):
    size: int
    submit: Callable[[Shard], Callable[[], Any]]  # starts `work` on a shard, and gives a call that awaits its result


def work(model: Model, task: Task[T], shard: Shard) -> list[T | Skipped]:
    authors, skipped = model.admit(shard.read())
    return [*task(model, authors), *skipped]


def judge(model: Model, authors: Sequence[Author], *, decision: Decision, abstain: bool = True) -> list[Score]:
    """The task of `predict` and `score`."""
    return model.judge(authors, decision, abstain=abstain)
