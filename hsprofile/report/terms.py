"""The terms on which a model gave its verdicts: its question, its cut, and what its probabilities assume."""

import json
from collections.abc import Sequence

from hsprofile.authors.average import Average
from hsprofile.authors.counting import MIN_HATEFUL_POSTS
from hsprofile.authors.hate import HateModel
from hsprofile.authors.label_model import LabelModel
from hsprofile.authors.model import Model
from hsprofile.authors.task_model import TaskModel
from hsprofile.authors.verdicts import Decision
from hsprofile.errors import InputError
from hsprofile.report.shapes import Terms
from hsprofile.storage import trees


def terms_of(model: Model, decision: Decision) -> Terms:
    """Raises InputError for settings under which a flag would not mean hate, though the model judges that."""
    first_labels = next(iter(model.labels.values()))
    target = decision.target(first_labels)
    positive = None if target is None else first_labels[target]
    judges_hate = isinstance(model, HateModel)
    if judges_hate and positive != "1":
        raise InputError(f"the {model.recipe} model's report flags spreaders: leave out --positive")
    languages = [lang for lang, labels in model.labels.items() if positive in labels]
    cuts = {lang: _cut(model, decision, lang, str(positive)) for lang in languages}
    return Terms(
        model=model.recipe,
        judges_hate=judges_hate,
        labels=list(dict.fromkeys(label for labels in model.labels.values() for label in labels)),
        positive=positive,
        cuts={lang: cut for lang, cut in cuts.items() if cut is not None},
        prevalences={lang: decision.prevalence or _share(model, lang, str(positive)) for lang in languages},
        min_hateful=MIN_HATEFUL_POSTS if judges_hate else 0,
    )


def _cut(model: Model, decision: Decision, lang: str, positive: str) -> float | None:
    if decision.threshold is not None:
        return decision.threshold
    if len(model.labels[lang]) > 2:
        return None
    weighs_evenly = isinstance(model, LabelModel) and model.cuts_evenly(lang) and decision.prevalence is None
    return _share(model, lang, positive) if weighs_evenly else 0.5


def _share(model: Model, lang: str, positive: str) -> float:
    if isinstance(model, HateModel):
        return model.prevalence
    assert isinstance(model, LabelModel)
    return model.shares(lang)[positive]


def task_models(model: Model) -> Sequence[TaskModel]:
    """The trained task models that make up this one: itself, an average's members, or none."""
    members = model.members if isinstance(model, Average) else [model]
    return [member for member in members if isinstance(member, TaskModel)]


def fingerprint(model: Model) -> str:
    """Differs between any two models. A saved tree names each of its arrays by a checksum."""
    if isinstance(model, HateModel):
        return model.fingerprint
    profilers = [profiler for member in task_models(model) for profiler in member.profilers.values()]
    return json.dumps([trees.Writer().write(profiler) for profiler in profilers])
