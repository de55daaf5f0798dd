from argparse import Namespace
from itertools import groupby

import numpy as np

from hsprofile import markdown
from hsprofile.authors.model import Model
from hsprofile.cli.common import caching
from hsprofile.cli.learning import corpora, given_options
from hsprofile.errors import InputError
from hsprofile.evaluation import audit
from hsprofile.evaluation.crossval import Folds
from hsprofile.evaluation.metrics import spread
from hsprofile.io.sources import for_language


def run(args: Namespace) -> None:
    if bool(args.model) == bool(args.recipe):
        raise InputError("pass --model to audit a trained model, or --recipe to audit out of fold")
    if args.model and (training := given_options(args).keys() - {"seed"}):
        raise InputError(f"--{min(training)} is for training, so it needs --recipe in place of --model")
    readers = [(args.planted, audit.planted_probes), (args.hatecheck, audit.hatecheck_probes)]
    readers.append((args.dialect, audit.dialect_probes))
    folds = Folds(repeats=args.repeats, n_folds=args.folds, seed=args.seed, jobs=args.jobs)
    model, audited = Model.load(args.model) if args.model else None, False
    with caching(args.cache):
        for lang, feeds, labels, builder in corpora(args):
            probes = [probe for paths, read in readers for path in for_language(paths, lang) for probe in read(path)]
            if not probes or (model and lang not in model.profilers):
                continue
            test = audit.Audit(
                feeds=feeds, labels=labels, probes=probes, n_planted=args.n_planted, max_authors=args.authors
            )
            if model:
                measured = test.measure(model.profilers[lang], np.arange(len(feeds)))[None]
            else:
                measured = folds.run(builder.profiler(args.recipe), feeds, labels, test.measure)
            _print(lang, test.findings(measured))
            audited = True
    if not audited:
        raise InputError("name --planted, --hatecheck or --dialect files for a language of the corpus and the model")
    print(f"Each row replaces up to {args.n_planted} posts of every non-spreader whom the model had cleared.")
    if model:
        print("If the model was trained on these authors, it flips less readily here than on new ones: use --recipe.")


def _print(lang: str, findings: list[audit.Finding]) -> None:
    order = [audit.PLANTED, audit.FUNCTIONALITY, audit.TARGET, audit.DIALECT]
    findings = sorted(findings, key=lambda finding: order.index(finding.probe.section))
    for section, group in groupby(findings, lambda finding: finding.probe.section):
        found = list(group)
        rows = [
            [each.probe.name, _percent(each.flipped), f"{each.shift:+.3f}", round(each.n_authors)] for each in found
        ]
        if section == audit.DIALECT:
            for first, second in zip(found[::2], found[1::2], strict=True):
                gap = np.subtract(first.flipped, second.flipped).tolist()
                rows.append(["gap: first less second", _percent(gap), f"{first.shift - second.shift:+.3f}", ""])
        print(markdown.table([f"{lang}: {section}", "flipped", "change in probability", "authors"], rows), end="\n\n")


def _percent(shares: list[float]) -> str:
    return f"{np.mean(shares):.0%}" + (f" ± {100 * spread(shares):.0f}" if len(shares) > 1 else "")
