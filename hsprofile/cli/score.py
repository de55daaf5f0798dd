from collections.abc import Iterator
from functools import partial

from hsprofile.authors.model import unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, output_file
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName, Output
from hsprofile.io.score_table import score_lines, write_scores
from hsprofile.io.sorted_table import check_format
from hsprofile.records import Score, Skipped
from hsprofile.run.task import judge


def run(
    inputs: Authors,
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
        n_foreign = 0
        with reading.open(inputs, model.grouping, exclude=output) as source:
            for result in applying.apply(model, task, source):
                if isinstance(result, Skipped):
                    skips.add(result)
                n_foreign += result.foreign_posts or 0
                yield unscored(result) if isinstance(result, Skipped) else result
        if n_foreign:
            say(f"left out of the verdicts: {n_foreign:,} posts in other languages")

    if output is None:
        for line in score_lines(scores()):
            print(line)
    else:
        check_format(output)
        with output_file(output, *inputs) as draft:
            write_scores(scores(), draft)
        say(f"wrote {output}")
    return skips.status()
