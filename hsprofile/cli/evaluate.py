from argparse import Namespace
from collections import defaultdict

from hsprofile import markdown
from hsprofile.cli import say
from hsprofile.cli.common import source_of, write_file
from hsprofile.errors import InputError
from hsprofile.evaluation.metrics import wilson
from hsprofile.evaluation.official import Outcome, evaluate, prototext
from hsprofile.io.files import list_files
from hsprofile.io.predictions import UNFINISHED
from hsprofile.io.sources import labelled_feeds, read_all
from hsprofile.io.truth import read_truths


def run(args: Namespace) -> None:
    outcomes = evaluate(args.predictions, _truths(args))
    if (args.predictions / UNFINISHED).exists():
        say(f"warning: the run that wrote {args.predictions} did not finish")
    rows = []
    for outcome in outcomes:
        n = outcome.confusion.total()
        low, high = wilson(outcome.n_correct / n, n)
        rows.append([outcome.lang, outcome.accuracy, f"{low:.3f} to {high:.3f}", f"{outcome.n_correct} of {n}"])
    rows.append(["mean", f"{sum(outcome.accuracy for outcome in outcomes) / len(outcomes):.4f}", "", ""])
    print(markdown.table(["lang", "accuracy", "95% interval", "right"], rows), *map(_confusion, outcomes), sep="\n\n")
    write_file((args.output or args.predictions) / "evaluation.prototext", prototext(outcomes))


def _truths(args: Namespace) -> dict[str, dict[str, str]]:
    if not args.truth.exists():
        raise InputError(f"{args.truth} does not exist")
    truths = read_truths(list_files(args.truth))
    if not truths:
        if args.truth.is_dir():
            raise InputError(f"{args.truth} has no <lang>/truth.txt or <lang>.txt")
        args.text_column = args.author_column or "author"  # a table of labels needs no posts
        with source_of(args, args.truth, labels=True) as source:
            authors = read_all(source)
        labelled_feeds(authors)  # refuses authors without a label
        truths = defaultdict(dict)
        for author in authors:
            truths[author.lang][author.id] = str(author.label)
    return {lang or args.lang or "": labels for lang, labels in truths.items()}


def _confusion(outcome: Outcome) -> str:
    true = sorted({label for label, _ in outcome.confusion})
    predicted = [*true, *sorted({label for _, label in outcome.confusion}.difference(true))]
    rows = ([f"true {row}", *(outcome.confusion[row, column] for column in predicted)] for row in true)
    return markdown.table([outcome.lang, *(f"predicted {label}" for label in predicted)], rows)
