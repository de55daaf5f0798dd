"""From what a user calls a model to the model."""

import os
from collections.abc import Sequence
from pathlib import Path

from hsprofile.authors import hate
from hsprofile.authors.average import Average
from hsprofile.authors.model import Model
from hsprofile.authors.task_model import TaskModel
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import ModelError
from hsprofile.storage import folder, shipped


def load_model(model: str | Path | Sequence[str | Path], runtime: Runtime) -> Model:
    models = [_open(name, runtime) for name in _names(model)]
    return models[0] if len(models) == 1 else Average(models)


def _open(name: str | Path, runtime: Runtime) -> Model:
    path = shipped.locate(name)
    return hate.HateModel.open(path) if folder.contents(path) == hate.HOLDS else TaskModel.open(path, runtime)


def _names(model: str | Path | Sequence[str | Path]) -> Sequence[str | Path]:
    """A folder whose own name has a comma in it is one model."""
    if isinstance(model, Path) or (isinstance(model, str) and os.path.isdir(model)):
        return [model]
    names = [name.strip() for name in model.split(",")] if isinstance(model, str) else model
    if not names or not all(names):
        raise ModelError(f"{model!r} leaves a model's name empty")
    return names
