"""Errors that the user can act on. The command line prints them without a traceback."""

from importlib import import_module
from types import ModuleType


class HsprofileError(Exception):
    """Base of every error whose message is written for the user."""


class InputError(HsprofileError, ValueError):
    """A file, option or argument cannot be used as given."""


class ModelError(HsprofileError):
    """A model or encoder is missing, damaged or from a later release."""


def require(module: str, *, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise HsprofileError(
            f"this needs {error.name}, from the '{extra}' extra: run pip install '.[{extra}]' in hsprofile's folder"
        ) from error
