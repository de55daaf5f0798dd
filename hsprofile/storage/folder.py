"""The saved folder: a JSON manifest, JSON word lists and safetensors arrays. Loading runs no stored code."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from hsprofile import atomic
from hsprofile.errors import ModelError
from hsprofile.storage.kinds import class_of, name_of

FORMAT = 1
MANIFEST = "manifest.json"


def check_replaceable(folder: Path, holds: str) -> None:
    def is_ours(path: Path) -> bool:
        try:
            return bool(json.loads((path / MANIFEST).read_bytes())["hsprofile"] == holds)
        except (OSError, ValueError, KeyError, TypeError):
            return False

    atomic.check_replaceable(folder, is_ours, f"a folder of hsprofile's {holds}")


def save(folder: Path, holds: str, header: Mapping[str, Any], parts: Mapping[str, Any], card: str) -> Path | None:
    """Write one part a language. Returns where the folder that was there has gone."""
    check_replaceable(folder, holds)
    files, trees = {}, {}
    for lang, part in parts.items():
        writer = _Writer()
        trees[lang] = writer.write(part)
        files[f"{lang}.safetensors"] = safetensors.numpy.save(writer.arrays)
        files[f"{lang}.terms.json"] = json.dumps(writer.terms, separators=(",", ":")).encode()
    checksums = {name: _sha256(data) for name, data in files.items()}
    manifest = {"hsprofile": holds, "format": FORMAT, **header, "languages": trees, "checksums": checksums}
    files[MANIFEST] = json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1).encode() + b"\n"
    files["README.md"] = card.encode()

    def fill(new: Path) -> None:
        for name, data in files.items():
            (new / name).write_bytes(data)

    return atomic.write_folder(folder, fill)


def load(folder: Path, holds: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The manifest, and the part for each language."""
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not a folder of hsprofile's {holds}: it has no {MANIFEST}")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(f"{folder} has format {manifest['format']}, from a later release: upgrade hsprofile")
        if manifest.pop("checksum") != _checksum(manifest):
            raise ValueError(f"{MANIFEST} does not match its checksum")
        if manifest["hsprofile"] != holds:
            raise ModelError(f"{folder} holds hsprofile's {manifest['hsprofile']}, not its {holds}")

        def verified(name: str) -> bytes:
            if _sha256(data := (folder / name).read_bytes()) != manifest["checksums"][name]:
                raise ValueError(f"{name} does not match its checksum")
            return data

        parts = {}
        for lang, tree in manifest["languages"].items():
            stored = safetensors.numpy.load(verified(f"{lang}.safetensors")) | json.loads(
                verified(f"{lang}.terms.json")
            )
            parts[lang] = _read(tree, stored)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise ModelError(f"{folder} is damaged ({cause}): restore it, or train it again") from error
    return manifest, parts


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _checksum(manifest: Mapping[str, Any]) -> str:
    return _sha256(json.dumps(manifest, sort_keys=True).encode())


def _saved_fields(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.metadata.get("saved", True)]


class _Writer:
    """Turns objects into a JSON tree. Arrays and word lists are set aside by content, so each is stored once."""

    def __init__(self) -> None:
        self.arrays: dict[str, np.ndarray] = {}
        self.terms: dict[str, list[str]] = {}

    def write(self, value: Any) -> Any:
        if kind := name_of(type(value)):
            state = {name: self.write(getattr(value, name)) for name in _saved_fields(type(value))}
            return {"$kind": kind, **state}
        if isinstance(value, np.ndarray) and value.dtype.kind == "U":
            return {"$labels": value.tolist()}
        if isinstance(value, np.ndarray):
            key = _sha256(f"{value.dtype}{value.shape}".encode() + value.tobytes())[:16]
            self.arrays[key] = np.ascontiguousarray(value)
            return {"$stored": key}
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            self.terms[key := _sha256(json.dumps(value).encode())[:16]] = value
            return {"$stored": key}
        if isinstance(value, dict):  # as pairs, because the blocks' order matters and JSON's objects have none
            return {"$items": [[key, self.write(item)] for key, item in value.items()]}
        return value.item() if isinstance(value, np.generic) else value


def _read(tree: Any, stored: Mapping[str, Any]) -> Any:
    match tree:
        case {"$kind": name}:
            part: Any = object.__new__(class_of(name))
            vars(part).update({field: _read(tree[field], stored) for field in _saved_fields(class_of(name))})
            return part
        case {"$labels": labels}:
            return np.array(labels)
        case {"$stored": key}:
            return stored[key]
        case {"$items": items}:
            return {key: _read(item, stored) for key, item in items}
    return tree
