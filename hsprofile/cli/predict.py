from argparse import Namespace
from functools import partial

from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.cli import say
from hsprofile.cli.common import Skips, apply, source_of
from hsprofile.io.predictions import PredictionFolder, id_fault
from hsprofile.records import Skipped


def run(args: Namespace) -> int:
    model, folder, skips = Model.load(args.model), PredictionFolder(args.output), Skips()
    # A missing prediction counts as wrong, so even an author with no text gets one.
    task = partial(Model.judge, decision=Decision(), abstain=False)
    with source_of(args, args.input, labels=False, exclude=args.output) as source:
        for other in folder.start(source.keys()):
            say(f"warning: {other} is from another run and stays; the evaluator will read it too")
        for result in apply(args, model, task, source):
            if isinstance(result, Skipped):
                folder.withdraw(result.id, result.lang)
                skips.add(result)
            elif fault := id_fault(result.author):
                skips.add(Skipped(result.author, result.lang, f"author {result.author[:60]!r}", fault))
            else:
                folder.write(result.author, result.lang, str(result.label))
        folder.finish()
        say(f"wrote {len(source) - skips.count:,} predictions to {args.output}")
    return skips.status()
