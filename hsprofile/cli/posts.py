from collections.abc import Iterator
from typing import cast

from hsprofile.authors.hate import HateModel
from hsprofile.cli import say
from hsprofile.cli.common import Skips, output_file
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName, Output
from hsprofile.io.options import Grouping
from hsprofile.io.post_table import POST_TABLE, PostRow
from hsprofile.io.sorted_table import check_format
from hsprofile.records import Skipped
from hsprofile.run.task import Task


def run(
    inputs: Authors,
    /,
    *,
    output: Output | None = None,
    model_name: ModelName = "hate",
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    """Say of each post whether it is hateful.

    Args:
        output: A .csv, .tsv, .jsonl or .parquet file (default: the terminal).
    """
    model, skips = HateModel.open(model_name), Skips()
    task = cast(Task[list[PostRow]], HateModel.post_rows)

    def rows() -> Iterator[PostRow]:
        with reading.open(inputs, Grouping.POSTS, exclude=output) as source:
            for result in applying.apply(model, task, source):
                if isinstance(result, Skipped):
                    skips.add(result)
                else:
                    yield from result

    if output is None:
        for line in POST_TABLE.lines(rows()):
            print(line)
    else:
        check_format(output)
        with output_file(output, *inputs) as draft:
            POST_TABLE.write(rows(), draft)
        say(f"wrote {output}")
    return skips.status()
