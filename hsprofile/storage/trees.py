"""Objects as JSON trees, and back. Only the classes in `kinds` are rebuilt, so loading runs no stored code."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from hsprofile.encoders.runtime import Runtime
from hsprofile.storage.folder import sha256
from hsprofile.storage.kinds import KINDS, class_of, name_of, saved_fields
from hsprofile.storage.migrations import migrate

_KEY_LENGTH = 16


class UnknownPartError(Exception):
    """A kind or a field that this release does not have. Ignoring it would give other probabilities."""


class Writer:
    """Turns objects into a JSON tree. Arrays and word lists are set aside by content, so each is stored once."""

    def __init__(self) -> None:
        self.arrays: dict[str, np.ndarray] = {}
        self.terms: dict[str, list[str]] = {}

    def write(self, value: Any) -> Any:
        if kind := name_of(type(value)):
            state = {name: self.write(getattr(value, name)) for name in saved_fields(kind)}
            return {"$kind": kind, **state}
        if isinstance(value, np.ndarray) and value.dtype.kind == "U":
            return {"$labels": value.tolist()}
        if isinstance(value, np.ndarray):
            key = _key(f"{value.dtype}{value.shape}".encode() + value.tobytes())
            self.arrays[key] = np.ascontiguousarray(value)
            return {"$stored": key}
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            key = _key(json.dumps(value).encode())
            self.terms[key] = value
            return {"$stored": key}
        if isinstance(value, dict):  # as pairs, because the blocks' order matters and JSON's objects have none
            return {"$items": [[key, self.write(item)] for key, item in value.items()]}
        return value.item() if isinstance(value, np.generic) else value


def read(tree: Any, stored: Mapping[str, Any], runtime: Runtime) -> Any:
    """The object that `Writer.write` turned into `tree`, given the arrays and word lists that it set aside.

    Its encoders will use `runtime`.
    """
    match tree:
        case {"$kind": kind, **state}:
            part = _rebuild(kind, {str(name): read(value, stored, runtime) for name, value in state.items()})
            return replace(part, runtime=runtime) if hasattr(part, "runtime") else part
        case {"$labels": labels}:
            return np.array(labels)
        case {"$stored": key}:
            return stored[key]
        case {"$items": items}:
            return {key: read(item, stored, runtime) for key, item in items}
    return tree


def _rebuild(kind: str, saved: dict[str, Any]) -> Any:
    if kind not in KINDS:
        raise UnknownPartError(f"a part called {kind}")
    state = migrate(kind, saved)
    names = saved_fields(kind)
    if unknown := state.keys() - names:
        raise UnknownPartError(f"a {kind} with {', '.join(sorted(unknown))}")
    part: Any = object.__new__(class_of(kind))
    vars(part).update({name: state[name] for name in names})  # frozen classes have no other way in
    return part


def _key(content: bytes) -> str:
    return sha256(content)[:_KEY_LENGTH]
