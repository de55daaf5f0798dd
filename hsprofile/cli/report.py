from argparse import Namespace
from functools import partial

from hsprofile.authors.model import Model, unscored
from hsprofile.cli import say
from hsprofile.cli.common import Skips, apply, decision_of, output_file, source_of
from hsprofile.errors import InputError
from hsprofile.records import Skipped
from hsprofile.report.page import MAX_AUTHORS, render
from hsprofile.report.review import Review, review


def run(args: Namespace) -> int:
    model, skips, reviews = Model.load(args.model), Skips(), []
    decision = decision_of(args, model)
    if args.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{args.output} must end in .html")
    with output_file(args) as draft, source_of(args, args.input, labels=True) as source:
        if len(source) > MAX_AUTHORS:
            raise InputError(
                f"a report holds up to {MAX_AUTHORS:,} authors, not {len(source):,}: use `hsprofile score`"
            )
        for result in apply(args, model, partial(review, decision=decision), source):
            if isinstance(result, Skipped):
                skips.add(result)
            reviews.append(Review(unscored(result), None, {}) if isinstance(result, Skipped) else result)
        draft.write_text(render(model, decision, reviews), "utf-8", errors="replace", newline="\n")
    say(f"wrote {args.output}")
    return skips.status()
