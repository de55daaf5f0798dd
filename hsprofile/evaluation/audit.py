"""What a model reacts to: plant known posts in non-spreaders' feeds, and see which verdicts flip.

A model judges feeds, not posts, so every test case reaches it that way. That serves for any model.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hsprofile.authors.feed import Feed
from hsprofile.authors.model import Model
from hsprofile.authors.planting import Pool, plant
from hsprofile.authors.profiler import Profiler
from hsprofile.authors.verdicts import Decision
from hsprofile.errors import InputError
from hsprofile.io.sources import read_columns, read_lines, read_posts
from hsprofile.labels import default_positive, meaning
from hsprofile.records import Author

PLANTED, FUNCTIONALITY, TARGET, DIALECT = "planted posts", "functionality", "target group", "dialect"
# HateCheck's names for neutral and for positive statements about a protected group.
_KIND_MENTIONS = ("ident_neutral_nh", "ident_pos_nh")


class Probe(NamedTuple):
    section: str
    name: str
    posts: Sequence[str]


class Reaction(NamedTuple):
    probe: Probe
    flipped: list[float]  # the share of correctly cleared non-spreaders who are now flagged, for each repeat
    shift: float  # the mean change in their probability
    n_authors: float


def planted_probes(path: Path) -> list[Probe]:
    """From a `text,label` file whose label 0 is a neutral or kind mention of a group."""
    pool = Pool.of([read_posts(path)])
    return [Probe(PLANTED, f"{name} ({path.name})", posts) for name, posts in vars(pool).items()]


def hatecheck_probes(path: Path) -> list[Probe]:
    names = {name: [name] for name in ("functionality", "test_case", "label_gold", "target_ident")}
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for case in read_columns(path, names, list(names)):
        functionality, gold = case["functionality"].lower(), case["label_gold"].lower()
        if gold not in ("hateful", "non-hateful"):
            raise InputError(f"{path}: label_gold must be hateful or non-hateful, not {gold!r}")
        groups[FUNCTIONALITY, functionality].append(case["test_case"])
        if gold == "hateful" or functionality in _KIND_MENTIONS:
            kind = "hateful" if gold == "hateful" else "neutral or kind"
            groups[PLANTED, f"{kind} (HateCheck)"].append(case["test_case"])
            if case["target_ident"]:
                groups[TARGET, f"{case['target_ident'].lower()}: {kind}"].append(case["test_case"])
    return [Probe(section, name, posts) for (section, name), posts in sorted(groups.items())]


def dialect_probes(path: Path) -> list[Probe]:
    """From lines with the same harmless phrase in two dialects, separated by a tab."""
    pairs = [line.strip().split("\t") for line in read_lines(path)]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise InputError(f"each line of {path} must hold two phrases with a tab between them")
    return [Probe(DIALECT, f"{name} column", [pair[i] for pair in pairs]) for i, name in enumerate(("first", "second"))]


@dataclass(frozen=True, kw_only=True)
class Audit:
    lang: str
    feeds: Sequence[Feed]
    labels: Sequence[str]
    probes: Sequence[Probe]
    n_planted: int = 20
    max_authors: int | None = None  # for the breakdowns; the planted-post test uses every non-spreader

    def measure(self, model: Model, rows: np.ndarray) -> np.ndarray:
        """Authors by (unchanged, then each probe) by (probability, 1 if flagged), or NaN where it was not asked."""
        if default_positive(model.labels[self.lang]) is None or {*map(meaning, self.labels)} - {"0", "1"}:
            raise InputError("an audit needs the labels 0 and 1, where 1 is a spreader of hate speech")
        non_spreaders = np.flatnonzero([meaning(label) == "0" for label in self.labels])
        result = np.full((len(self.feeds), 1 + len(self.probes), 2), np.nan)
        asked = np.intersect1d(rows, non_spreaders).tolist()
        result[asked, 0] = self._verdicts(model, [self.feeds[row] for row in asked])
        cleared = np.flatnonzero(result[:, 0, 1] == 0)
        for column, probe in enumerate(self.probes, 1):
            wanted = non_spreaders if probe.section == PLANTED else non_spreaders[: self.max_authors]
            asked = np.intersect1d(cleared, wanted).tolist()
            # Seeded by the author alone, so both sides of a dialect pair replace the same posts.
            feeds = [plant(self.feeds[row], probe.posts, self.n_planted, np.random.default_rng(row)) for row in asked]
            result[asked, column] = self._verdicts(model, feeds)
        return np.asarray(result[rows])

    def measure_profiler(self, profiler: Profiler, rows: np.ndarray) -> np.ndarray:
        return self.measure(Model.of(profiler), rows)

    def reactions(self, measured: np.ndarray) -> list[Reaction]:
        """From repeats of `measure` over all authors."""
        probabilities, flags = np.moveaxis(measured, -1, 0)
        found = []
        for column, probe in enumerate(self.probes, 1):
            n_asked = np.isfinite(flags[:, :, column]).sum(1)
            if not n_asked.all():
                raise InputError("the model clears none of the non-spreaders asked about, so no verdict can flip")
            flipped = np.nansum(flags[:, :, column], axis=1) / n_asked
            shift = np.nanmean(probabilities[:, :, column] - probabilities[:, :, 0])
            found.append(Reaction(probe, flipped.tolist(), float(shift), n_asked.mean()))
        return found

    def _verdicts(self, model: Model, feeds: Sequence[Feed]) -> np.ndarray:
        authors = [Author("", self.lang, tuple(feed)) for feed in feeds]
        scores = model.judge(authors, Decision(), abstain=False)
        return np.array([(score.probability, meaning(score.label) == "1") for score in scores], float).reshape(-1, 2)
