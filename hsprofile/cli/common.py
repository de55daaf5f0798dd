"""What the commands that read authors share."""

from contextlib import AbstractContextManager
from pathlib import Path

from hsprofile import atomic
from hsprofile.cli import say
from hsprofile.errors import InputError
from hsprofile.records import Skipped


def output_file(output: Path, input: Path) -> AbstractContextManager[Path]:
    if output.exists() and output.samefile(input):
        raise InputError(f"{output} is the input: choose another output")
    return atomic.new_file(output)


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
