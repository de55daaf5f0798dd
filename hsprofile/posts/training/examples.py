"""Labelled files as examples, parted into those to learn from and those to calibrate on."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan
from pathlib import Path
from typing import NamedTuple

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, clean_label
from hsprofile.io.label_table import unguarded
from hsprofile.io.sources import language_of, open_source, read_all, read_columns, read_texts
from hsprofile.labels import meaning
from hsprofile.posts.labels import KINDS, TARGETS
from hsprofile.text.plain import plain

UNLABELLED = -100  # what torch's cross-entropy passes over
_HATE = {"H": 1.0, "G": 0.4}
_ABUSIVE = "HGO"
_KIND_NUMBERS = {name.lower(): n for n, names in enumerate(KINDS.items()) for name in names}
_TARGET_NUMBERS = {name.lower(): n for n, names in enumerate(TARGETS.items()) for name in names}
_COLUMNS = {name: [name] for name in ("text", "label", "code", "target", "fold", "author")}


class Example(NamedTuple):
    text: str  # plain
    lang: str | None
    hate: float = nan
    abuse: float = nan
    kind: int = UNLABELLED
    target: int = UNLABELLED
    source: int = 0  # each `text,label` file has a bias of its own, by this number; 0 has none
    held_out: bool = False
    author: str = ""


def read_examples(path: Path, *, source: int, abuse: bool = False) -> list[Example]:
    """A coded file, or a `text,label` file whose label 1 means hate or, with `abuse`, abuse of any kind."""
    lang, examples = language_of(path), []
    for row in read_columns(path, _COLUMNS, ["text"]):
        if not (text := plain(unguarded(row["text"]))):
            continue
        example = Example(text, lang, held_out=clean_label(row["fold"]) == "0", author=row["author"])
        label = meaning(clean_label(row["label"]))
        if row["code"]:
            examples.append(_coded(example, row, path))
        elif not label:
            continue  # such as a post on which a reviewer left only a note
        elif label not in ("0", "1"):
            raise InputError(f"{path}: each post needs a code or a label of 0 or 1, and one has {label[:40]!r}")
        elif abuse:
            examples.append(example._replace(abuse=int(label), source=source))
        else:
            examples.append(example._replace(hate=int(label), source=source))
    if not examples:
        raise InputError(f"{path} holds no labelled posts: it needs a column named label or code")
    return examples


def _coded(example: Example, row: Mapping[str, str], path: Path) -> Example:
    if (kind := _KIND_NUMBERS.get(row["code"].lower())) is None:
        raise InputError(f"{path}: a post's code must be one of {', '.join(KINDS)}, not {row['code'][:40]!r}")
    if row["target"] and row["target"].lower() not in _TARGET_NUMBERS:
        raise InputError(f"{path}: a post's target must be one of {', '.join(TARGETS)}, not {row['target'][:40]!r}")
    code = list(KINDS)[kind]
    target = _TARGET_NUMBERS.get(row["target"].lower(), UNLABELLED)
    return example._replace(hate=_HATE.get(code, 0.0), abuse=float(code in _ABUSIVE), kind=kind, target=target)


def read_ordinary(path: Path) -> list[Example]:
    """Every post in some authors' feeds, taken as harmless."""
    with open_source(path) as source:
        authors = read_all(source)
    posts = ((author, text) for author in authors for text in map(plain, author.texts) if text)
    return [Example(text, author.lang, hate=0.0, author=author.id) for author, text in posts]


def read_tweets(path: Path) -> list[str]:
    """Posts without labels, as plain text."""
    posts = (post for lang in LANGUAGES if language_of(path) in (lang, None) for post in read_texts(path, lang))
    return list(filter(None, map(plain, posts)))


@dataclass(frozen=True)
class Material:
    coded: list[Example]
    labelled: list[Example]  # from `text,label` files
    ordinary: list[Example]  # unlabelled, and taken as harmless
    held_out: list[Example]


def part(examples: Sequence[Example], ordinary: Sequence[Example]) -> Material:
    """Hold out fold 0 with its authors' other posts, and keep every copy of a held-out text out of training.

    Where a text has a code, that outranks any other label. Where it has any label, it is not taken as harmless.
    """
    held_authors = {example.author for example in examples if example.held_out} - {""}
    labelled_keys = {_key(example) for example in examples}
    ordinary = [example for example in ordinary if _key(example) not in labelled_keys]
    held_out = [example for example in examples if example.held_out]
    held_out += [example for example in ordinary if example.author in held_authors]
    held_keys = set(map(_key, held_out))
    free = [example for example in examples if _key(example) not in held_keys]
    coded = [example for example in free if example.kind != UNLABELLED]
    coded_keys = set(map(_key, coded))
    return Material(
        coded=coded,
        labelled=[example for example in free if _key(example) not in coded_keys],
        ordinary=[example for example in ordinary if _key(example) not in held_keys],
        held_out=held_out,
    )


def _key(example: Example) -> int:
    return zlib.crc32("".join(filter(str.isalnum, example.text)).encode() or example.text.encode())
