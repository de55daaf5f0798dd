from itertools import combinations
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile import markdown
from hsprofile.cli import say
from hsprofile.cli.common import write_file
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Files, Output
from hsprofile.errors import InputError
from hsprofile.evaluation import tables
from hsprofile.evaluation.official import evaluate, prototext
from hsprofile.evaluation.runs import Run, Truths, placed
from hsprofile.io.files import list_files
from hsprofile.io.label_table import read_labels
from hsprofile.io.predictions import UNFINISHED
from hsprofile.io.truth import read_truths


def run(
    *,
    predictions: Annotated[Files, Parameter(alias="-p", metavar="RUN...")],
    truth: Annotated[Path, Parameter(alias=["-t", "--labels"])],
    output: Output | None = None,
    positive: Annotated[str | None, Parameter(metavar="LABEL")] = None,
    reading: Reading = Reading(),
) -> None:
    """Score predictions as the official evaluator does, and compare runs.

    Args:
        predictions: A folder of <lang>/<id>.xml, or the table that score or cv wrote. Several are compared.
        truth: A PAN corpus, a truth file, or a table with author and label columns.
        output: The folder for evaluation.prototext (default: each folder of predictions).
        positive: The label that precision, recall and AUC are for (default: 1).
    """
    if output and len(predictions) > 1:
        raise InputError("-o takes the evaluation of one run: leave it out to compare several")
    runs = [Run.read(path) for path in predictions]
    truths = placed(_truths(truth, reading), runs)
    evaluated = [(each, evaluate(each, truths)) for each in runs]
    sections = []
    for each, outcomes in evaluated:
        if not each.is_table and (each.path / UNFINISHED).exists():
            say(f"warning: the run that wrote {each.path} did not finish")
        if n_unlabelled := each.n_unlabelled(truths):
            say(f"left out: {n_unlabelled:,} authors in {each.path} who have no label in {truth}")
        if len(runs) > 1:
            sections.append(f"## {markdown.printable(str(each.path))}")
        sections += [tables.accuracy(outcomes), tables.retrieval(outcomes, positive), *map(tables.confusion, outcomes)]
    for (first, first_outcomes), (second, second_outcomes) in combinations(evaluated, 2):
        sections.append(markdown.printable(f"## {first.path} (first) against {second.path} (second)"))
        sections.append(tables.comparison(first_outcomes, second_outcomes))
    print(*sections, sep="\n\n")
    for each, outcomes in evaluated:
        if output or not each.is_table:
            write_file((output or each.path) / "evaluation.prototext", prototext(outcomes))


def _truths(path: Path, reading: Reading) -> Truths:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    truths = read_truths(list_files(path))
    if not truths and path.is_dir():
        raise InputError(f"{path} has no <lang>/truth.txt or <lang>.txt")
    truths = truths or read_labels(path, reading.columns)
    if not all(truths.values()):
        raise InputError(f"a truth file in {path} is empty")
    if reading.lang and "" in truths:
        truths[reading.lang] = truths.pop("") | truths.get(reading.lang, {})
    return truths
