"""What the benchmarks share: their options, and the timing of calls and of whole processes."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import psutil
from made_inputs import Inputs

ROOT = Path(__file__).resolve().parents[1]
HSPROFILE = [sys.executable, "-m", "hsprofile"]
Command = Sequence[object]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak over all its processes, with shared pages counted once

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s of CPU), {self.megabytes:.0f} MB"


def arguments(description: str | None) -> argparse.ArgumentParser:
    """The options that `inputs` reads."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="PAN 2021's training corpus")
    parser.add_argument("--work", type=Path, help="keep generated inputs here (default: a temporary folder)")
    return parser


def start(command: Command) -> subprocess.Popen[bytes]:
    """Start a command whose output is not wanted."""
    return subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run(command: Command) -> Run:
    """Time one command. If it fails, the benchmark ends."""
    began, cpu_before = time.perf_counter(), _children_cpu_seconds()
    process, peaks = start(command), [0]

    def watch() -> None:
        while process.returncode is None:
            time.sleep(0.25)
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peaks.append(sum(each.memory_full_info().pss for each in (parent, *parent.children(recursive=True))))

    Thread(target=watch, daemon=True).start()
    if process.wait():
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - began, _children_cpu_seconds() - cpu_before, max(peaks) / 1e6)


def _children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def side_by_side(commands: Sequence[Command], repeats: int, output: Path) -> list[Run]:
    """Each command's median, taking turns so that a slow spell hits them all. `output` is removed before each."""

    def fresh(command: Command) -> Run:
        shutil.rmtree(output, ignore_errors=True)
        return run(command)

    rounds = [[fresh(command) for command in commands] for _ in range(repeats)]
    return [sorted(runs)[repeats // 2] for runs in zip(*rounds, strict=True)]


def seconds(call: Callable[[], object], repeats: int = 1) -> float:
    """A call's median time."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


@contextmanager
def inputs(args: argparse.Namespace) -> Iterator[Inputs]:
    """The inputs for the options of `arguments`."""
    with TemporaryDirectory() as temporary:
        (work := args.work or Path(temporary)).mkdir(parents=True, exist_ok=True)
        yield Inputs(args.corpus, work.resolve())
