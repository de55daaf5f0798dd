from collections.abc import Iterable, Iterator
from functools import partial

from hsprofile import markdown
from hsprofile.authors.model import unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, output_file
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName, Output
from hsprofile.io import score_table as ranking
from hsprofile.records import Score, Skipped
from hsprofile.run.task import judge

_WIDTHS = (32, 4, 11, 5, 7, 15)


def run(
    input: Authors,
    /,
    *,
    output: Output | None = None,
    model_name: ModelName = "hate",
    deciding: Deciding = Deciding(),
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    """Rank authors by probability.

    Args:
        output: A .csv, .tsv, .jsonl or .parquet file (default: the terminal).
    """
    model, skips = applying.load(model_name), Skips()
    task = partial(judge, decision=deciding.decision(model))

    def scores() -> Iterator[Score]:
        with reading.open(input, labels=False) as source:
            for result in applying.apply(model, task, source):
                if isinstance(result, Skipped):
                    skips.add(result)
                yield unscored(result) if isinstance(result, Skipped) else result

    if output is None:
        _print(scores())
    else:
        ranking.check_format(output)
        with output_file(output, input) as draft:
            ranking.write_table(scores(), draft)
        say(f"wrote {output}")
    return skips.status()


def _print(scores: Iterable[Score]) -> None:
    for number, row in enumerate(ranking.ranked_rows(scores)):
        if number == 0:
            print(markdown.row(ranking.COLUMNS, _WIDTHS), markdown.row(("-" * n for n in _WIDTHS), _WIDTHS), sep="\n")
        cells = ("" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row)
        print(markdown.row(cells, _WIDTHS))
