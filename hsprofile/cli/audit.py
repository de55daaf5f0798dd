from itertools import groupby

import numpy as np

from hsprofile import markdown
from hsprofile.authors.model import Model
from hsprofile.cli.learning import LabelsFile, corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.folding import Folding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import RecipeName, RecipeOptions
from hsprofile.cli.options.values import Count, Files, LabelledAuthors, ModelName
from hsprofile.errors import InputError
from hsprofile.evaluation import audit
from hsprofile.io.sources import for_language
from hsprofile.uncertainty import spread


def run(
    *,
    input: LabelledAuthors,
    labels: LabelsFile = None,
    model_name: ModelName | None = None,
    recipe: RecipeName | None = None,
    planted: Files = (),
    hatecheck: Files = (),
    dialect: Files = (),
    n_planted: Count = 20,
    authors: Count | None = None,
    folding: Folding = Folding(),
    changes: RecipeOptions = RecipeOptions(),
    encoding: Encoding = Encoding(),
    reading: Reading = Reading(),
) -> None:
    """Plant known posts in feeds and count the verdicts that flip. With --recipe, it is done out of fold.

    Args:
        planted: text,label files: 1 is hateful, 0 a harmless mention of a group.
        hatecheck: HateCheck's CSV files.
        dialect: Files of tab-separated phrase pairs.
        n_planted: How many posts are replaced in a feed.
        authors: How many non-spreaders to use for each breakdown (default: all).
    """
    if bool(model_name) == bool(recipe):
        raise InputError("pass --model to audit a trained model, or --recipe to audit out of fold")
    if model_name and (training := changes.given()):
        raise InputError(f"--{min(training)} is for training, so it needs --recipe in place of --model")
    readers = [(planted, audit.planted_probes), (hatecheck, audit.hatecheck_probes)]
    readers.append((dialect, audit.dialect_probes))
    folds = folding.plan(changes.seed)
    with encoding.caching() as runtime:
        model, audited = Model.load(model_name, runtime) if model_name else None, False
        for corpus in corpora(input, reading, changes.options(runtime), labels):
            lang = corpus.lang
            probes = [probe for paths, read in readers for path in for_language(paths, lang) for probe in read(path)]
            if not probes or (model and lang not in model.labels):
                continue
            test = audit.Audit(
                lang=lang,
                feeds=corpus.feeds,
                labels=corpus.labels,
                probes=probes,
                n_planted=n_planted,
                max_authors=authors,
            )
            if model:
                measured = test.measure(model, np.arange(len(corpus.feeds)))[None]
            else:
                profiler = corpus.builder.profiler(str(recipe))
                measured = folds.run(profiler, corpus.feeds, corpus.labels, test.measure_profiler)
            _print(lang, test.reactions(measured))
            audited = True
    if not audited:
        raise InputError("name --planted, --hatecheck or --dialect files for a language of the corpus and the model")
    print(f"Each row replaces up to {n_planted} posts of every non-spreader whom the model had cleared.")
    if model:
        print("If the model was trained on these authors, it flips less readily here than on new ones: use --recipe.")


def _print(lang: str, reactions: list[audit.Reaction]) -> None:
    order = [audit.PLANTED, audit.FUNCTIONALITY, audit.TARGET, audit.DIALECT]
    reactions = sorted(reactions, key=lambda reaction: order.index(reaction.probe.section))
    for section, group in groupby(reactions, lambda reaction: reaction.probe.section):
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
