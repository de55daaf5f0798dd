"""How well a recipe finds a rare label, and how long it takes to cross-validate on many authors."""

from collections.abc import Sequence

import numpy as np
from harness import HSPROFILE, arguments, inputs, run

import hsprofile
from hsprofile.authors.feed import Feed
from hsprofile.evaluation.crossval import Folds
from hsprofile.io.sources import labelled_feeds
from hsprofile.uncertainty import mean_and_spread

N_SPREADERS, N_DRAWS = 12, 10


def rare_label(recipe: str, lang: str, feeds: Sequence[Feed], labels: list[str]) -> str:
    """Cross-validate on all non-spreaders and a few spreaders, drawn anew each time."""
    is_spreader = np.array(labels) == "1"
    recalls, alarms, means = [], [], []
    for seed in range(N_DRAWS):
        drawn = np.random.default_rng(seed).choice(np.flatnonzero(is_spreader), N_SPREADERS, replace=False)
        rows = np.r_[drawn, np.flatnonzero(~is_spreader)]
        folds = Folds(repeats=1, seed=seed, jobs=1)
        [result] = folds.predict(hsprofile.recipe(recipe, lang), [feeds[i] for i in rows], [labels[i] for i in rows])
        recalls.append(result.verdicts[0, :N_SPREADERS].mean())
        alarms.append(result.verdicts[0, N_SPREADERS:].mean())
        means.append(result.probabilities[0, :, 1].mean())
    balanced = (np.array(recalls) + 1 - alarms) / 2
    return (
        f"balanced accuracy {mean_and_spread(balanced)}, finds {np.mean(recalls):.0%}, flags {np.mean(alarms):.0%} of "
        f"others, mean probability {np.mean(means):.3f} for a share of {N_SPREADERS / len(rows):.3f}"
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("what", choices=["rare", "cv"])
    parser.add_argument("--recipe", default="evidence")
    parser.add_argument("--authors", type=int, default=1000, help="in English, for cv")
    args = parser.parse_args()
    with inputs(args) as data:
        if args.what == "cv":
            corpus = data.xml(2 * args.authors) / "en"
            print(run([*HSPROFILE, "cv", "-i", corpus, "--recipe", args.recipe]))
            return
        for lang, (feeds, labels) in labelled_feeds(data.real).items():
            print(f"{lang}: {rare_label(args.recipe, lang, feeds, labels)}", flush=True)


if __name__ == "__main__":
    main()
