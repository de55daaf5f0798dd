from functools import partial
from typing import Annotated

from cyclopts import Parameter

from hsprofile.cli import say
from hsprofile.cli.common import Skips
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName, Output
from hsprofile.io.prediction_names import id_fault
from hsprofile.io.predictions import writing_predictions
from hsprofile.records import Skipped
from hsprofile.run.task import judge


def run(
    *,
    input: Annotated[Authors, Parameter(alias="-i", env_var=["inputDataset", "TIRA_INPUT_DATASET"])],
    output: Annotated[
        Output, Parameter(env_var=["outputDir", "TIRA_OUTPUT_DIR"], help="The folder for <lang>/<id>.xml.")
    ],
    model_name: ModelName = "paper",
    deciding: Deciding = Deciding(),
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    model, skips = applying.load(model_name), Skips()
    # A missing prediction counts as wrong, so even an author with no text gets one.
    task = partial(judge, decision=deciding.decision(model), abstain=False)
    with (
        reading.open(input, model.grouping, trust_folders=True, exclude=output) as source,
        writing_predictions(output, source) as folder,
    ):
        for other in folder.other_languages:
            say(f"warning: {other} is from another run and stays; the evaluator will read it too")
        for result in applying.apply(model, task, source):
            if isinstance(result, Skipped):
                skips.add(result)
            elif fault := id_fault(result.author):
                skips.add(Skipped(result.author, result.lang, f"author {result.author[:60]!r}", fault))
            else:
                folder.write(result.author, result.lang, str(result.label))
    say(f"wrote {folder.n_written:,} predictions to {output}")
    return skips.status()
