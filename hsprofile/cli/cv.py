from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Annotated

import numpy as np
from cyclopts import Parameter

from hsprofile import markdown
from hsprofile.authors.verdicts import Decision
from hsprofile.cli import say
from hsprofile.cli.common import output_file
from hsprofile.cli.learning import Corpus, LabelsFile, corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.folding import Folding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import RecipeName, RecipeOptions
from hsprofile.cli.options.values import Counts, LabelledAuthors, Output
from hsprofile.errors import InputError
from hsprofile.evaluation.crossval import OutOfFold
from hsprofile.evaluation.estimates import Estimate, estimates
from hsprofile.io.sorted_table import Row, SortedTable, check_format
from hsprofile.uncertainty import mean_and_spread

_OUT_OF_FOLD = SortedTable(
    columns={"author": "VARCHAR", "lang": "VARCHAR", "probability": "DOUBLE", "label": "VARCHAR", "truth": "VARCHAR"},
    order_by="probability DESC, lang, author",
)


def run(
    *,
    input: LabelledAuthors,
    labels: LabelsFile = None,
    output: Output | None = None,
    recipe: RecipeName = "paper",
    posts: Counts = (),
    positive: Annotated[str | None, Parameter(metavar="LABEL")] = None,
    folding: Folding = Folding(),
    changes: RecipeOptions = RecipeOptions(),
    encoding: Encoding = Encoding(),
    reading: Reading = Reading(),
) -> None:
    """Cross-validate a recipe.

    Args:
        output: A .csv, .tsv, .jsonl or .parquet file for each author's out-of-fold prediction.
        posts: Judge authors by their first N posts.
        positive: The label that average precision and the written probability are for (default: 1).
    """
    folds, decision = folding.plan(changes.seed), Decision(positive=positive)
    lengths: list[int | None] = list(posts) or [None]
    rows: list[list[object]] = []
    predictions: list[Row] = []
    with ExitStack() as stack:
        draft = output and stack.enter_context(_output(output, input, labels, len(lengths)))
        runtime = stack.enter_context(encoding.caching())
        for corpus in corpora(input, reading, changes.options(runtime), labels):
            classes, targets = np.unique(corpus.labels, return_inverse=True)
            target = decision.target(classes.tolist())
            say(f"cross-validating on {len(targets):,} authors in {corpus.lang}")
            results = folds.predict(corpus.builder.profiler(recipe), corpus.feeds, corpus.labels, lengths)
            for length, result in zip(lengths, results, strict=True):
                found = estimates(result, targets, target)
                rows += _rows(corpus.lang, length, list(found.values()))
            predictions += _predictions(corpus, results[0], decision)
        print(markdown.table(["lang", "posts", *found], rows))
        print(f"\nMean ± standard deviation over {folding.repeats} seeds of {folding.folds}-fold cross-validation.")
        print("The interval is for the luck of which authors were sampled, which more seeds do not reduce.")
        if draft:
            _OUT_OF_FOLD.write(predictions, draft)
    if output:
        say(f"wrote {output}")


def _output(output: Path, input: Path, labels: Path | None, n_lengths: int) -> AbstractContextManager[Path]:
    check_format(output)
    if n_lengths > 1:
        raise InputError("-o writes one prediction an author, so --posts can have only one number with it")
    if labels and labels.exists() and output.exists() and output.samefile(labels):
        raise InputError(f"{output} holds the labels: choose another output")
    return output_file(output, input)


def _rows(lang: str, length: int | None, found: list[Estimate]) -> list[list[object]]:
    means = [mean_and_spread(estimate.by_repeat) for estimate in found]
    intervals = ["{:.3f} to {:.3f}".format(*estimate.interval) if estimate.interval else "" for estimate in found]
    return [[lang, length or "all", *means], ["", "95% interval", *intervals]]


def _predictions(corpus: Corpus, result: OutOfFold, decision: Decision) -> Iterator[Row]:
    """Each author's mean probability over the repeats, cut as a trained model would cut it."""
    counts = dict(sorted(Counter(corpus.labels).items()))
    probabilities, verdicts = decision.apply(result.probabilities.mean(0), counts, evenly=True)
    for author, probability, verdict, truth in zip(corpus.ids, probabilities, verdicts, corpus.labels, strict=True):
        yield author, corpus.lang, float(probability), verdict, truth
