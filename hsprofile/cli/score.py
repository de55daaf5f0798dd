from argparse import Namespace
from collections.abc import Iterable, Iterator
from functools import partial

from hsprofile import markdown
from hsprofile.authors.model import Model, unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, apply, decision_of, output_file, source_of
from hsprofile.io import score_table as ranking
from hsprofile.records import Score, Skipped

_WIDTHS = (32, 4, 11, 5, 7, 15)


def run(args: Namespace) -> int:
    model, skips = Model.load(args.model), Skips()
    task = partial(Model.judge, decision=decision_of(args, model))

    def scores() -> Iterator[Score]:
        with source_of(args, args.input, labels=False) as source:
            for result in apply(args, model, task, source):
                if isinstance(result, Skipped):
                    skips.add(result)
                yield unscored(result) if isinstance(result, Skipped) else result

    if args.output is None:
        _print(scores())
    else:
        ranking.check_format(args.output)
        with output_file(args) as draft:
            ranking.write_table(scores(), draft)
        say(f"wrote {args.output}")
    return skips.status()


def _print(scores: Iterable[Score]) -> None:
    for number, row in enumerate(ranking.ranked_rows(scores)):
        if number == 0:
            print(markdown.row(ranking.COLUMNS, _WIDTHS), markdown.row(("-" * n for n in _WIDTHS), _WIDTHS), sep="\n")
        cells = ("" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row)
        print(markdown.row(cells, _WIDTHS))
