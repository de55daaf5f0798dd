from functools import partial
from pathlib import Path

from hsprofile.authors.model import unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, output_file
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName, Output
from hsprofile.errors import InputError
from hsprofile.records import Skipped
from hsprofile.report.page import MAX_AUTHORS, render
from hsprofile.report.review import Review, review


def run(
    input: Authors,
    /,
    *,
    output: Output = Path("report.html"),
    model_name: ModelName = "hate",
    deciding: Deciding = Deciding(),
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    """Write an HTML report with the posts behind each score.

    Args:
        output: The page to write.
    """
    model, skips, reviews = applying.load(model_name), Skips(), []
    decision = deciding.decision(model)
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output} must end in .html")
    with output_file(output, input) as draft, reading.open(input, labels=True) as source:
        if len(source) > MAX_AUTHORS:
            raise InputError(
                f"a report holds up to {MAX_AUTHORS:,} authors, not {len(source):,}: use `hsprofile score`"
            )
        for result in applying.apply(model, partial(review, decision=decision), source):
            if isinstance(result, Skipped):
                skips.add(result)
            reviews.append(Review(unscored(result), None, {}) if isinstance(result, Skipped) else result)
        draft.write_text(render(model, decision, reviews), "utf-8", errors="replace", newline="\n")
    say(f"wrote {output}")
    return skips.status()
