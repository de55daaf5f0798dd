from collections import Counter
from pathlib import Path

from hsprofile.authors.task_model import HOLDS, TaskModel
from hsprofile.cli import say
from hsprofile.cli.learning import announce, corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import RecipeName, RecipeOptions
from hsprofile.cli.options.values import LabelledAuthors, Output
from hsprofile.storage import folder as storage


def run(
    *,
    input: LabelledAuthors,
    output: Output | None = None,
    recipe: RecipeName = "paper",
    changes: RecipeOptions = RecipeOptions(),
    encoding: Encoding = Encoding(),
    reading: Reading = Reading(),
) -> None:
    """Fit a model for each language and save it.

    Args:
        output: The model's folder (default: models/<recipe>).
    """
    name = "custom" if changes.features or changes.classifier else recipe
    folder = output or Path("models", name)
    storage.check_replaceable(folder, HOLDS)
    with encoding.caching():
        languages = corpora(input, reading, changes.options())
        profilers = {corpus.lang: corpus.builder.profiler(recipe) for corpus in languages}
        for lang, feeds, labels, _ in languages:
            say(f"training {name} on {len(feeds):,} authors in {lang}")
            profilers[lang].fit(feeds, labels)
    counts = {corpus.lang: dict(sorted(Counter(corpus.labels).items())) for corpus in languages}
    announce("the model", folder, TaskModel(name, profilers, counts).save(folder))
