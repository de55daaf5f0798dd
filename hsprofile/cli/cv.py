from argparse import Namespace

import numpy as np

from hsprofile import markdown
from hsprofile.cli.common import caching
from hsprofile.cli.learning import corpora
from hsprofile.evaluation.crossval import Folds, by_length
from hsprofile.evaluation.metrics import auc, calibration_error, mean_and_spread


def run(args: Namespace) -> None:
    folds = Folds(repeats=args.repeats, n_folds=args.folds, seed=args.seed, jobs=args.jobs)
    lengths, rows = args.posts or [None], []
    with caching(args.cache):
        for lang, feeds, labels, builder in corpora(args):
            measured = folds.run(builder.profiler(args.recipe), feeds, labels, by_length(feeds, lengths))
            targets = np.unique(labels, return_inverse=True)[1]
            for length, repeats in zip(lengths, measured.transpose(2, 0, 1, 3), strict=True):
                figures = np.array([_figures(probabilities, targets) for probabilities in repeats])
                rows.append([lang, length or "all", *map(mean_and_spread, figures.T)])
    header = ["lang", "posts", "accuracy", "AUC", "calibration error", "balanced accuracy"]
    print(markdown.table(header, rows))
    print(f"\nMean ± standard deviation over {args.repeats} seeds of {args.folds}-fold cross-validation.")


def _figures(probabilities: np.ndarray, targets: np.ndarray) -> list[float]:
    right = probabilities.argmax(1) == targets
    recalls = np.bincount(targets, right) / np.bincount(targets)
    return [right.mean(), auc(probabilities, targets), calibration_error(probabilities, targets), recalls.mean()]
