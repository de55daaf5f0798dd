"""The public names. docs/python.md shows them in use."""

from pathlib import Path
from typing import Any

from hsprofile import recipes
from hsprofile.authors.blocks.base import Block
from hsprofile.authors.explanation import Explanation
from hsprofile.authors.model import Model
from hsprofile.authors.profiler import Profiler
from hsprofile.errors import HsprofileError
from hsprofile.records import Score

__all__ = ["Explanation", "HsprofileError", "Model", "Score", "block", "load", "recipe"]


def load(model: str | Path = "hate") -> Model:
    """A shipped model (`evidence`, `deep` or `paper`), or the folder of one that you trained."""
    return Model.load(model)


def recipe(name: str, lang: str, **options: Any) -> Profiler:
    """An unfitted scikit-learn classifier over feeds. `options` are those of `train.py`, such as `classifier="svm"`."""
    return recipes.Builder(lang, recipes.Options(**options)).profiler(name)


def block(name: str, lang: str, **options: Any) -> Block:
    """An unfitted scikit-learn transformer over feeds, by its name in `train.py --features`."""
    return recipes.Builder(lang, recipes.Options(**options)).block(name)
