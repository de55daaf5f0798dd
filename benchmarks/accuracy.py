"""What `hsprofile cv` does not measure: the baselines, precision where spreaders are rare, long feeds, other tasks."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from harness import arguments, inputs
from sklearn.model_selection import cross_val_predict

import hsprofile
from hsprofile.authors.feed import Feed
from hsprofile.authors.profiler import Profiler
from hsprofile.evaluation.crossval import Folds
from hsprofile.io.sources import labelled_feeds
from hsprofile.uncertainty import mean_and_spread

FOLDS = Folds()
STAND_INS = {
    "links": ("#URL#", "abc"),
    "length": (".", ["I", "NI"]),
    "questions": (r"\?", "01"),
    "sport": (r"(?i)\b(game|team|win|player|partido|equipo|jugador|gol)", "01"),
}


def peer_accuracy(pipeline: Any, feeds: Sequence[Feed], labels: list[str]) -> str:
    """On the folds that `hsprofile cv` uses."""
    texts = ["\n".join(feed) for feed in feeds]
    guesses = np.array(
        [cross_val_predict(pipeline, texts, labels, cv=cv, n_jobs=-1) for cv in FOLDS.splitters().values()]
    )
    return mean_and_spread((guesses == labels).mean(1))


def usual_and_long(feeds: Sequence[Feed], labels: list[str], profiler: Profiler, rows: np.ndarray) -> np.ndarray:
    """The corpus has no feed of 1,000 posts, so each author's is joined with four more held-out ones of that label."""

    def joined(row: int) -> list[str]:
        alike = sorted((other for other in rows if labels[other] == labels[row]), key=lambda other: other < row)
        return [post for other in alike[:5] for post in feeds[other]]

    return np.column_stack([profiler.predict_proba(map(feed, rows))[:, 1] for feed in (feeds.__getitem__, joined)])


def rare_and_long(profiler: Profiler, feeds: Sequence[Feed], labels: list[str]) -> None:
    usual, long = FOLDS.run(profiler, feeds, labels, partial(usual_and_long, feeds, labels)).transpose(2, 0, 1)
    spreads = np.array(labels) == "1"
    for cut in 0.5, 0.75, 0.9:
        found, alarms = (usual[:, spreads] > cut).mean(), (usual[:, ~spreads] > cut).mean()
        precision = [f"{p * found / (p * found + (1 - p) * alarms):.0%} at {p:.0%}" for p in (0.01, 0.05, 0.5)]
        print(f"  cut {cut}: finds {found:.0%}, false alarms {alarms:.1%}, precision {', '.join(precision)}")
    for name, p in ("200 posts", usual), ("1,000 posts", long):
        means = f"{p[:, ~spreads].mean():.2f} for label 0 and {p[:, spreads].mean():.2f} for label 1"
        print(f"  {name}: accuracy {((p > 0.5) == spreads).mean():.3f}, mean probability {means}")


def other_tasks(lang: str, pipeline: Any, feeds: Sequence[Feed]) -> None:
    """Stand-ins that have nothing to do with hate: tell from half of a feed what its other half is like."""
    halves, rest = [feed[:100] for feed in feeds], [" ".join(feed[100:]) for feed in feeds]
    for name, (pattern, classes) in STAND_INS.items():
        values = [len(re.findall(pattern, text)) for text in rest]
        labels = [classes[rank * len(classes) // len(feeds)] for rank in np.argsort(values, kind="stable").argsort()]
        [measured] = FOLDS.predict(hsprofile.recipe("evidence", lang), halves, labels)
        ours = mean_and_spread((np.array([*classes])[measured.verdicts] == labels).mean(1))
        print(f"  {name}, {len(classes)} classes: {ours} against word's {peer_accuracy(pipeline, halves, labels)}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--plant", type=Path, nargs="+", required=True, help="as for the shipped models")
    args = parser.parse_args()
    with inputs(args) as data:
        peers = {kind: joblib.load(data.peer(kind)) for kind in ("word", "char")}
        for lang, (feeds, labels) in labelled_feeds(data.real).items():
            print(lang)
            rare_and_long(hsprofile.recipe("evidence", lang, plant=args.plant), feeds, labels)
            other_tasks(lang, peers["word"][lang], feeds)
            for kind, pipelines in peers.items():
                print(f"  {kind} baseline: {peer_accuracy(pipelines[lang], feeds, labels)}", flush=True)


if __name__ == "__main__":
    main()
