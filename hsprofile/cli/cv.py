import numpy as np

from hsprofile import markdown
from hsprofile.cli.learning import corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.folding import Folding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import RecipeName, RecipeOptions
from hsprofile.cli.options.values import Counts, LabelledAuthors
from hsprofile.evaluation.crossval import by_length
from hsprofile.evaluation.metrics import auc, calibration_error, mean_and_spread


def run(
    *,
    input: LabelledAuthors,
    recipe: RecipeName = "paper",
    posts: Counts = (),
    folding: Folding = Folding(),
    changes: RecipeOptions = RecipeOptions(),
    encoding: Encoding = Encoding(),
    reading: Reading = Reading(),
) -> None:
    """Cross-validate a recipe.

    Args:
        posts: Judge authors by their first N posts.
    """
    folds = folding.plan(changes.seed)
    lengths, rows = posts or [None], []
    with encoding.caching():
        for lang, feeds, labels, builder in corpora(input, reading, changes.options()):
            measured = folds.run(builder.profiler(recipe), feeds, labels, by_length(feeds, lengths))
            targets = np.unique(labels, return_inverse=True)[1]
            for length, repeats in zip(lengths, measured.transpose(2, 0, 1, 3), strict=True):
                figures = np.array([_figures(probabilities, targets) for probabilities in repeats])
                rows.append([lang, length or "all", *map(mean_and_spread, figures.T)])
    header = ["lang", "posts", "accuracy", "AUC", "calibration error", "balanced accuracy"]
    print(markdown.table(header, rows))
    print(f"\nMean ± standard deviation over {folding.repeats} seeds of {folding.folds}-fold cross-validation.")


def _figures(probabilities: np.ndarray, targets: np.ndarray) -> list[float]:
    right = probabilities.argmax(1) == targets
    recalls = np.bincount(targets, right) / np.bincount(targets)
    return [right.mean(), auc(probabilities, targets), calibration_error(probabilities, targets), recalls.mean()]
