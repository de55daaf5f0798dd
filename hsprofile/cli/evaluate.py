from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile import markdown
from hsprofile.cli import say
from hsprofile.cli.common import write_file
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Output
from hsprofile.errors import InputError
from hsprofile.evaluation.metrics import wilson
from hsprofile.evaluation.official import Outcome, evaluate, prototext
from hsprofile.io.files import list_files
from hsprofile.io.predictions import UNFINISHED
from hsprofile.io.sources import labelled_feeds, read_all
from hsprofile.io.truth import read_truths


def run(
    *,
    predictions: Annotated[Path, Parameter(alias="-p")],
    truth: Annotated[Path, Parameter(alias="-t")],
    output: Output | None = None,
    reading: Reading = Reading(),
) -> None:
    """Score predictions as the official evaluator does.

    Args:
        predictions: A folder of <lang>/<id>.xml.
        truth: A PAN corpus, a truth file, or a table with labels.
        output: The folder for evaluation.prototext (default: the predictions').
    """
    outcomes = evaluate(predictions, _truths(truth, reading))
    if (predictions / UNFINISHED).exists():
        say(f"warning: the run that wrote {predictions} did not finish")
    rows = []
    for outcome in outcomes:
        n = outcome.confusion.total()
        low, high = wilson(outcome.n_correct / n, n)
        rows.append([outcome.lang, outcome.accuracy, f"{low:.3f} to {high:.3f}", f"{outcome.n_correct} of {n}"])
    rows.append(["mean", f"{sum(outcome.accuracy for outcome in outcomes) / len(outcomes):.4f}", "", ""])
    print(markdown.table(["lang", "accuracy", "95% interval", "right"], rows), *map(_confusion, outcomes), sep="\n\n")
    write_file((output or predictions) / "evaluation.prototext", prototext(outcomes))


def _truths(truth: Path, reading: Reading) -> dict[str, dict[str, str]]:
    if not truth.exists():
        raise InputError(f"{truth} does not exist")
    truths = read_truths(list_files(truth))
    if not truths:
        if truth.is_dir():
            raise InputError(f"{truth} has no <lang>/truth.txt or <lang>.txt")
        reading = replace(reading, text_column=reading.author_column)  # a table of labels needs no posts
        with reading.open(truth, labels=True) as source:
            authors = read_all(source)
        labelled_feeds(authors)  # refuses authors without a label
        truths = defaultdict(dict)
        for author in authors:
            truths[author.lang][author.id] = str(author.label)
    return {lang or reading.lang or "": labels for lang, labels in truths.items()}


def _confusion(outcome: Outcome) -> str:
    true = sorted({label for label, _ in outcome.confusion})
    predicted = [*true, *sorted({label for _, label in outcome.confusion}.difference(true))]
    rows = ([f"true {row}", *(outcome.confusion[row, column] for column in predicted)] for row in true)
    return markdown.table([outcome.lang, *(f"predicted {label}" for label in predicted)], rows)
