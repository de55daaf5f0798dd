"""What the commands that read authors share."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from hsprofile import atomic
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.cli import say
from hsprofile.encoders import cache
from hsprofile.errors import InputError
from hsprofile.io.author import Columns, Source
from hsprofile.io.sources import open_source
from hsprofile.records import Skipped
from hsprofile.run.stream import results
from hsprofile.run.task import Task

T = TypeVar("T")


def source_of(
    args: Namespace, path: Path, *, labels: bool, exclude: Path | None = None
) -> AbstractContextManager[Source]:
    named = {role: name for role in ("author", "text", "lang", "label") if (name := vars(args)[f"{role}_column"])}
    return open_source(path, columns=Columns(**named), lang=args.lang, labels=labels, exclude=exclude)


def apply(args: Namespace, model: Model, task: Task[T], source: Source) -> Iterable[T | Skipped]:
    scratch = Path.cwd() if args.output is None else args.output if args.output.is_dir() else args.output.parent
    return results(model, task, source, jobs=args.jobs, scheduler=args.scheduler, scratch=scratch)


def decision_of(args: Namespace, model: Model) -> Decision:
    decision = Decision(threshold=args.threshold, prevalence=args.prevalence, positive=args.positive)
    for labels in model.labels.values():
        decision.target(labels)
    return decision


def output_file(args: Namespace) -> AbstractContextManager[Path]:
    if args.output.exists() and args.output.samefile(args.input):
        raise InputError(f"{args.output} is the input: choose another output")
    return atomic.new_file(args.output)


def write_file(path: Path, content: str | bytes) -> None:
    with atomic.new_file(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


class Skips:
    """Names each author who was left out, and gives the exit status."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, skipped: Skipped) -> None:
        self.count += 1
        say(f"skipped {skipped}")

    def status(self) -> int:
        if self.count:
            say(f"error: {self.count:,} of the authors could not be scored; the others were")
        return int(self.count > 0)


@contextmanager
def caching(folder: str | Path | None) -> Iterator[None]:
    """Encode each feed only once: into the folder given or set, or else into one that lasts as long as the command."""
    before = os.environ.get(cache.VARIABLE, "")
    with TemporaryDirectory(prefix="hsprofile-") as temporary:
        os.environ[cache.VARIABLE] = os.path.abspath(folder or before or temporary)
        try:
            yield
        finally:
            os.environ[cache.VARIABLE] = before
