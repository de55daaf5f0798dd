"""Errors that the user can act on. The command line prints them without a traceback."""

from contextvars import ContextVar
from importlib import import_module
from types import ModuleType

on_command_line = ContextVar("on_command_line", default=False)


class HsprofileError(Exception):
    """Base of every error whose message is written for the user.

    >>> import hsprofile
    >>> try:
    ...     hsprofile.recipe("evidence", "fr")
    ... except hsprofile.HsprofileError as error:
    ...     print(error)
    there is no language 'fr': choose from en, es
    """


class InputError(HsprofileError, ValueError):
    """A file, option or argument cannot be used as given."""


class ModelError(HsprofileError):
    """A model or encoder is missing, damaged or from a later release."""


def option(name: str) -> str:
    """A setting as this user writes it, for a message: a flag on the command line, or else Python's argument.

    >>> option("false_alarms"), option("time_column")
    ('`false_alarms`', '`columns={"time": ...}`')
    """
    if on_command_line.get():
        return "--" + name.replace("_", "-")
    role = name.removesuffix("_column")
    return f"`{name}`" if role == name else f'`columns={{"{role}": ...}}`'


def require(module: str, *, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise HsprofileError(
            f"this needs {error.name}, from the '{extra}' extra: run pip install '.[{extra}]' in hsprofile's folder"
        ) from error
