"""Everything that crosses from Python to the page's script. web/data.js names the same fields."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, TypeAlias, TypedDict

from hsprofile.evaluation.metrics import Bin

# One field of an author's posts: all values in order or, in an excerpt, some of them by their place in the feed.
Column: TypeAlias = Sequence[object] | Mapping[int, object]


class Remark(TypedDict):
    """What the model says of a post that is not plainly harmless."""

    marked: bool  # it looks hateful or, to a task's model, it is among those that raised the score most
    offensive: bool  # its text is hidden until it is asked for
    kind: str | None
    target: str | None
    probability: float | None
    words: list[str]  # the pieces of its text that weigh most


class Feed(TypedDict):
    """An author's posts. Those that the model read come first, and then those in other languages."""

    columns: dict[str, Column]  # the fields of `Post` that have any value, and `original`, as in `Assessment`
    n_read: int
    remarks: dict[int, Remark]  # by place in the feed


class Row(TypedDict):
    """An author in the ranked list."""

    id: str
    lang: str
    handle: str | None
    probability: float | None
    label: str | None  # the verdict at the report's own cut
    note: str | None
    truth: str | None
    n_posts: int
    n_hateful: int | None  # a group of near-copies counts once
    targets: list[tuple[str, int]]  # the most attacked first
    held: Literal["whole", "excerpt"] | None  # how much of the feed is in the page
    chunk: int | None  # the block of feeds that holds it


class Terms(TypedDict):
    """How the verdicts were reached."""

    model: str
    judges_hate: bool  # if not, the model predicts a task's label
    labels: list[str]
    positive: str | None  # the label that a flag stands for
    cuts: dict[str, float]  # by language; none where more than two labels compete
    prevalences: dict[str, float]  # by language, the share of the positive label that the probabilities assume
    min_hateful: int  # with fewer hateful posts, an author is not flagged at any cut


class Report(Terms):
    """What the page needs before it can show anything."""

    key: str  # differs for each input and model, and decisions are stored under it
    n_traced: int  # how many of the first authors have their score traced to posts
    on_training_authors: bool
    calibration: list[Bin]
    authors: list[Row]  # most probable first


def to_json(data: Feed | Report) -> bytes:
    """Times become seconds since 1970, and half an emoji becomes a question mark."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=datetime.timestamp)
    return text.encode(errors="replace")
