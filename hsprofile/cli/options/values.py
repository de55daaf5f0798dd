"""The kinds of value that options take."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token, validators

from hsprofile.io.author import LANGUAGES, language_code

AUTHORS_HELP = "A PAN corpus (folder or zip), a table with one post a row, a platform's export, or a folder of these."


def _language(_: object, tokens: Sequence[Token]) -> str:
    return language_code(tokens[-1].value)


def _known(_: object, lang: str | None) -> None:
    if lang is not None and lang not in LANGUAGES:
        raise ValueError(f"choose from {', '.join(LANGUAGES)}")


def _names(_: object, tokens: Sequence[Token]) -> tuple[str, ...]:
    names = [name for token in tokens for name in token.value.lower().replace(",", " ").split()]
    if not names:
        raise ValueError("expected a list with commas between its items")
    return tuple(dict.fromkeys(names))


def _counts(kind: object, tokens: Sequence[Token]) -> tuple[int, ...]:
    names = _names(kind, tokens)
    if not all(name.isdecimal() and int(name) > 0 for name in names):
        raise ValueError("expected whole numbers from 1 up, with commas between them")
    return tuple(map(int, names))


_COUNT = Parameter(validator=validators.Number(gte=1, lt=1 << 31), metavar="N")
_LANGUAGE = Parameter(converter=_language, metavar="LANG")

Count = Annotated[int, _COUNT]
Seed = Annotated[int, Parameter(validator=validators.Number(gte=0, lt=1 << 31), metavar="N")]
Positive = Annotated[float, Parameter(validator=validators.Number(gt=0, lt=math.inf), metavar="X")]
Language = Annotated[str, _LANGUAGE]
KnownLanguage = Annotated[str, _LANGUAGE, Parameter(validator=_known)]
Names = Annotated[tuple[str, ...], Parameter(converter=_names, metavar="NAME,NAME", show_default=False)]
Counts = Annotated[tuple[int, ...], Parameter(converter=_counts, metavar="N,N", show_default=False)]
Files = Annotated[tuple[Path, ...], Parameter(consume_multiple=1, metavar="FILE...", show_default=False)]
Output = Annotated[Path, Parameter(alias="-o")]
Authors = Annotated[
    list[Path],
    Parameter(consume_multiple=1, metavar="INPUT...", help=f"{AUTHORS_HELP} Give one or several; - is standard input."),
]
LabelledAuthors = Annotated[Path, Parameter(alias="-i", help=f"{AUTHORS_HELP} It must have labels.")]
ModelName = Annotated[
    str, Parameter(name="--model", metavar="NAME|DIR", help="A shipped model, or the folder of one that you trained.")
]
Jobs = Annotated[int | None, _COUNT, Parameter(help="How many processes to use (default: one for each usable CPU).")]
