from pathlib import Path

from hsprofile.authors.task_model import HOLDS, TaskModel
from hsprofile.cli import say
from hsprofile.cli.learning import LabelsFile, announce, corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import RecipeName, RecipeOptions
from hsprofile.cli.options.values import LabelledAuthors, Output
from hsprofile.storage import folder as storage


def run(
    *,
    input: LabelledAuthors,
    labels: LabelsFile = None,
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
    name = changes.options().model_name(recipe)
    folder = output or Path("models", name)
    storage.check_replaceable(folder, HOLDS)
    with encoding.caching() as runtime:
        languages = corpora(input, reading, changes.options(runtime), labels)
        for corpus in languages:
            corpus.check_trainable()
        profilers = [corpus.builder.profiler(recipe) for corpus in languages]
        for corpus, profiler in zip(languages, profilers, strict=True):
            say(f"training {name} on {len(corpus.feeds):,} authors in {corpus.lang}")
            profiler.fit(corpus.feeds, corpus.labels)
    announce("the model", folder, TaskModel.of(*profilers).save(folder))
