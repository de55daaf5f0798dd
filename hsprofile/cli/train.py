from argparse import Namespace
from collections import Counter
from pathlib import Path

from hsprofile.authors.task_model import HOLDS, TaskModel
from hsprofile.cli import say
from hsprofile.cli.common import caching
from hsprofile.cli.learning import announce, corpora
from hsprofile.storage import folder as storage


def run(args: Namespace) -> None:
    name = "custom" if args.features or args.classifier else args.recipe
    folder = args.output or Path("models", name)
    storage.check_replaceable(folder, HOLDS)
    with caching(args.cache):
        languages = corpora(args)
        profilers = {corpus.lang: corpus.builder.profiler(args.recipe) for corpus in languages}
        for lang, feeds, labels, _ in languages:
            say(f"training {name} on {len(feeds):,} authors in {lang}")
            profilers[lang].fit(feeds, labels)
    counts = {corpus.lang: dict(sorted(Counter(corpus.labels).items())) for corpus in languages}
    announce("the model", folder, TaskModel(name, profilers, counts).save(folder))
