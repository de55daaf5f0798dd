"""What the commands that read authors share."""

from contextlib import AbstractContextManager
from pathlib import Path

from hsprofile import atomic
from hsprofile.cli import say
from hsprofile.errors import InputError
from hsprofile.records import Skipped

_NAMED_EXCUSES = 5


def output_file(output: Path, *inputs: Path) -> AbstractContextManager[Path]:
    if output.exists() and any(input.exists() and output.samefile(input) for input in inputs):
        raise InputError(f"{output} is the input: choose another output")
    return atomic.new_file(output)


def write_file(path: Path, content: str | bytes) -> None:
    with atomic.new_file(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


class Skips:
    """Names each author who was left out, and gives the exit status."""

    def __init__(self) -> None:
        self.count = 0
        self.n_excused = 0  # those for whom nothing went wrong. A stream of all languages has very many

    def add(self, skipped: Skipped) -> None:
        if skipped.failed:
            self.count += 1
            say(f"skipped {skipped}")
            return
        self.n_excused += 1
        if self.n_excused <= _NAMED_EXCUSES:
            say(f"no verdict on {skipped}")

    def status(self) -> int:
        if self.n_excused > _NAMED_EXCUSES:
            say(f"no verdict on {self.n_excused - _NAMED_EXCUSES:,} more authors, because of their language")
        if self.count:
            say(f"error: {self.count:,} of the authors could not be scored; the others were")
        return int(self.count > 0)
