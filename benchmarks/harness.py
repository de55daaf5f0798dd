"""Timing whole processes, and making large inputs from a corpus."""

import argparse
import csv
import random
import shutil
import statistics
import string
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import psutil
from lxml import etree

from hsprofile.io.sources import open_source, read_all
from hsprofile.records import Author

ROOT = Path(__file__).resolve().parents[1]
HSPROFILE = [sys.executable, "-m", "hsprofile"]
Command = Sequence[object]


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak over all its processes, with shared pages counted once

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def arguments(description: str | None, *, peer: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="PAN 2021's training corpus")
    if peer:
        parser.add_argument("peer", type=Path, help="a script: `train word|char CORPUS FILE`, `predict FILE IN OUT`")
    parser.add_argument("--work", type=Path, help="keep generated inputs here (default: a temporary folder)")
    return parser


def start(command: Command) -> subprocess.Popen[bytes]:
    return subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run(command: Command) -> Run:
    began, process, peaks = time.perf_counter(), start(command), [0]

    def watch() -> None:
        while process.returncode is None:
            time.sleep(0.25)
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peaks.append(sum(each.memory_full_info().pss for each in (parent, *parent.children(recursive=True))))

    Thread(target=watch, daemon=True).start()
    if process.wait():
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - began, max(peaks) / 1e6)


def side_by_side(commands: Sequence[Command], repeats: int, output: Path) -> list[Run]:
    """Each command's median, taking turns so that a slow spell hits them all. `output` is removed before each."""

    def fresh(command: Command) -> Run:
        shutil.rmtree(output, ignore_errors=True)
        return run(command)

    rounds = [[fresh(command) for command in commands] for _ in range(repeats)]
    return [sorted(runs)[repeats // 2] for runs in zip(*rounds, strict=True)]


def seconds(call: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


class Inputs:
    """Authors of 200 posts each, half of them in each language."""

    def __init__(self, corpus: Path, work: Path) -> None:
        self.corpus, self.work, self.out = corpus, work, work / "out"
        with open_source(corpus, labels=True) as source:
            self.real = read_all(source)

    def authors(self, n_authors: int) -> Iterator[Author]:
        """Real ones while they last. Beyond that, all are spliced from real posts, and no post repeats."""
        by_language = [[author for author in self.real if author.lang == lang] for lang in ("en", "es")]
        rng, serial = random.Random(0), count()
        words = [[post.split() for author in authors for post in author.texts] for authors in by_language]
        for number in range(n_authors):
            real = by_language[number % 2]
            if n_authors <= len(self.real):
                yield real[number // 2]
            else:
                posts = tuple(_splice(rng.choices(words[number % 2], k=2), next(serial)) for _ in range(200))
                yield Author(f"made{number}", real[0].lang, posts, rng.choice("01"))

    def peer(self, script: Path, kind: str) -> Path:
        """The file of a baseline trained on the corpus: a scikit-learn pipeline for each language."""
        if not (path := self.work / kind).exists():
            run([sys.executable, script, "train", kind, self.corpus, path])
        return path

    def xml(self, n_authors: int) -> Path:
        if not (folder := self.work / f"xml-{n_authors}").exists():
            for author in self.authors(n_authors):
                root = etree.Element("author", lang=author.lang)
                documents = etree.SubElement(root, "documents")
                for post in author.texts:
                    etree.SubElement(documents, "document").text = post
                (folder / author.lang).mkdir(parents=True, exist_ok=True)
                (folder / author.lang / f"{author.id}.xml").write_bytes(etree.tostring(root, encoding="utf-8"))
                with (folder / author.lang / "truth.txt").open("a") as truth:
                    truth.write(f"{author.id}:::{author.label}\n")
        return folder

    def table(self, n_authors: int) -> Path:
        if not (path := self.work / f"table-{n_authors}.csv").exists():
            with path.open("w", encoding="utf-8", newline="") as file:
                (writer := csv.writer(file)).writerow(["author", "lang", "text"])
                for author in self.authors(n_authors):
                    writer.writerows((author.id, author.lang, post) for post in author.texts)
        return path


def _splice(posts: list[list[str]], serial: int) -> str:
    """Half of each post, around a word that no other post has: more new words than real feeds bring."""
    one, other = posts
    unique = "".join(string.ascii_lowercase[serial // 26**place % 26] for place in range(6))
    return " ".join([*one[: len(one) // 2], unique, *other[len(other) // 2 :]])


@contextmanager
def inputs(args: argparse.Namespace) -> Iterator[Inputs]:
    with TemporaryDirectory() as temporary:
        (work := args.work or Path(temporary)).mkdir(parents=True, exist_ok=True)
        yield Inputs(args.corpus, work.resolve())
