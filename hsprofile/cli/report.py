from functools import partial
from pathlib import Path

from hsprofile.authors.model import unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, output_file
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, Count, ModelName, Output
from hsprofile.errors import InputError
from hsprofile.records import Skipped
from hsprofile.report.binder import MAX_AUTHORS, Binder
from hsprofile.report.review import Review, review


def run(
    inputs: Authors,
    /,
    *,
    output: Output = Path("report.html"),
    model_name: ModelName = "hate",
    trace: Count | None = None,
    deciding: Deciding = Deciding(),
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    """Write an HTML report with the posts behind each score.

    Args:
        output: The page to write.
        trace: With a task's model, how many of the first authors' scores to trace to posts (default: one in twenty,
            from 10 to 100). The hate model marks everyone's posts.
    """
    model, skips = applying.load(model_name), Skips()
    decision = deciding.decision(model)
    binder = Binder(model, decision)
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output} must end in .html")
    with output_file(output, *inputs) as draft, reading.open(inputs, model.grouping, labels=True) as source:
        if len(source) > MAX_AUTHORS:
            raise InputError(
                f"a report holds up to {MAX_AUTHORS:,} authors, not {len(source):,}: use `hsprofile score`"
            )
        for result in applying.apply(model, partial(review, decision=decision), source):
            if isinstance(result, Skipped):
                skips.add(result)
            binder.add(Review(score=unscored(result)) if isinstance(result, Skipped) else result)
        draft.write_text(binder.render(n_traced=trace), "utf-8", newline="\n")
    say(f"wrote {output}")
    return skips.status()
