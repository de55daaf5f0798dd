"""Given an author's posts, in English or Spanish, estimate whether they spread hate speech."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hsprofile.api import Explanation, HsprofileError, Model, Score, block, load, recipe

__all__ = ["Explanation", "HsprofileError", "Model", "Score", "block", "load", "recipe"]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    """The API is imported on first use, so that `hsprofile --help` does not wait for numpy."""
    if name not in __all__:
        raise AttributeError(f"module 'hsprofile' has no attribute {name!r}")
    return getattr(import_module("hsprofile.api"), name)
